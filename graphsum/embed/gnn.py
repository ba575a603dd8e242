"""Node vectors from a graph neural network that reads the encoder's sentence vectors."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from graphsum.errors import require
from graphsum.graph import SENTENCE, Graph, Matrix, as_matrix, normalized
from graphsum.runtime.progress import tracked
from graphsum.text import Floats

from .devices import one_thread, seeded_torch
from .geometric import pyg_layers

# With unit vectors a logit is a cosine, and needs a wider range than that.
_LOGIT_SCALE = 3.0


@dataclass(frozen=True)
class GnnEmbedder:
    """A relational graph convolution in PyG (Schlichtkrull et al. 2018), trained on each document's own edges.

    Sentences begin as their vectors, and other nodes as nothing. It learns to tell a neighbour from a random node.
    """

    dimensions: int = 32
    layers: int = 2
    epochs: int = 10
    learning_rate: float = 0.005
    seed: int = 0

    def __post_init__(self) -> None:
        counts = (self.dimensions, self.layers, self.learning_rate)
        require(
            min(counts) > 0 <= self.epochs,
            "dimensions, layers and learning_rate must be positive, and epochs 0 or more",
        )

    def embed(self, graph: Graph) -> Floats:
        require(graph.vectors is not None, "the gnn embedder needs a graph with sentence vectors")
        sentences, edges = graph.span(SENTENCE), graph.adjacency(loop_isolated=True).tocoo()
        features = np.zeros((graph.node_count, self.dimensions), dtype=np.float32)
        components = _components(as_matrix(graph.vectors), self.dimensions)
        features[sentences, : components.shape[1]] = components
        kinds = np.arange(len(graph.nodes)).repeat(list(graph.nodes.values()))
        with seeded_torch(self.seed) as torch, one_thread(torch):
            x, index = torch.from_numpy(features), torch.from_numpy(np.stack(edges.coords)).long()
            relation = torch.from_numpy(kinds[edges.row] * len(graph.nodes) + kinds[edges.col])
            layers = torch.nn.ModuleList(self._layer(torch, len(graph.nodes) ** 2) for _ in range(self.layers))

            def states() -> Any:
                state = x
                for layer in layers:
                    state = torch.nn.functional.normalize(layer(state, index, relation).tanh(), eps=1e-3)
                return state

            self._train(torch, layers, states, graph, index, torch.from_numpy(kinds))
            vectors: Floats = states().detach().numpy()[sentences]
        return vectors

    def _layer(self, torch: Any, relations: int) -> Any:
        """It begins by adding each type of neighbour's mean, so that a short training refines and need not discover."""
        convolution = pyg_layers().RGCNConv
        layer = convolution(self.dimensions, self.dimensions, relations, bias=False)
        layer.root.data[:] = layer.weight.data[:] = torch.eye(self.dimensions)
        return layer

    def _train(self, torch: Any, layers: Any, states: Any, graph: Graph, index: Any, kinds: Any) -> None:
        source, target = index
        firsts, sizes = (
            torch.tensor([each[kind] for kind in graph.nodes])[kinds[target]] for each in (graph.offsets, graph.nodes)
        )
        optimizer, log_sigmoid = (
            torch.optim.Adam(layers.parameters(), self.learning_rate),
            torch.nn.functional.logsigmoid,
        )
        for _ in tracked(range(self.epochs), "Training"):
            state, stranger = states(), firsts + torch.randint(2**31, target.shape) % sizes
            own = state.index_select(0, source) * _LOGIT_SCALE
            near, far = ((own * state.index_select(0, other)).sum(dim=1) for other in (target, stranger))
            optimizer.zero_grad()
            (-log_sigmoid(near) - log_sigmoid(-far)).mean().backward()
            optimizer.step()


def _components(matrix: Matrix, count: int) -> Floats:
    """The rows along their main axes, of unit length. Dense rows are centred, since BERT's all point one way."""
    from scipy.sparse.linalg import svds

    if isinstance(matrix, np.ndarray):
        left, scales, _ = np.linalg.svd(matrix - matrix.mean(axis=0) * (len(matrix) > 1), full_matrices=False)
    elif min(matrix.shape) > count:
        left, scales, _ = svds(matrix, count, v0=np.ones(min(matrix.shape)))
    else:
        left, scales, _ = np.linalg.svd(matrix.toarray(), full_matrices=False)
    rows: Floats = normalized((left * scales)[:, :count])
    return rows
