"""Weighted PageRank over all the edges of a graph."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import SENTENCE, Graph, Matrix
from graphsum.text import Floats

from .ranking import Ranking

_MAX_ITERATIONS = 200
_TOLERANCE = 1e-8


@dataclass(frozen=True)
class PageRank:
    """Negative edges count as absent, so the iteration always converges."""

    damping: float = 0.85

    def __post_init__(self) -> None:
        require(0 <= self.damping < 1, "damping must be at least 0 and below 1")

    def score(self, graph: Graph) -> Ranking:
        scores = pagerank(graph.adjacency(), self.damping)[graph.span(SENTENCE)]
        return Ranking(scores, parts={"pagerank": scores})


def pagerank(adjacency: Matrix, damping: float) -> Floats:
    """The stationary distribution of a walk on a symmetric matrix. A node with no edge jumps anywhere."""
    degree = adjacency.sum(axis=1)
    share = damping / np.where(degree > 0, degree, np.inf)
    rank: Floats = np.full(len(degree), 1 / len(degree))
    for _ in range(_MAX_ITERATIONS):
        previous, rank = rank, adjacency @ (rank * share)
        rank += (1 - rank.sum()) / len(rank)
        if np.abs(rank - previous).sum() < _TOLERANCE:
            break
    return rank
