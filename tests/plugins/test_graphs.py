import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import graphsum
from graphsum import Document
from graphsum.embed import Tfidf
from graphsum.text import Kind, Passage
from graphsum_plugins.hierarchy import Hierarchy
from graphsum_plugins.section import SectionGraph
from graphsum_plugins.sentence import SentenceGraph
from graphsum_plugins.term import TermGraph
from graphsum_plugins.word_sentence import WordSentenceGraph

OWLS = Document.from_text("Owl hunt vole. The vole ate seed, seed and corn. Owl nest.")


def named_edges(builder, document):
    graph = builder.build(document, Tfidf().encode([document])[0]).to_networkx()
    name = {node: data["label"] if data["type"] != "sentence" else node[-1] for node, data in graph.nodes.items()}
    return {"-".join(sorted((name[a], name[b]))): weight for a, b, weight in graph.edges(data="weight")}


def test_the_word_sentence_graph_has_its_three_edge_types():
    def only(kind):
        switches = {name: name == kind for name in ("word_word", "word_sentence", "sentence_sentence")}
        return named_edges(WordSentenceGraph(None, word_window=2, sentence_window=2, **switches), OWLS)

    assert only("sentence_sentence") == {"0-1": 1, "1-2": 1}
    assert only("word_word").keys() == {
        "hunt-owl",
        "hunt-vole",
        "ate-vole",
        "ate-seed",
        "corn-seed",
        "nest-owl",
    }
    assert only("word_sentence") == {
        **dict.fromkeys(["0-owl", "0-hunt", "0-vole", "1-vole", "1-ate", "1-corn", "2-owl", "2-nest"], 1),
        "1-seed": 2,
    }


def test_keywords_limit_the_word_nodes(chinese):
    document = Document.from_text(chinese)
    few, every = (WordSentenceGraph(count).build(document, None) for count in (20, None))
    assert few.nodes["word"] == 20 < every.nodes["word"]
    assert "雨水" in few.labels["word"]()


@pytest.mark.parametrize("edge_type", ["word_word", "word_sentence", "sentence_sentence"])
def test_each_edge_type_changes_hge(chinese, edge_type):
    def scores(**changes):
        settings = {"encoder": "tfidf", "graph_weight": 0.5, **changes}
        return graphsum.summarize(chinese, "hge", settings=settings).trace.ranking.scores

    with_all = scores(word_word=True, word_sentence=True, sentence_sentence=True)
    assert np.abs(with_all - scores(**{edge_type: False})).max() > 0.02


def test_term_nodes_are_named_as_written():
    edges = named_edges(TermGraph(), Document.from_text("Owls hunt. The owl sleeps."))
    assert edges.keys() == {
        "0-Owls",
        "0-hunt",
        "0-Owls hunt",
        "1-The",
        "1-Owls",
        "1-sleeps",
        "1-The Owls",
        "1-Owls sleeps",
    }
    graph = TermGraph().build(Document.from_text("下雨了。下雨。"), None)
    labels, is_topical = np.array(graph.labels["term"]()), graph.attributes["term"]["topical"]
    assert (labels[is_topical].tolist(), labels[~is_topical].tolist()) == (["下雨", "雨了"], ["下", "雨", "了"])


def test_textrank_and_lexrank_edges():
    assert named_edges(SentenceGraph("overlap"), OWLS) == pytest.approx(
        {"0-1": 1 / (math.log(3) + math.log(5)), "0-2": 1 / (math.log(3) + math.log(2))}
    )
    cosines = named_edges(SentenceGraph(), OWLS)
    assert cosines["0-1"] < 0.1 < cosines["0-2"]
    assert named_edges(SentenceGraph(threshold=0.1), OWLS) == {"0-2": 1}


def plain_hiporank(rows, sizes, scorer):
    def similarity(left, right):
        return (1 + left @ right / np.linalg.norm(left) / np.linalg.norm(right)) / 2

    def weight(i, j, count):
        near, far = (min(k, scorer.alpha * (count - 1 - k)) for k in (i, j))
        return scorer.lambda2 if near <= far else scorer.lambda1

    sections = np.split(rows, list(itertools.accumulate(sizes))[:-1])
    for s, section in enumerate(sections):
        for i, row in enumerate(section):
            within = [weight(i, j, len(section)) * similarity(row, r) for j, r in enumerate(section) if j != i]
            across = [weight(s, t, len(sections)) * similarity(row, other.mean(0)) for t, other in enumerate(sections)]
            yield np.mean(within or [0]) + scorer.mu * np.mean(across)


@given(
    sizes=st.lists(st.integers(1, 7), min_size=1, max_size=5),
    alpha=st.sampled_from([0.5, 1.0, 2.0]),
    form=st.sampled_from([np.asarray, csr_array]),
)
def test_hiporank_equals_the_plain_version(sizes, alpha, form):
    document = Document.from_passages(
        Passage("Text.", Kind.PROSE if i else Kind.HEADING) for size in sizes for i in range(size)
    )
    rows = np.random.default_rng(sum(sizes)).normal(size=(sum(sizes), 5))
    scorer = Hierarchy(-0.3, 1, alpha, 0.5)
    found = scorer.score(SectionGraph().build(document, form(rows))).scores
    assert np.allclose(found, list(plain_hiporank(rows, sizes, scorer)), atol=1e-6)
