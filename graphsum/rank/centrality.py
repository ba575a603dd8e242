"""Directed centrality (Zheng and Lapata 2019), which every method that ranks by similarity shares."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import SENTENCE, Graph, SparseVectors, Vectors, row_dots, similarity_blocks
from graphsum.text import Floats, sums_by

from .ranking import Ranking


@dataclass(frozen=True)
class Centrality:
    """`c_i = lambda1 * sum_{j<i} e_ij + lambda2 * sum_{j>i} e_ij`.

    `e_ij` is the dot product of the graph's sentence vectors, where they tie the sentences. Else it is
    the sentence-sentence edge, plus the two-step walk through the nodes that both sentences are tied to.
    """

    lambda1: float = 1.0
    lambda2: float = 1.0
    beta: float | None = None
    """PacSum's threshold: `e_ij = max(sim_ij - t, 0)`, with `t = min + beta * (max - min)`. Quadratic in time."""

    def __post_init__(self) -> None:
        require(self.beta is None or 0 <= self.beta <= 1, "beta must be from 0 to 1, or none")

    def score(self, graph: Graph) -> Ranking:
        if graph.tie_vectors is None:
            earlier, later = _edge_sums(graph, self.beta)
        else:
            earlier, later = directed_sums(graph.tie_vectors, self.beta)
        parts = {"earlier sentences": self.lambda1 * earlier, "later sentences": self.lambda2 * later}
        return Ranking(parts["earlier sentences"] + parts["later sentences"], parts=parts)


def directed_centrality(vectors: Vectors, lambda1: float, lambda2: float, beta: float | None = None) -> Floats:
    """The `Centrality` of any rows: sentences, blocks or candidates."""
    earlier, later = directed_sums(vectors, beta)
    return lambda1 * earlier + lambda2 * later


def directed_sums(vectors: Vectors, beta: float | None = None) -> tuple[Floats, Floats]:
    """`sum_{j<i} e_ij` and `sum_{j>i} e_ij`. Without a threshold they are `v_i` times a prefix sum: linear time."""
    if beta is not None:
        return _thresholded_sums(vectors, beta)
    if isinstance(vectors, np.ndarray):
        before = vectors.cumsum(axis=0)
        earlier_and_self = row_dots(vectors, before)
        return earlier_and_self - row_dots(vectors, vectors), vectors @ vectors.sum(axis=0) - earlier_and_self
    if not isinstance(vectors, SparseVectors):
        entries = vectors.tocsc().tocoo()
        vectors = SparseVectors(entries.row, entries.col, entries.data, entries.shape)
    value, count = vectors.value, vectors.shape[0]
    totals = np.bincount(vectors.column, value)
    after = totals.cumsum().take(vectors.column) - value.cumsum()
    before = totals.take(vectors.column) - after - value
    # Differences of running sums leave dust where the true value is zero.
    return (
        sums_by(vectors.row, value * before, count).round(8),
        sums_by(vectors.row, value * after, count).round(8),
    )


def _thresholded_sums(vectors: Vectors, beta: float) -> tuple[Floats, Floats]:
    count = vectors.shape[0]
    earlier, later = np.zeros(count), np.zeros(count)
    lowest, highest = np.inf, -np.inf
    only_block = None
    for first, block in similarity_blocks(vectors):
        others = np.arange(count) != np.arange(first, first + len(block))[:, None]
        lowest = min(lowest, float(block.min(where=others, initial=np.inf)))
        highest = max(highest, float(block.max(where=others, initial=-np.inf)))
        only_block = [(first, block)] if len(block) == count else None
    if count < 2:
        return earlier, later
    for first, block in only_block or similarity_blocks(vectors):
        weights = np.triu(np.maximum(block - _threshold(lowest, highest, beta), 0), first + 1)
        later[first : first + len(block)] = weights.sum(axis=1)
        earlier += weights.sum(axis=0)
    return earlier, later


def _threshold(lowest: float, highest: float, beta: float) -> float:
    return lowest + beta * (highest - lowest)


def _edge_sums(graph: Graph, beta: float | None) -> tuple[Floats, Floats]:
    earlier, later = directed_sums(graph.ties.rows, beta)
    if not any(kind[0] == kind[2] == SENTENCE for kind in graph.links):
        return earlier, later
    count, sentences = graph.nodes[SENTENCE], graph.span(SENTENCE)
    edges = graph.adjacency()[sentences, sentences].tocoo()
    forward = edges.row < edges.col
    weights = edges.data[forward]
    if beta is not None and len(weights):
        lowest = weights.min() if len(weights) == count * (count - 1) // 2 else 0.0
        weights = np.maximum(weights - _threshold(lowest, weights.max(), beta), 0)
    return earlier + sums_by(edges.col[forward], weights, count), later + sums_by(edges.row[forward], weights, count)
