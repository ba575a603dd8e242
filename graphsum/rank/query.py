"""Steering a ranking toward a question, by a short walk on the graph."""

import numpy as np

from graphsum.graph import Graph, with_terms
from graphsum.text import Document, Floats, sums_by

from .ranking import DEBRIS, Ranking, relative

# A sentence that only shares words with the matching ones counts for this much of a match.
_SECOND_STEP = 0.2
# What is left to an unrelated sentence, which still orders those by their own scores.
_FLOOR = 1e-3
_PART = "query relevance"


def query_relevance(graph: Graph, query: str) -> Floats:
    """From 0 to 1: a walk from the nodes that the query mentions to their sentences, on to their nodes, and back."""
    ties = graph.ties
    asked = np.concatenate(
        [np.asarray(find(query), np.int64) + graph.tie_offset(kind) for kind, find in graph.finders.items()]
    )
    vectors, count, term_count = ties.rows, ties.sentence_count, ties.node_count
    seed = np.zeros(term_count)
    seed[asked] = np.log((1 + count) / np.maximum(ties.spread[asked], 1))

    def to_sentences(term_weights: Floats) -> Floats:
        reached = sums_by(vectors.row, vectors.value * term_weights[vectors.column], count)
        return reached / (reached.max(initial=0) or 1)

    direct = to_sentences(seed)
    spread = to_sentences(sums_by(vectors.column, vectors.value * direct[vectors.row] ** 2, term_count))
    return (1 - _SECOND_STEP) * direct + _SECOND_STEP * spread


def is_steered(ranking: Ranking) -> bool:
    return _PART in ranking.parts


def steer(document: Document, ranking: Ranking, query: str | None) -> Ranking:
    """Put relevance first and the ranker's own score second. A query that matches nothing changes nothing."""
    if not query or not (relevance := query_relevance(graph := with_terms(ranking.graph, document), query)).any():
        return ranking
    scores = (_FLOOR + relevance) ** 2 * (1 + relative(ranking.scores)) ** 0.5
    # The ranker filtered without knowing the question.
    tiers = np.where(ranking.tier_array() >= DEBRIS, DEBRIS, relevance < _SECOND_STEP / 4)
    return Ranking(scores, tiers, {**ranking.parts, _PART: relevance}, graph)
