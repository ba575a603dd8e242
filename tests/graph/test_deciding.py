"""The graph is what decides, and what is exported."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

import graphsum
from graphsum import Budget, Document, GraphsumError, load_method, registry
from graphsum.graph import SENTENCE, Edges, Graph, Groups
from graphsum.rank import Centrality, Ranking
from graphsum.report import method_graph
from graphsum.select import Coverage
from graphsum_plugins.term import TermGraph

TEXT = (
    "The river flooded the lower town on Monday night. The river flooded the farms near the town as well. "
    "Volunteers filled sandbags at the school until dawn. A baker handed out fresh bread to everyone. "
    "The town will raise the river wall next spring. Ferries stayed in the harbour all week long."
)


def chosen(summary):
    return [sentence.index for sentence in summary.sentences]


@dataclass(frozen=True)
class Topics:
    """Many topics that two sentences share, alone or beside the terms."""

    sentences: tuple
    with_terms: bool

    def build(self, document, vectors):
        base = TermGraph().build(document, vectors) if self.with_terms else Graph({SENTENCE: len(document)})
        topics = Edges.of(np.repeat(self.sentences, 40), np.tile(np.arange(40), 2))
        return replace(base, nodes={**base.nodes, "topic": 40}, links={**base.links, (SENTENCE, "on", "topic"): topics})


@pytest.mark.parametrize("with_terms", [False, True])
@pytest.mark.parametrize("sentences", [(2, 3), (3, 5)])
def test_a_plugins_edges_change_what_auto_chooses(sentences, with_terms):
    assert chosen(graphsum.summarize(TEXT, sentences=1)) == [0]
    summary = graphsum.summarize(TEXT, sentences=1, settings={"graph": Topics(sentences, with_terms)})
    assert chosen(summary)[0] in sentences


def test_coverage_takes_one_sentence_for_each_of_a_plugins_nodes():
    document = Document.from_text(TEXT)
    for topics in ([0, 0, 1, 1, 2, 2], [0, 1, 2, 2, 1, 0], [0, 1, 0, 1, 2, 2]):
        graph = Graph({"topic": 3, SENTENCE: 6}, {("topic", "in", SENTENCE): Edges.of(topics, range(6))})
        picks = Coverage().select(document, Ranking(np.ones(6), graph=graph), Budget(sentences=3).limit(document))
        assert {topics[pick] for pick in picks} == {0, 1, 2}


@dataclass(frozen=True)
class Given:
    graph: Graph

    def build(self, document, vectors):
        return self.graph


@pytest.mark.parametrize("sample", ["english", "chinese"])
def test_the_exported_graph_alone_gives_the_same_summary(sample, request):
    text = request.getfixturevalue(sample)
    summary = graphsum.summarize(text, words=120)
    network = method_graph(summary).to_networkx()
    terms = [data for _, data in network.nodes(data=True) if data["type"] == "term"]
    ties = [(a, b, weight) for a, b, weight in network.edges(data="weight") if a.startswith("sentence")]
    rows = sorted((int(b[5:]), int(a[9:]), weight) for a, b, weight in ties)
    term, sentence, weight = map(np.array, zip(*rows, strict=True))

    def again(kept):
        graph = Graph(
            {SENTENCE: len(summary.trace.prose), "term": len(terms)},
            {("term", "in", SENTENCE): Edges(term[kept], sentence[kept], weight[kept])},
            attributes={
                "term": {name: np.array([data[name] for data in terms]) for name in ("topical", "worth", "phrase")}
            },
        )
        return graphsum.summarize(text, words=120, settings={"graph": Given(graph)})

    assert again(slice(None)) == summary
    assert again(slice(0)).trace.ranking.scores.tolist() != summary.trace.ranking.scores.tolist()
    assert chosen(again(slice(None, None, 2))) != chosen(summary)


@pytest.mark.parametrize("method", ["c2f-far", "hiporank"])
def test_block_scorers_read_the_edges(english, method):
    def scores(group):
        links = {(SENTENCE, "in", "chapter"): Edges.of(np.arange(len(group)), group)}
        graph = Graph({SENTENCE: 48, "chapter": 4}, links)
        return graphsum.summarize(
            english, method, settings={"encoder": "tfidf", "graph": Given(graph)}
        ).trace.ranking.scores

    assert not np.allclose(scores(np.arange(48) // 12), scores(np.minimum(np.arange(48) // 5, 3)))
    with pytest.raises(GraphsumError, match="needs edges from sentences to their groups"):
        scores([])


def test_a_question_walks_through_a_plugins_nodes_and_the_export_gains_its_terms():
    summary = graphsum.summarize(TEXT, query="sandbags", settings={"graph": Topics((2, 5), False)})
    relevance = summary.trace.ranking.parts["query relevance"]
    assert relevance[2] > relevance[5] > 0
    assert graphsum.summarize(TEXT, query="sandbags").trace.ranking.parts["query relevance"][5] < relevance[5]
    assert method_graph(summary).nodes.keys() == {SENTENCE, "topic", "term"}


@pytest.mark.parametrize("graph", [*sorted(registry.entries("graph")), Topics((2, 5), False)], ids=str)
def test_vectors_travel_with_every_graph_into_pyg(graph):
    method = load_method("textrank", {"graph": graph})
    features = method_graph(graphsum.summarize(TEXT, method)).to_pyg()[SENTENCE].x
    assert np.allclose(features.norm(dim=1), np.ones(6))


def test_centrality_on_ties_is_the_two_step_walk():
    graph = Graph({SENTENCE: 3, "name": 2}, {("name", "in", SENTENCE): Edges.of([0, 0, 1, 1], [0, 1, 1, 2])})
    assert Centrality().score(graph).scores == pytest.approx([0.5**0.5, 2 * 0.5**0.5, 0.5**0.5])
    assert Groups.find(graph) is None


def test_summarizing_leaves_nothing_on_the_callers_document(english):
    document = Document.from_text(english)
    before = set(vars(document))
    graphsum.summarize(document, query="leaks")
    assert set(vars(document)) == before
