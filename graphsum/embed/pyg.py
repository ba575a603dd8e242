"""Node vectors from a skip-gram model on random walks, trained with PyTorch Geometric."""

from dataclasses import dataclass
from itertools import chain, repeat
from math import ceil
from typing import Any

import numpy as np

from graphsum.errors import require
from graphsum.graph import SENTENCE, Graph, Matrix
from graphsum.runtime.progress import tracked
from graphsum.text import Floats

from .devices import one_thread, seeded_torch
from .geometric import pyg_layers
from .metapaths import completed, step_matrices, steps_of, tour
from .skip_gram import skip_gram_loss

# From PyG's own initial weights, a short training leaves mostly noise.
_INITIAL_SCALE = 0.01
_NODES_PER_STEP = 4096
_MOST_COPIES = 8
_ANY_NODE = "node"


@dataclass(frozen=True)
class PygEmbedder:
    """`MetaPath2Vec`, trained on each document's own graph."""

    dimensions: int = 512
    """With far fewer, the similarities depend on the random start, and so on the seed."""
    walk_length: int = 4
    """In steps, and at least one whole cycle and one window."""
    context: int = 3
    """The nodes in a skip-gram window, its first included."""
    walks_per_node: int = 16
    epochs: int = 5
    learning_rate: float = 0.04
    metapath: tuple[str, ...] = ()
    """A cycle of node types to walk, such as ("sentence", "word"). By default it takes every type of edge.

    Where a type has edges among its own nodes and the cycle has no step for them, a walk takes one before it goes on.
    """
    seed: int = 0
    typed: bool = True
    """If false, a walk takes any edge, whatever the types of its nodes, which is DeepWalk."""

    def __post_init__(self) -> None:
        counts = (self.dimensions, self.walks_per_node, self.epochs, self.learning_rate)
        require(min(counts) > 0, "dimensions, walks_per_node, epochs and learning_rate must be positive")
        require(self.context >= 2 and self.walk_length > 0, "context must be 2 or more, and walk_length positive")
        require(not self.metapath or SENTENCE in self.metapath, "the metapath must include 'sentence'")

    @property
    def unused_settings(self) -> dict[str, str]:
        return {} if self.typed else {"metapath": "typed is false"}

    def embed(self, graph: Graph) -> Floats:
        with seeded_torch(self.seed) as torch, one_thread(torch):
            model, share_of_starts = self._model(torch, graph)
            self._train(torch, model, ceil(_NODES_PER_STEP * share_of_starts))
        learnt = model(SENTENCE)[: graph.nodes[SENTENCE]] if self.typed else model(_ANY_NODE)[graph.span(SENTENCE)]
        vectors: Floats = learnt.detach().numpy()
        return vectors

    def _model(self, torch: Any, graph: Graph) -> tuple[Any, float]:
        """The model, and the share of the nodes that its walks start from. Each of those makes up for the others."""
        if self.typed:
            steps = steps_of(completed(self.metapath, graph) if self.metapath else tour(graph))
            matrices = step_matrices(graph, steps)
        else:
            steps = [(_ANY_NODE, _ANY_NODE)]
            matrices = {steps[0]: graph.adjacency(loop_isolated=True)}
        counts = {source: matrix.shape[0] for (source, _), matrix in matrices.items()}
        share_of_starts = max(counts[steps[0][0]], 1) / graph.node_count
        model = pyg_layers().MetaPath2Vec(
            {(a, "to", b): torch.from_numpy(_edge_index(matrix)) for (a, b), matrix in matrices.items()},
            embedding_dim=self.dimensions,
            metapath=[(a, "to", b) for a, b in steps],
            walk_length=max(self.walk_length, len(steps), self.context - 1),
            context_size=self.context,
            walks_per_node=round(self.walks_per_node / share_of_starts),
            num_nodes_dict=counts,
        )
        # Random vectors would start with chance similarities, which training does not undo.
        weights = model.embedding.weight
        torch.nn.init.orthogonal_(weights, gain=_INITIAL_SCALE * max(weights.shape) ** 0.5)
        return model, share_of_starts

    def _train(self, torch: Any, model: Any, starts_per_step: int) -> None:
        optimizer = torch.optim.Adam(model.parameters(), lr=self.learning_rate, fused=True)
        loader = model.loader(batch_size=starts_per_step, shuffle=True)
        walks, steps = chain.from_iterable(repeat(loader)), self.epochs * len(loader)
        for step in tracked(range(steps), "Training"):
            # With a constant rate, the last few random walks would decide, and so would the seed.
            optimizer.param_groups[0]["lr"] = self.learning_rate * (1 - step / steps)
            optimizer.zero_grad()
            skip_gram_loss(torch, model.embedding.weight, *next(walks)).backward()
            optimizer.step()


def _edge_index(matrix: Matrix) -> np.ndarray:
    """PyG's walks ignore weights, so a heavier edge is listed more often."""
    edges = matrix.tocoo()
    unit = max(edges.data.min(initial=np.inf), edges.data.max(initial=0) / _MOST_COPIES)
    copies = np.rint(edges.data / unit).astype(np.int64)
    return np.stack(edges.coords).astype(np.int64).repeat(np.maximum(copies, 1), axis=1)
