"""Node vectors from a skip-gram model on random walks, trained with PyTorch Geometric."""

from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import numpy as np

from graphsum.errors import import_extra, require, unknown
from graphsum.graph import SENTENCE, Graph, Matrix
from graphsum.runtime.progress import tracked
from graphsum.text import Floats

from .devices import seeded_torch

# From PyG's own initial weights, a short training leaves mostly noise.
_INITIAL_SCALE = 0.01
_START_NODES_PER_STEP = 1024
_MOST_COPIES = 8
_ANY_NODE = "node"


@dataclass(frozen=True)
class PygEmbedder:
    """`MetaPath2Vec`, trained on each document's own graph."""

    dimensions: int = 64
    walk_length: int = 6
    context: int = 6
    """The nodes in a skip-gram window, its first included."""
    walks_per_node: int = 2
    epochs: int = 14
    learning_rate: float = 0.04
    metapath: tuple[str, ...] = ()
    """A cycle of node types for walks to follow, such as ("sentence", "word"). By default walks take any edge.

    Where a type has edges among its own nodes and the cycle has no step for them, a walk takes one before it goes on.
    """
    seed: int = 0

    def __post_init__(self) -> None:
        counts = (self.dimensions, self.walks_per_node, self.epochs, self.learning_rate)
        require(min(counts) > 0, "dimensions, walks_per_node, epochs and learning_rate must be positive")
        require(2 <= self.context <= self.walk_length + 1, "context must be from 2 to walk_length + 1")
        require(not self.metapath or SENTENCE in self.metapath, "the metapath must include 'sentence'")
        require(len(self.metapath) <= self.walk_length, "the metapath cannot be longer than walk_length")

    def embed(self, graph: Graph) -> Floats:
        with seeded_torch(self.seed) as torch:
            model = self._model(torch, graph)
            self._train(torch, model)
        learnt = model(SENTENCE) if self.metapath else model(_ANY_NODE)[graph.span(SENTENCE)]
        vectors: Floats = learnt.detach().numpy()
        return vectors

    def _model(self, torch: Any, graph: Graph) -> Any:
        adjacency = graph.adjacency(loop_isolated=True)
        cycle = self._cycle(graph) if self.metapath else (_ANY_NODE,)
        spans = {kind: graph.span(kind) if self.metapath else slice(0, graph.node_count) for kind in cycle}
        steps = [(kind, "to", following) for kind, following in _steps(cycle)]
        model = import_extra("torch_geometric.nn", "neural").MetaPath2Vec(
            {
                step: torch.from_numpy(_edge_index(adjacency[spans[step[0]], spans[step[2]]], step[0] == step[2]))
                for step in steps
            },
            embedding_dim=self.dimensions,
            metapath=steps,
            walk_length=self.walk_length,
            context_size=self.context,
            walks_per_node=self.walks_per_node,
            num_nodes_dict={kind: max(span.stop - span.start, 1) for kind, span in spans.items()},
        )
        model.embedding.weight.data *= _INITIAL_SCALE
        return model

    def _cycle(self, graph: Graph) -> tuple[str, ...]:
        """The metapath, such that every type of edge is walked."""
        for kind in self.metapath:
            if kind not in graph.nodes:
                raise unknown("node type", kind, graph.nodes)
        walked = set(map(frozenset, _steps(self.metapath)))
        cycle = list(self.metapath)
        for source, target in dict.fromkeys((source, target) for source, _, target in graph.links):
            if frozenset((source, target)) not in walked:
                message = f"the metapath leaves the {source}-{target} edges unused; add that step, or turn them off"
                require(source == target and source in cycle, message)
                cycle.insert(cycle.index(source), source)
        require(len(cycle) <= self.walk_length + 1, f"walks along {cycle} need a longer walk_length")
        return tuple(cycle)

    def _train(self, torch: Any, model: Any) -> None:
        optimizer = torch.optim.Adam(model.parameters(), lr=self.learning_rate, fused=True)
        loader = model.loader(batch_size=_START_NODES_PER_STEP, shuffle=True)
        walks = chain.from_iterable(repeat(loader))
        for _ in tracked(range(self.epochs * len(loader)), "Training"):
            optimizer.zero_grad()
            model.loss(*next(walks)).backward()
            optimizer.step()


def _steps(cycle: tuple[str, ...]) -> list[tuple[str, str]]:
    return list(zip(cycle, (*cycle[1:], cycle[0]), strict=True))


def _edge_index(adjacency: Matrix, may_stay: bool) -> np.ndarray:
    """PyG's walks ignore weights, so a heavier edge is listed more often."""
    from scipy.sparse import diags_array

    edges = (adjacency + diags_array((adjacency.sum(axis=1) == 0) * 1.0) if may_stay else adjacency).tocoo()
    unit = max(edges.data.min(initial=np.inf), edges.data.max(initial=0) / _MOST_COPIES)
    copies = np.rint(edges.data / unit).astype(np.int64)
    return np.stack(edges.coords).astype(np.int64).repeat(np.maximum(copies, 1), axis=1)
