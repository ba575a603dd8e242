"""The cycle of node types that a typed walk follows, and the edges of each of its steps."""

from collections.abc import Sequence

import numpy as np

from graphsum.errors import require, unknown
from graphsum.graph import SENTENCE, Graph, Matrix
from graphsum.text import Ints

Step = tuple[str, str]


def steps_of(cycle: Sequence[str]) -> list[Step]:
    return list(zip(cycle, (*cycle[1:], cycle[0]), strict=True))


def tour(graph: Graph) -> list[str]:
    """A cycle from the sentences along every type of edge that they can reach, as in sentence, word, word, sentence."""
    left = list(dict.fromkeys(frozenset((source, target)) for source, _, target in graph.links))
    left.sort(key=len, reverse=True)  # a sentence meets its own words before its neighbours'

    def visits(kind: str) -> list[str]:
        """From `kind` back to it, without that last arrival."""
        cycle = []
        while pair := next((each for each in left if kind in each), None):
            left.remove(pair)
            cycle.append(kind)
            for other in pair - {kind}:
                cycle += [*visits(other), other]
        return cycle

    return visits(SENTENCE) or [SENTENCE]


def completed(metapath: Sequence[str], graph: Graph) -> list[str]:
    """A user's metapath, with a step for the edges within each of its types."""
    for kind in metapath:
        if kind not in graph.nodes:
            raise unknown("node type", kind, graph.nodes)
    walked, cycle = set(map(frozenset, steps_of(metapath))), list(metapath)
    for source, target in dict.fromkeys((source, target) for source, _, target in graph.links):
        if frozenset((source, target)) not in walked:
            message = f"the metapath leaves the {source}-{target} edges unused; add that step, or turn them off"
            require(source == target and source in cycle, message)
            cycle.insert(cycle.index(source) or len(cycle), source)
    return cycle


def step_matrices(graph: Graph, steps: Sequence[Step]) -> dict[Step, Matrix]:
    """For each step, the weights from the nodes of one type to those of the next. No row is empty.

    PyG sends every walk that meets a dead end to one dummy node, which would make all sentences without words alike.
    So such a node has a stand-in of its own after the real nodes of each other type, and its walks pass through that.
    """
    from scipy.sparse import diags_array

    adjacency = graph.adjacency()
    kinds = np.array(list(graph.nodes)).repeat(list(graph.nodes.values()))
    real = {step: (adjacency * (kinds == step[0])[:, None] * (kinds == step[1])).tocsr() for step in steps}
    is_dead_end = {step: matrix.sum(axis=1) == 0 for step, matrix in real.items()}
    is_stuck = np.any([is_dead_end[a, b] & (kinds == a) & (a != b) for a, b in steps], axis=0)

    def members(kind: str) -> Ints:
        return np.concatenate([np.flatnonzero(kinds == kind), np.flatnonzero(is_stuck & (kinds != kind))])

    return {(a, b): (real[a, b] + diags_array(is_dead_end[a, b] * 1.0))[members(a)][:, members(b)] for a, b in steps}
