import json
import sys
from pathlib import Path

import networkx
import pytest
from click.testing import CliRunner

from graphsum import Document, summarize
from graphsum.cli import main

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["graph", *map(str, arguments)], input=stdin)


@pytest.mark.parametrize(("language", "method"), [("en", "auto"), ("zh", "textrank"), ("zh", "c2f-far")])
def test_graphml_and_json_hold_the_methods_graph(tmp_path, language, method):
    path = SAMPLES / f"{language}.txt"
    settings = {"encoder": "tfidf"} if method == "c2f-far" else {}
    options = ["-m", method, "--sentences", 2, *(f"--set={name}={value}" for name, value in settings.items())]
    for name in ("out.GraphML", "out.json"):
        assert run(path, *options, "-o", tmp_path / name).exit_code == 0
    from_xml = networkx.read_graphml(tmp_path / "out.GraphML")
    from_json = networkx.node_link_graph(json.loads((tmp_path / "out.json").read_bytes()), edges="edges")
    summary = summarize(Document.from_file(path), method, sentences=2, settings=settings)
    assert dict(from_xml.nodes(data=True)) == dict(from_json.nodes(data=True))
    for network in (from_xml, from_json):
        expected = summary.trace.ranking.graph.to_networkx()
        assert networkx.utils.edges_equal(network.edges(data=True), expected.edges(data=True))
    chosen = [node for _, node in from_xml.nodes(data=True) if node.get("chosen")]
    assert [(node["label"], node["index"], node["score"]) for node in chosen] == [
        (sentence.text, sentence.index, sentence.score) for sentence in summary.sentences
    ]


def test_json_on_standard_output_has_no_control_character(cli):
    done = cli("graph", "-", stdin="Pumps \x1b[31m lift \u202e the water uphill. Tanks hold the water overnight.")
    assert not {"\x1b", "\u202e"} & set(done.stdout)
    assert "lift \u202e the" in json.loads(done.stdout)["nodes"][0]["label"]


@pytest.mark.parametrize(("suffix", "opening"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")])
def test_the_suffix_picks_the_picture(tmp_path, suffix, opening):
    pytest.importorskip("matplotlib")
    output = tmp_path / f"out.{suffix}"
    assert run("-", "-o", output, stdin="Pumps lift the water. Tanks hold the water.").exit_code == 0
    assert output.read_bytes().startswith(opening)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["text.graphml", "-o", "out.gif"], "end it in .graphml, .json, .png"),
        (["text.graphml", "-m", "lead", "-o", "out.json"], "builds no graph"),
        (["empty.txt", "-o", "out.json"], "some text"),
        (["absent.txt", "-o", "out.json"], "absent.txt"),
        (["text.graphml", "-o", "text.graphml"], "also an input"),
        (["text.graphml", "-o", "out.png"], "pip install '.[plot]'"),
    ],
)
def test_a_mistake_gives_one_line_and_writes_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    before = {"text.graphml": "Pumps lift the water.", "empty.txt": ""}
    for name, text in before.items():
        Path(name).write_text(text)
    result = run(*arguments)
    assert result.exit_code != 0
    (line,) = result.stderr.splitlines()
    assert message in line
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before
