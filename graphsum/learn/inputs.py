"""From a described graph to the matrices and edges of one network."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphsum.errors import require
from graphsum.graph import Edges, EdgeType
from graphsum.text import Floats, Ints

from .features import VECTORS, Described, Nodes

DOCUMENTS, MENTIONS, SALIENCE = range(3)
"""The columns of a key's record: the documents that had it, and over those, the sums of whether the reference
mentioned it and of how good its sentences were, where 1 is the mean."""
LEAST_DOCUMENTS = 3
RECORD_FEATURES = 4
# A rare key's record is drawn toward the usual, as if by this many more documents.
_MENTION_PRIOR, _USUAL_MENTION, _SALIENCE_PRIOR = 5, 0.06, 10
_MOST_DEVIATIONS = 8
_NO_NODES, _NO_EDGES = Nodes(np.zeros(0), {}, None), Edges.of([], [])


class KeyTable(NamedTuple):
    """What the training documents showed of the nodes that recur in them. The first row is for any other node."""

    keys: Ints
    """Ascending."""
    records: Floats
    vector_rows: Ints
    """0 for a key that is too rare for a vector of its own."""


class NodeType(NamedTuple):
    widths: Mapping[str, int]
    """The columns of each feature."""
    table: KeyTable
    mean: Floats
    scale: Floats


class NodeInputs(NamedTuple):
    start: Floats
    x: Floats
    vector_rows: Ints


class Inputs(NamedTuple):
    nodes: list[NodeInputs]
    edges: list[Edges]
    """For each of `Schema.steps`. The weights into a node add up to 1."""


@dataclass(frozen=True, eq=False)
class Schema:
    """The types of node and edge that a network knows, the sentences first. It passes over any other."""

    node_types: Mapping[str, NodeType]
    edge_types: tuple[EdgeType, ...]

    @property
    def steps(self) -> list[tuple[int, int]]:
        """The numbers of the source and target type of each edge type, and then of its reverse."""
        names = list(self.node_types)
        pairs = [(names.index(source), names.index(target)) for source, _, target in self.edge_types]
        return [step for pair in pairs for step in (pair, pair[::-1])]

    def inputs(self, graph: Described, own_records: Mapping[str, Floats] | None = None) -> Inputs:
        """A training document gives its `own_records`, which would otherwise tell the network its reference."""
        nodes = []
        for kind, node_type in self.node_types.items():
            each = graph.nodes.get(kind, _NO_NODES)
            x, rows = feature_matrix(each, node_type.widths, node_type.table, (own_records or {}).get(kind))
            x -= node_type.mean
            x /= node_type.scale
            nodes.append(NodeInputs(each.start, x.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS, out=x), rows))
        edges = []
        for edge_type in self.edge_types:
            source, target, weight = graph.edges.get(edge_type, _NO_EDGES)
            weight = np.maximum(weight, 1e-9)
            edges += [_averaging(source, target, weight), _averaging(target, source, weight)]
        return Inputs(nodes, edges)


def feature_matrix(nodes: Nodes, widths: Mapping[str, int], table: KeyTable, own: Floats | None) -> tuple[Floats, Ints]:
    """The features, with 0 for those that this document lacks, and each node's row of learnt vectors."""
    count, column = len(nodes.start), RECORD_FEATURES
    x = np.zeros((RECORD_FEATURES + sum(widths.values()), count), dtype=np.float32)
    for name, width in widths.items():
        if (values := nodes.features.get(name)) is not None:
            if values.size != count * width:
                require(False, f"the model was trained with {width} numbers for {name!r}; keep its encoder and graph")
            x[column : column + width] = values.T
        elif name == VECTORS:
            require(False, "the model was trained with an encoder's vectors; keep its encoder")
        column += width
    rows = np.zeros(count, dtype=np.int64)
    if nodes.keys is not None:
        rows = table.keys[:-1].searchsorted(nodes.keys)
        rows *= table.keys.take(rows) == nodes.keys
        records = table.records.take(rows, axis=0)
        if own is not None:
            records = np.maximum(records - own, 0)
            is_known = records[:, DOCUMENTS] >= LEAST_DOCUMENTS
            rows, records = rows * is_known, records * is_known[:, None]
        documents, mentions, salience = records.T
        x[0], x[1] = np.log1p(documents), documents > 0
        x[2] = np.log((mentions + _MENTION_PRIOR * _USUAL_MENTION) / (documents + _MENTION_PRIOR))
        x[3] = np.log((salience + _SALIENCE_PRIOR) / (documents + _SALIENCE_PRIOR))
    if not np.isfinite(x.sum()):
        np.nan_to_num(x, copy=False, posinf=0, neginf=0)
    return x.T, table.vector_rows.take(rows)


def _averaging(source: Ints, target: Ints, weight: Floats) -> Edges:
    return Edges(source, target, (weight / np.bincount(target, weight).take(target)).astype(np.float32))
