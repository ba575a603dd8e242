"""Node vectors from word2vec's skip-gram on weighted random walks (DeepWalk)."""

from dataclasses import dataclass

from graphsum.errors import require
from graphsum.graph import Graph
from graphsum.text import Floats

from .pyg import PygEmbedder

_LEARNING_RATE = 0.02


@dataclass(frozen=True)
class Word2VecEmbedder:
    """Long untyped walks, as in DeepWalk's paper."""

    dimensions: int = 32
    walk_length: int = 20
    context: int = 3
    """The nodes in a skip-gram window, its first included."""
    walks_per_node: int = 10
    epochs: int = 2
    seed: int = 0

    def __post_init__(self) -> None:
        counts = (self.dimensions, self.walk_length, self.walks_per_node, self.epochs)
        require(min(counts) > 0, "dimensions, walk_length, walks_per_node and epochs must be positive")
        require(self.context >= 2 and self.seed >= 0, "context must be 2 or more, and seed 0 or more")

    def embed(self, graph: Graph) -> Floats:
        # A step for each round of walks, since one for each epoch would be too few to learn from.
        rounds = self.epochs * self.walks_per_node
        return PygEmbedder(
            self.dimensions,
            self.walk_length,
            self.context,
            walks_per_node=1,
            epochs=rounds,
            learning_rate=_LEARNING_RATE,
            seed=self.seed,
            typed=False,
        ).embed(graph)
