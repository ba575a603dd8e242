"""What users stored with each release opens, and the examples of its manual run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import graphsum
from graphsum import recipes
from graphsum.embed import Transformer, vector_cache
from graphsum.evaluate import evaluate
from graphsum.recipes.settings import settings_of

HERE = Path(__file__).parent


def each(pattern):
    return pytest.mark.parametrize("path", sorted(HERE.glob(pattern)), ids=lambda path: str(path.relative_to(HERE)))


@each("*/recipes/*.toml")
def test_a_recipe_keeps_every_value_and_runs(path, english):
    method = graphsum.load_method(path)
    again = recipes.dumps(method).splitlines()
    assert set(path.read_text("utf-8").splitlines()[1:]) <= set(again)
    if any(isinstance(setting.value, Transformer) for setting in settings_of(method)):
        method = graphsum.load_method(method, {"encoder": "tfidf"})
    assert len(graphsum.summarize(english, method, sentences=3).sentences) == 3


@each("*/summaries.jsonl")
def test_a_batch_is_refused_intact_and_can_be_scored(path, cli, tmp_path):
    for name in ("summaries.jsonl", "summaries.jsonl.state"):
        shutil.copy(path.with_name(name), tmp_path)
    done = cli("batch", path.with_name("corpus.jsonl"), "-o", tmp_path / path.name, "--sentences", 1)
    assert done.returncode == 1 and "graphsum version" in done.stderr
    assert (tmp_path / path.name).read_bytes() == path.read_bytes()
    assert evaluate(path.with_name("corpus.jsonl"), [], summaries=[path])[str(path)].scores["rouge1"].f1 > 0.3


@each("*/vectors.db")
def test_a_vector_cache_opens_and_serves_todays_vectors(path, tmp_path):
    texts = ["The council met on Monday.", "The bridge will open in May."]
    with vector_cache(shutil.copy(path, tmp_path)):
        assert Transformer().encode_texts(texts) == pytest.approx(Transformer().encode_texts(texts[::-1])[::-1])


@each("*/manual/*.md")
def test_the_examples_of_a_manual_run(path, cli, tmp_path, monkeypatch):
    shutil.copytree(HERE.parents[1] / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    # The commands that the present manual still has are run with it.
    present = "".join(
        page.read_text("utf-8") for folder in (".", "docs") for page in (HERE.parents[1] / folder).glob("*.md")
    )
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", path.read_text("utf-8"), re.MULTILINE | re.DOTALL):
        if kind == "python":
            exec(block, names)
        elif kind == "toml" and block.startswith("version"):
            assert recipes.loads(block)
        for line in re.findall(r"^graphsum (.*samples/.*)", block, re.MULTILINE):
            assert line in present or cli(*shlex.split(line, comments=True)).returncode == 0
