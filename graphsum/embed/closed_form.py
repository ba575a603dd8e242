"""Node vectors with no training: the matrix that skip-gram on random walks factorises (Qiu et al. 2018)."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import SENTENCE, Graph
from graphsum.text import Floats


@dataclass(frozen=True)
class ClosedFormEmbedder:
    """The sentence rows of `log max(1, vol(G) * mean(P^1 .. P^T) / degree)`, for the walk matrix P."""

    context: int = 3
    """The nodes in a skip-gram window, its first included: T + 1."""
    dimensions: int = 512
    """A larger graph keeps the columns of its best-connected nodes, so that memory stays linear."""

    def __post_init__(self) -> None:
        require(self.context >= 2 and self.dimensions > 0, "context must be 2 or more, and dimensions positive")

    def embed(self, graph: Graph) -> Floats:
        adjacency = graph.adjacency(loop_isolated=True).astype(np.float32)
        degree = adjacency.sum(axis=1)
        columns = np.sort(np.argsort(-degree, kind="stable")[: self.dimensions])
        power = np.zeros((graph.node_count, len(columns)), dtype=np.float32)
        power[columns, np.arange(len(columns))] = 1
        visits = np.zeros_like(power[graph.span(SENTENCE)])
        for _ in range(self.context - 1):
            power = adjacency @ power
            power /= degree[:, None]
            visits += power[graph.span(SENTENCE)]
        vectors: Floats = np.log(np.maximum(visits * (degree.sum() / (self.context - 1) / degree[columns]), 1))
        return vectors
