"""Node vectors from gensim's Word2Vec on weighted random walks (DeepWalk)."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import import_extra, require
from graphsum.graph import SENTENCE, Graph, Matrix
from graphsum.text import Floats, Ints


@dataclass(frozen=True)
class Word2VecEmbedder:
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
        generator = np.random.default_rng(self.seed)
        starts = generator.permutation(np.tile(np.arange(graph.node_count), self.walks_per_node))
        walks = random_walks(graph.adjacency(loop_isolated=True), starts, self.walk_length, generator)
        model = import_extra("gensim.models", "neural").Word2Vec(
            walks.tolist(),
            vector_size=self.dimensions,
            window=self.context - 1,
            epochs=self.epochs,
            sg=1,
            min_count=1,
            sample=0,  # in a small graph every node counts as frequent, and would be skipped
            workers=1,  # more threads would make the result vary
            seed=self.seed,
        )
        rows = [model.wv.key_to_index[node] for node in range(graph.node_count)[graph.span(SENTENCE)]]
        vectors: Floats = model.wv.vectors[rows]
        return vectors


def random_walks(adjacency: Matrix, starts: Ints, length: int, generator: "np.random.Generator") -> Ints:
    """One walk from each start, taking each edge in proportion to its weight."""
    cumulative = np.concatenate(([0.0], adjacency.data.cumsum()))
    walks = [starts]
    for _ in range(length):
        first, end = adjacency.indptr[walks[-1]], adjacency.indptr[walks[-1] + 1]
        edge = cumulative.searchsorted(generator.uniform(cumulative[first], cumulative[end]), "right") - 1
        walks.append(adjacency.indices[edge.clip(first, end - 1)])
    return np.stack(walks, axis=1)
