"""The part of a graph that a picture can show legibly."""

from dataclasses import dataclass

import numpy as np

from graphsum.graph import SENTENCE, Graph, dense
from graphsum.text import Floats, Ints

MOST_SENTENCES, MOST_OTHERS = 32, 24
# Among nodes of one column, which may all be joined, each keeps this many edges.
_ARCS_PER_NODE = 2


@dataclass(frozen=True)
class Excerpt:
    sentences: Ints
    """In reading order."""
    others: list[tuple[str, int]]
    """The type and number of each other node, in the order of the sentences that it touches."""
    weights: Floats
    """The edges shown, each once, among `sentences` followed by `others`."""
    caption: str
    """How much of the graph this is."""

    @classmethod
    def of(cls, graph: Graph) -> Excerpt:
        """A `method_graph`'s chosen and then best-ranked sentences, and the nodes most tied to them."""
        outcome = graph.attributes[SENTENCE]
        sentences = np.sort(np.lexsort((outcome["rank"], ~outcome["chosen"]))[:MOST_SENTENCES])
        adjacency = graph.adjacency()
        rows = sentences + graph.offsets[SENTENCE]
        ties = adjacency[rows]
        strength = ties.sum(axis=0)
        strength[graph.span(SENTENCE)] = 0
        others = (-strength).argsort(kind="stable")[: min(MOST_OTHERS, np.count_nonzero(strength))]
        centres = (np.arange(len(rows)) @ ties)[others] / strength[others]
        others = others[centres.argsort(kind="stable")]
        shown = np.concatenate((rows, others))
        weights = dense(adjacency[shown][:, shown])
        for column in (slice(len(rows)), slice(len(rows), None)):
            weights[column, column] = _strongest(weights[column, column])
        weights = np.triu(weights, 1)
        typed = [_typed(graph, node) for node in others.tolist()]
        kinds = [SENTENCE] * len(rows) + [kind for kind, _ in typed]
        counts = [f"{kinds.count(kind)} of {count:,} {kind} nodes" for kind, count in graph.nodes.items()]
        counts.append(
            f"{np.count_nonzero(weights)} of {sum(len(edges.weight) for edges in graph.edges.values()):,} edges"
        )
        return cls(sentences, typed, weights, "Showing " + ", ".join(counts))


def _strongest(weights: Floats) -> Floats:
    kept = np.zeros(weights.shape, dtype=np.bool_)
    np.put_along_axis(kept, (-weights).argsort(axis=1, kind="stable")[:, :_ARCS_PER_NODE], True, axis=1)
    return weights * (kept | kept.T)


def _typed(graph: Graph, node: int) -> tuple[str, int]:
    kind = next(kind for kind in graph.nodes if node < graph.span(kind).stop)
    return kind, node - graph.offsets[kind]
