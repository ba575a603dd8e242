"""A trained folder is a method like any other, and is never left half written."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors import safe_open

import graphsum
from graphsum import GraphsumError, recipes
from graphsum.evaluate import evaluate


@pytest.fixture
def model(trained, tmp_path):
    return Path(shutil.copytree(trained[0], tmp_path / "model"))


@pytest.fixture
def record(toy):
    return toy.records(1, seed=5)[0]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_report_compares_three_methods(trained):
    lines = trained[1].stdout.splitlines()
    assert [line.split()[0] for line in lines[:4]] == ["40", "lead", "auto", "trained"]
    assert "It beats auto" in trained[1].stdout and lines[-1] == "Use it with --method model"


def test_the_folder_has_a_recipe_and_versioned_numbers_but_no_words(model):
    (weights,) = model.glob("*.safetensors")
    assert sorted(contents(model)) == ["recipe.toml", weights.name]
    with safe_open(weights, "numpy") as stored:
        assert json.loads(stored.metadata()["graphsum"])["version"] == 1
    assert not any(word in content for content in contents(model).values() for word in (b"dividend", b"farmer"))


def test_summarizing_needs_no_torch(model, record):
    program = "import graphsum, sys; print(graphsum.summarize(*sys.argv[1:], sentences=1), 'torch' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", program, record["text"], model], capture_output=True, text=True)
    assert done.stdout == f"{record['summary']} False\n"


def test_every_command_takes_the_folder(cli, model, record, toy, tmp_path):
    def run(*arguments):
        done = cli(*arguments, "-m", "model", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    toy.write(tmp_path / "test.jsonl", [record])
    (tmp_path / "a.txt").write_text(record["text"])
    assert run("summarize", "a.txt", "--sentences", 1).strip() == record["summary"]
    assert json.loads(run("batch", "test.jsonl", "--sentences", 1))["summary"] == record["summary"]
    scores = json.loads(run("evaluate", "test.jsonl", "--sentences", 1, "--format", "json"))["methods"]
    assert scores["model"]["rouge2"]["f1"] == 1
    assert '"learnt"' in run("summarize", "a.txt", "--format", "html")
    run("graph", "a.txt", "-o", "a.graphml")
    assert "dividend" in (tmp_path / "a.graphml").read_text()


@pytest.mark.parametrize(
    "body",
    [
        'type = "by-language"\ndefault = "lead"\nlanguages = { en = "model" }',
        '[ranker]\ntype = "fusion"\nrankers = ["model", "auto"]\nweights = [9, 1]',
        '[ranker]\ntype = "chain"\ncoarse = "auto"\nfine = "model"\nkeep = 10\ncoarse_weight = 0',
    ],
)
def test_a_recipe_names_a_folder_beside_it(model, record, body):
    (path := model.with_name("mine.toml")).write_text(f"version = 1\n{body}")
    for method in (path, recipes.loads(recipes.dumps(graphsum.load_method(path)))):
        assert graphsum.summarize(record["text"], method, sentences=1).text == record["summary"]


def test_other_languages_and_questions_go_as_with_auto(model, chinese, english):
    assert graphsum.summarize(chinese, model).text == graphsum.summarize(chinese).text
    question = {"query": english.split(". ")[5], "sentences": 1}
    assert graphsum.summarize(english, model, **question).text == graphsum.summarize(english, **question).text


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(["The", "dividend", "rose", "5%", "so", ".", "\n\n", "# ", "? "]), max_size=60),
    st.integers(1, 30),
)
def test_any_text_gets_a_summary_within_its_length(trained, parts, words):
    summary = graphsum.summarize(text := " ".join(["Owls", *parts]), trained[0], words=words)
    assert 0 < len(summary.text.split()) <= words and all(each.text in text for each in summary.sentences)


def test_workers_give_the_same_summaries(model, toy):
    records = toy.records(900, seed=2)
    one, two = (evaluate(records, model, jobs=jobs).f1(str(model)) for jobs in (1, 2))
    assert (one == two).all()


def test_a_batch_resumes_with_its_own_model_only(cli, model, toy, hasty, tmp_path):
    toy.write(tmp_path / "test.jsonl", toy.records(3, seed=2))
    command = ("batch", "test.jsonl", "-m", "model", "-o", "out.jsonl")
    assert cli(*command, cwd=tmp_path).returncode == 0
    (tmp_path / "out.jsonl").write_bytes(begun := (tmp_path / "out.jsonl").read_bytes().splitlines(True)[0])
    graphsum.train(toy.records(12), model, **hasty)
    done = cli(*command, cwd=tmp_path)
    assert done.returncode == 1 and "different method" in done.stderr
    assert (tmp_path / "out.jsonl").read_bytes() == begun and len(contents(model)) == 2


@pytest.mark.parametrize("step", ["write_text", "replace", "second replace"])
def test_an_interruption_leaves_the_old_model(model, toy, hasty, monkeypatch, step):
    old, name = contents(model), step.split()[-1]
    real = getattr(Path, name)

    def interrupted(path, *arguments, **options):
        if step == "second replace" and path.suffix == ".safetensors":
            return real(path, *arguments, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, name, interrupted)
    with pytest.raises(KeyboardInterrupt):
        graphsum.train(toy.records(12), model, **hasty)
    assert old.items() <= contents(model).items() and list(model.parent.iterdir()) == [model]
    assert graphsum.load_method(model)


def test_a_cache_in_the_models_folder_is_refused_before_the_work(tmp_path):
    with pytest.raises(GraphsumError, match="cache cannot be in"):
        graphsum.train("missing.jsonl", tmp_path, cache=tmp_path / "vectors.db")


def test_a_folder_of_other_files_is_refused(cli, tmp_path, toy):
    toy.write(tmp_path / "train.jsonl", toy.records(12))
    for output, message in ((".", "already holds other files"), ("train.jsonl", "is a file")):
        done = cli("train", "train.jsonl", "-o", output, cwd=tmp_path)
        assert done.returncode == 1 and message in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (Path.unlink, "are missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "not the file that its recipe"),
    ],
)
def test_damaged_weights_are_refused(model, damage, message):
    damage(next(model.glob("*.safetensors")))
    with pytest.raises(GraphsumError, match=message):
        graphsum.load_method(model)


def test_a_newer_format_is_refused(model, monkeypatch):
    monkeypatch.setattr("graphsum.learn.weights.MODEL_VERSION", 0)
    with pytest.raises(GraphsumError, match="upgrade graphsum"):
        graphsum.load_method(model)
