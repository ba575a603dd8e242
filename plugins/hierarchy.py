"""HipoRank's centrality, directed toward the boundaries of sections and of the document (Dong et al. 2021)."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import Graph, Groups, Matrix, as_matrix, dense, normalized, range_means, row_dots
from graphsum.rank import Ranking, directed_sums
from graphsum.text import Floats


@dataclass(frozen=True)
class Hierarchy:
    """The mean weighted similarity within a sentence's section, plus `mu` times that to all section means.

    Similarity is `(1 + cos) / 2`. An edge from i to j weighs `lambda2` if i is no further from a boundary than j.
    """

    lambda1: float = 0.0
    lambda2: float = 1.0
    alpha: float = 1.0
    """How much further an end counts than a start."""
    mu: float = 0.5

    def __post_init__(self) -> None:
        require(self.alpha > 0, "alpha must be positive")

    def score(self, graph: Graph) -> Ranking:
        matrix, (_, _, starts, ends) = as_matrix(graph.vectors), Groups.of(graph)
        units, means = normalized(matrix), normalized(range_means(matrix, starts, ends))
        distance = boundary_distances(len(starts), self.alpha)
        within, across = np.zeros((2, units.shape[0]))
        for section, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
            weights = np.where(distance[section] <= distance, self.lambda2, self.lambda1)
            sentences = units[start:end]
            within[start:end] = self._within(sentences)
            across[start:end] = (weights.sum() + sentences @ dense(weights @ means)) / (2 * len(starts))
        parts = {"within section": within, "across sections": self.mu * across}
        return Ranking(within + self.mu * across, parts=parts)

    def _within(self, units: Matrix) -> Floats:
        """Directed centrality, with the sentences put in order of their distance from a boundary."""
        count = units.shape[0]
        distance = boundary_distances(count, self.alpha)
        order = distance.argsort(kind="stable")
        ordered = units[order]
        nearer, further = directed_sums(ordered)
        nearer, further = (nearer + np.arange(count)) / 2, (further + np.arange(count)[::-1]) / 2
        # Of two sentences equally far from their boundaries, each counts the other as further.
        tied = (np.diff(distance[order]) == 0).nonzero()[0] + 1
        between = (1 + row_dots(ordered[tied], ordered[tied - 1])) / 2
        nearer[tied] -= between
        further[tied] += between
        scores: Floats = (self.lambda1 * nearer + self.lambda2 * further)[order.argsort()] / max(count - 1, 1)
        return scores


def boundary_distances(count: int, alpha: float) -> Floats:
    """`d(i) = min(i, alpha * (n - 1 - i))`."""
    position = np.arange(count, dtype=np.float64)
    return np.minimum(position, alpha * position[::-1])
