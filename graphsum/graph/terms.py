"""The graph of a document's terms, which is also what any other graph gains when a part needs words."""

from dataclasses import replace
from typing import Any

import numpy as np

from graphsum.text import Analysed, Document

from .graph import PART_OF, SENTENCE, Edges, Graph
from .ties import PHRASE, TOPICAL, WORTH, Ties
from .vectors import Vectors

TERM = "term"
# What covering a pair is worth, where a word is worth 1.
_PAIR, _STOP_PAIR = 2.0, 0.7


def term_graph(document: Document, vectors: Vectors | None = None, kind: str = TERM) -> Graph:
    """Sentences, tied by their counts to their words and pairs of adjacent words. The edges decide, not `vectors`."""
    analysed = Analysed.of(document)
    terms, ties = analysed.terms, analysed.once(term_ties)
    graph = Graph(
        {SENTENCE: len(document), kind: len(terms)},
        {(kind, "in", SENTENCE): Edges(ties.node, ties.sentence, ties.weight)},
        vectors,
        {SENTENCE: lambda: document.sentence_texts, kind: terms.labels},
        {kind: ties.attributes},
        ranks_by_vectors=False,
        finders={kind: terms.mentioned_in},
        keys={kind: terms.keys},
    )
    # The tf-idf encoder has made these already. A graph that a plugin derives from this one makes its own.
    vars(graph)["ties"] = ties
    return graph


def term_ties(document: Analysed) -> Ties:
    terms = document.terms
    is_pair, is_stop, is_topical = terms.classes()
    worth = np.where(is_stop, _STOP_PAIR, _PAIR)
    worth[: len(terms.vocabulary)] = 1
    attributes = {TOPICAL: is_topical, PHRASE: is_pair, WORTH: worth}
    return Ties(terms.term, terms.sentence, terms.count.astype(np.float64), terms.spread, attributes, len(document))


def with_terms(graph: Graph | None, document: Document) -> Graph:
    """`graph`, with term nodes if none of its own can be found from a text."""
    if graph is None or graph.finders:
        return graph or term_graph(document)
    terms = term_graph(document, kind=f"text {TERM}" if TERM in graph.nodes else TERM)
    names = ("nodes", "links", "labels", "attributes", "finders", "keys")
    joined: dict[str, Any] = {name: {**getattr(graph, name), **getattr(terms, name)} for name in names}
    return replace(graph, **joined)


def with_ties(graph: Graph | None, document: Document) -> Graph:
    """`graph`, with term nodes if none of its own says what a sentence is about."""
    if graph and any(relation != PART_OF for _, relation, _ in graph.tie_types):
        return graph
    return with_terms(graph, document)
