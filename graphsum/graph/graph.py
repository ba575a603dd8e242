"""Typed nodes and typed, weighted, undirected edges, in arrays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import accumulate
from operator import add
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from graphsum.errors import import_extra
from graphsum.text import Document, Floats, Ints, sums_by
from graphsum.text.keys import key_of

from .ties import LIFT, NODE_DEFAULTS, TOPICAL, Ties
from .vectors import Matrix, Vectors, as_matrix, dense

SENTENCE = "sentence"
SIMILAR = "similar"
"""The relation of edges that are made from the sentence vectors."""
PART_OF = "part of"
"""The relation of a sentence to the block or section around it, which tells where it stands and not what it says."""
_MOST_DENSE_CELLS = 50_000_000

type EdgeType = tuple[str, str, str]
"""`(source node type, relation, target node type)`, as in PyTorch Geometric."""


class Edges(NamedTuple):
    """The edges of one type, each stored once. Nodes are numbered within their own type."""

    source: Ints
    target: Ints
    weight: Floats

    @classmethod
    def of(cls, source: Sequence[int] | Ints, target: Sequence[int] | Ints) -> Edges:
        """Edges between the given pairs, weighted by how often each pair is given."""
        width = int(np.max(target, initial=0)) + 1
        pairs = np.asarray(source, dtype=np.int64) * width + np.asarray(target, dtype=np.int64)
        distinct, counts = np.unique(pairs, return_counts=True)
        return cls(distinct // width, distinct % width, counts.astype(np.float64))


@dataclass(frozen=True, eq=False)
class Graph:
    """The graph of one document. Node i of type "sentence" is the document's sentence i."""

    nodes: Mapping[str, int]
    """How many nodes each type has."""
    links: Mapping[EdgeType, Edges | Callable[[], Edges]] = field(default_factory=dict)
    """Edges by type. Give a function for those that are costly and that a scorer may never ask for."""
    vectors: Vectors | None = None
    """The features of the sentence nodes. Where a plugin gives none, the ranker adds the encoder's."""
    labels: Mapping[str, Callable[[], Sequence[str]]] = field(default_factory=dict)
    """By node type, a function that names the nodes, for exports."""
    attributes: Mapping[str, Mapping[str, NDArray[Any]]] = field(default_factory=dict)
    """By node type, named arrays with one value per node."""
    ranks_by_vectors: bool = True
    """Whether `vectors` stand for an edge between every two sentences, weighted by their dot product."""
    finders: Mapping[str, Callable[[str], Ints]] = field(default_factory=dict)
    """By node type, a function that gives the nodes which a question mentions."""
    keys: Mapping[str, Callable[[], Ints]] = field(default_factory=dict)
    """By node type, a function that gives each node a number which it has in every document. By default its label's."""

    @property
    def tie_vectors(self) -> Vectors | None:
        """The vectors, if it is they that tie the sentences together."""
        return self.vectors if self.ranks_by_vectors else None

    @property
    def has_similarity_edges(self) -> bool:
        return any(relation == SIMILAR for _, relation, _ in self.links)

    @cached_property
    def edges(self) -> dict[EdgeType, Edges]:
        """All the `links`, made."""
        return {kind: self.edges_of(kind) for kind in self.links}

    def edges_of(self, kind: EdgeType) -> Edges:
        return link() if callable(link := self.links[kind]) else link

    @property
    def tie_types(self) -> list[EdgeType]:
        """The edge types between sentences and other nodes."""
        return [kind for kind in self.links if (kind[0] == SENTENCE) != (kind[2] == SENTENCE)]

    def ties_of(self, kind: EdgeType) -> tuple[str, Edges]:
        """The other node type of one of the `tie_types`, and the edges from it to the sentences."""
        source, target, weight = self.edges_of(kind)
        return (
            (kind[2], Edges(target, source, weight))
            if kind[0] == SENTENCE
            else (kind[0], Edges(source, target, weight))
        )

    @cached_property
    def ties(self) -> Ties:
        others, count = {kind: size for kind, size in self.nodes.items() if kind != SENTENCE}, self.nodes[SENTENCE]
        tables = [
            (edges.source + self.tie_offset(kind), *edges[1:]) for kind, edges in map(self.ties_of, self.tie_types)
        ]
        node, sentence, weight = map(_joined, zip(*tables or [Edges.of([], [])], strict=True))
        pairs = node * count + sentence
        if not ((pairs[1:] > pairs[:-1]).all() and (weight > 0).all()):
            pairs, pair = np.unique(pairs[weight > 0], return_inverse=True)
            node, sentence, weight = pairs // count, pairs % count, sums_by(pair, weight[weight > 0], len(pairs))
        spread = np.bincount(node, minlength=sum(others.values()))
        return Ties(node, sentence, weight, spread, self._tie_attributes(), count)

    def tie_offset(self, kind: str) -> int:
        """Where the nodes of one type begin among those of `ties`."""
        return self.offsets[kind] - self.nodes[SENTENCE] * (self.offsets[SENTENCE] < self.offsets[kind])

    def tie_span(self, kind: str) -> slice:
        return slice(first := self.tie_offset(kind), first + self.nodes[kind])

    def _tie_attributes(self) -> dict[str, NDArray[Any]]:
        others = {kind: self.attributes.get(kind, {}) for kind in self.nodes if kind != SENTENCE}
        defaults = {**NODE_DEFAULTS, LIFT: 1.0} if any(LIFT in own for own in others.values()) else NODE_DEFAULTS
        return {
            name: _joined(
                [own[name] if name in own else np.full(self.nodes[kind], default) for kind, own in others.items()]
                or [np.full(0, default)]
            )
            for name, default in defaults.items()
        }

    def with_attributes(self, attributes: Mapping[str, Mapping[str, NDArray[Any]]]) -> Graph:
        """The same edges, which need not be made or sorted again."""
        graph = replace(self, links=self.edges, attributes=attributes)
        vars(graph)["ties"] = replace(self.ties, attributes=graph._tie_attributes())
        return graph

    def keys_of(self, kind: str) -> Ints | None:
        """What a trained model knows the nodes by; None if they have no names."""
        if kind in self.keys:
            return np.asarray(self.keys[kind](), dtype=np.int64) & np.iinfo(np.int64).max
        return np.array(list(map(key_of, self.labels[kind]())), dtype=np.int64) if kind in self.labels else None

    @cached_property
    def offsets(self) -> dict[str, int]:
        """Where each node type begins when all nodes are numbered in one run."""
        return dict(zip(self.nodes, accumulate(self.nodes.values(), initial=0), strict=False))

    @property
    def node_count(self) -> int:
        return sum(self.nodes.values())

    def span(self, node_type: str) -> slice:
        """The rows of `adjacency()` that belong to one node type."""
        return slice(self.offsets[node_type], self.offsets[node_type] + self.nodes[node_type])

    def adjacency(self, loop_isolated: bool = False) -> Matrix:
        """The symmetric sparse matrix of all positive edges between topical nodes.

        With `loop_isolated`, a walk can never get stuck.
        """
        from scipy.sparse import csr_array, diags_array

        size = self.node_count
        halves = []
        for (source_type, _, target_type), (source, target, weight) in self.edges.items():
            ends = (source + self.offsets[source_type], target + self.offsets[target_type])
            for kind, nodes in ((source_type, source), (target_type, target)):
                if TOPICAL in self.attributes.get(kind, {}):
                    weight = weight * self.attributes[kind][TOPICAL][nodes]
            halves.append(csr_array((np.maximum(weight, 0), ends), shape=(size, size)))
        one_way = reduce(add, halves) if halves else csr_array((size, size))
        matrix = one_way + one_way.T
        if loop_isolated:
            matrix += diags_array((matrix.sum(axis=1) == 0).astype(np.float64))
        return matrix

    def to_networkx(self) -> Any:
        """A `networkx.Graph` with nodes named "type:number". Two relations between one pair add their weights."""
        import networkx

        graph = networkx.Graph()
        for kind, count in self.nodes.items():
            columns = {name: values.tolist() for name, values in self.attributes.get(kind, {}).items()}
            if kind in self.labels:
                columns["label"] = list(self.labels[kind]())
            for node in range(count):
                values = {name: column[node] for name, column in columns.items()}
                graph.add_node(f"{kind}:{node}", type=kind, **values)
        for (source_type, relation, target_type), edges in self.edges.items():
            for source, target, weight in zip(*(column.tolist() for column in edges), strict=True):
                ends = f"{source_type}:{source}", f"{target_type}:{target}"
                earlier = graph.get_edge_data(*ends, default={"weight": 0.0})["weight"]
                graph.add_edge(*ends, type=relation, weight=earlier + weight)
        return graph

    def to_pyg(self) -> Any:
        """A PyG `HeteroData`, with every edge in both directions, and the vectors as the sentences' `x`."""
        torch = import_extra("torch", "neural")
        data = import_extra("torch_geometric.data", "neural").HeteroData()
        for kind, count in self.nodes.items():
            data[kind].num_nodes = count
        if self.vectors is not None:
            data[SENTENCE].x = _tensor(torch, as_matrix(self.vectors))
        for relation, (source, target, weight) in self.edges.items():
            data[relation].edge_index = torch.tensor(np.stack((source, target)), dtype=torch.long)
            data[relation].edge_weight = torch.tensor(weight, dtype=torch.float32)
        return import_extra("torch_geometric.transforms", "neural").ToUndirected()(data)


def _joined(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    return np.asarray(arrays[0]) if len(arrays) == 1 else np.concatenate(arrays)


def _tensor(torch: Any, matrix: Matrix) -> Any:
    """Dense, as PyG's layers want it, unless that would take more memory than a book's tf-idf should."""
    if isinstance(matrix, np.ndarray) or matrix.shape[0] * matrix.shape[1] <= _MOST_DENSE_CELLS:
        return torch.tensor(dense(matrix), dtype=torch.float32)
    entries = matrix.tocoo()
    return torch.sparse_coo_tensor(
        np.stack(entries.coords), entries.data, matrix.shape, dtype=torch.float32, check_invariants=True
    )


class GraphBuilder(Protocol):
    """A graph plugin."""

    def build(self, document: Document, vectors: Vectors) -> Graph:
        """The graph of `document`, given the encoder's vector for each sentence."""
