"""The heterogeneous network in PyTorch Geometric, and its loss. Importing this imports torch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch_geometric.data import Batch, HeteroData
from torch_geometric.utils import softmax

from graphsum.embed.geometric import pyg_layers
from graphsum.learn.inputs import Schema

from .lessons import Lesson

DIMENSIONS = 32
_SENTENCES = "n0"


class _Messages(pyg_layers().MessagePassing):  # type: ignore[misc]
    """One relation of a relational graph convolution (Schlichtkrull et al. 2018): `W_r` times the neighbours' mean."""

    def __init__(self) -> None:
        super().__init__(aggr="sum")
        self.weight = nn.Linear(DIMENSIONS, DIMENSIONS).weight

    def forward(self, sources: Any, targets: Any, edges: Any) -> Any:
        return self.propagate(edges.edge_index, x=(sources, targets), share=edges.share) @ self.weight.T

    def message(self, x_j: Any, share: Any) -> Any:
        return x_j * share[:, None]


class Network(nn.Module):  # type: ignore[misc]
    """It gives each node a correction to its `start`, which is 0 before training. `Weights.predict` mirrors it."""

    def __init__(self, schema: Schema, layers: int) -> None:
        super().__init__()
        self._steps, types = schema.steps, list(schema.node_types.values())
        self.entries = nn.ModuleList(nn.Linear(len(each.mean), DIMENSIONS) for each in types)
        self.vectors = nn.ModuleList(nn.Embedding(int(each.table.vector_rows.max()) + 1, DIMENSIONS) for each in types)
        self.roots = nn.ModuleList(
            nn.ModuleList(nn.Linear(DIMENSIONS, DIMENSIONS) for _ in types) for _ in range(layers)
        )
        self.messages = nn.ModuleList(nn.ModuleList(_Messages() for _ in self._steps) for _ in range(layers))
        self.heads = nn.ModuleList(nn.Linear(DIMENSIONS, 1) for _ in types)
        self.shortcuts = nn.ModuleList(nn.Linear(len(each.mean), 1) for each in types)
        for part in (self.vectors, self.heads, self.shortcuts):
            for parameter in part.parameters():
                nn.init.zeros_(parameter)

    def forward(self, batch: Any) -> list[Any]:
        nodes = [batch[f"n{at}"] for at in range(len(self.entries))]
        states = [
            (entry(each.x) + vectors(each.rows)).relu()
            for each, entry, vectors in zip(nodes, self.entries, self.vectors, strict=True)
        ]
        for roots, messages in zip(self.roots, self.messages, strict=True):
            sums = [root(state) for root, state in zip(roots, states, strict=True)]
            for at, (source, target) in enumerate(self._steps):
                sums[target] = sums[target] + messages[at](
                    states[source], states[target], batch[_edges(at, source, target)]
                )
            states = [state + total.relu() for state, total in zip(states, sums, strict=True)]
        return [
            each.start + (head(state) + shortcut(each.x))[:, 0]
            for each, state, head, shortcut in zip(nodes, states, self.heads, self.shortcuts, strict=True)
        ]

    def loss(self, batch: Any) -> Any:
        """The cross-entropy of each document's sentence shares, plus that of the nodes' mentions for each mention."""
        of_sentences, *of_others = self(batch)
        sentences = batch[_SENTENCES]
        shares = softmax(of_sentences, sentences.batch)
        loss = -(sentences.target * shares.clamp_min(1e-12).log()).sum() / batch.num_graphs
        for at, log_rates in enumerate(of_others, start=1):
            nodes = batch[f"n{at}"]
            # A node that is expected e times is mentioned with the probability e / (1 + e), as in `Coverage`.
            errors = binary_cross_entropy_with_logits(log_rates + nodes.log_words, nodes.target, reduction="none")
            loss = loss + (errors * nodes.is_labelled).sum() / nodes.target.sum().clamp_min(1)
        return loss


def batch_of(lessons: Sequence[Lesson], schema: Schema, were_surveyed: bool) -> Any:
    return Batch.from_data_list([_data(lesson, schema, were_surveyed) for lesson in lessons])


def _data(lesson: Lesson, schema: Schema, was_surveyed: bool) -> Any:
    """Types go by number, since a plugin's names need not suit torch."""
    data, inputs = HeteroData(), schema.inputs(lesson.graph, lesson.records if was_surveyed else None)
    for at, (kind, (start, x, rows)) in enumerate(zip(schema.node_types, inputs.nodes, strict=True)):
        columns = {
            "x": x,
            "start": start,
            "target": lesson.targets.get(kind, np.zeros(len(x))),
            "is_labelled": np.full(len(x), kind in lesson.targets),
            "log_words": np.full(len(x), np.log(lesson.reference_words)),
        }
        data[f"n{at}"].update({name: torch.as_tensor(values, dtype=torch.float32) for name, values in columns.items()})
        data[f"n{at}"].rows = torch.as_tensor(rows)
    for at, (step, (source, target, share)) in enumerate(zip(schema.steps, inputs.edges, strict=True)):
        index = torch.as_tensor(np.stack((source, target)), dtype=torch.long)
        data[_edges(at, *step)].update({"edge_index": index, "share": torch.as_tensor(share)})
    return data


def _edges(step: int, source: int, target: int) -> tuple[str, str, str]:
    return f"n{source}", f"r{step}", f"n{target}"
