from io import BytesIO
from xml.etree import ElementTree

import networkx
import numpy as np
import pytest

from graphsum import Document, GraphsumError, summarize
from graphsum.report import drawing, graphml, method_graph, picture
from graphsum.report.excerpt import Excerpt
from graphsum.report.fonts import covering_fonts

pytest.importorskip("matplotlib")


def svg_texts(graph):
    return [node.text for node in ElementTree.fromstring(picture(graph, "svg")).findall(".//{*}text")]


@pytest.mark.parametrize("method", ["auto", "textrank", "c2f-far"])
def test_an_excerpt_holds_the_summary_and_only_true_edges(samples, method):
    summary = summarize(samples["en"], method, settings={"encoder": "tfidf"} if method == "c2f-far" else None)
    graph = method_graph(summary)
    excerpt, network = Excerpt.of(graph), graph.to_networkx()
    assert set(summary.trace.chosen) <= set(excerpt.sentences)
    names = [f"sentence:{node}" for node in excerpt.sentences] + [f"{kind}:{at}" for kind, at in excerpt.others]
    for first, second in np.argwhere(excerpt.weights):
        assert excerpt.weights[first, second] == pytest.approx(network[names[first]][names[second]]["weight"])
    assert f"32 of {len(summary.trace.prose)} sentence nodes" in excerpt.caption
    assert f"{np.count_nonzero(excerpt.weights)} of {network.number_of_edges():,} edges" in excerpt.caption
    assert excerpt.caption in svg_texts(graph)


def test_labels_stay_text(hostile):
    graph = method_graph(summarize(Document.from_sentences(hostile, "en"), "textrank"))
    meters = "Meters \ufffd[2J\ufffd\ufffd \ufffd \ufffd \ufffd count the water."
    expected = [*hostile[:3], meters, hostile[4]]
    assert set(expected) <= set(svg_texts(graph))
    assert [label for _, label in networkx.read_graphml(BytesIO(graphml(graph))).nodes("label")] == expected
    assert picture(graph, "png").startswith(b"\x89PNG")


@pytest.mark.parametrize("text", ["Pumps.", "The. Of the.", "Pumps lift. Tanks hold."])
@pytest.mark.parametrize("method", ["auto", "lexrank"])
def test_a_graph_with_hardly_any_edges_is_drawn(text, method):
    assert text.split()[0] in " ".join(svg_texts(method_graph(summarize(text, method))))


def test_chinese_is_drawn_in_a_font_that_has_it(samples):
    families, missing = covering_fonts("雨水")
    if missing:
        pytest.skip("no Chinese font is installed")
    graph = method_graph(summarize(samples["zh"]))
    content = picture(graph, "pdf")
    assert families[-1].split()[0].encode() in content
    assert b"LastResort" not in content
    assert picture(graph, "pdf") == content


def test_without_a_font_only_svg_is_drawn(samples, monkeypatch):
    monkeypatch.setattr(drawing, "covering_fonts", lambda text: ([], {each for each in text if each > "~"}))
    graph = method_graph(summarize(samples["zh"]))
    with pytest.raises(GraphsumError, match=r"write an \.svg, or install"):
        picture(graph, "png")
    assert "地下管网也同步更新。" in svg_texts(graph)
