"""Each sentence's strongest ties, without an n x n matrix."""

from collections.abc import Iterable, Iterator

import numpy as np

from graphsum.graph import SENTENCE, Graph, Matrix, as_matrix, dense, similarity_blocks, with_ties
from graphsum.method.summary import Trace
from graphsum.text import Floats

NEIGHBOURS = 4
LONGEST_STRETCH = 10_000
"""A longer text is searched in equal stretches of at most this many sentences, in linear time."""
_BAND_CELLS = 4_000_000

Ties = list[tuple[int, float]]


def sentence_vectors(trace: Trace) -> tuple[str, Matrix]:
    """The vectors that the method ranked on, or else the tf-idf of the sentences' ties, and which of the two."""
    graph = trace.graph
    if graph is None or graph.tie_vectors is None:
        return "tfidf", as_matrix(with_ties(graph, trace.prose).ties.rows)
    return "vectors", as_matrix(graph.vectors)


def strongest_neighbours(trace: Trace) -> tuple[str, list[Ties]]:
    """What the ties are measured by, and each sentence's `(position, weight)` pairs, strongest first."""
    graph = trace.graph
    if graph is not None and graph.tie_vectors is None and _has_graded_ties(graph):
        return "edges", list(_strongest(_edge_bands(graph), 0))
    basis, matrix = sentence_vectors(trace)
    count = matrix.shape[0]
    ties: list[Ties] = []
    for stretch in np.array_split(np.arange(count), -(-count // LONGEST_STRETCH)):
        ties += _strongest(similarity_blocks(matrix[stretch]), int(stretch[0]))
    return basis, ties


def _has_graded_ties(graph: Graph) -> bool:
    """Edges that all weigh the same, as LexRank's do, cannot say which neighbour is strongest."""
    return any(
        source == target == SENTENCE and len(edges.weight) and np.ptp(edges.weight) > 0
        for (source, _, target), edges in graph.edges.items()
    )


def _edge_bands(graph: Graph) -> Iterator[tuple[int, Floats]]:
    adjacency = graph.adjacency()[graph.span(SENTENCE), graph.span(SENTENCE)]
    step = max(1, _BAND_CELLS // adjacency.shape[0])
    for first in range(0, adjacency.shape[0], step):
        yield first, dense(adjacency[first : first + step])


def _strongest(bands: Iterable[tuple[int, Floats]], offset: int) -> Iterator[Ties]:
    for first, band in bands:
        rows = np.arange(len(band))
        band[rows, rows + first] = 0
        targets, weights = [], []
        # A few passes of argmax beat a partition, and give ties to the earlier sentence.
        for _ in range(NEIGHBOURS):
            best = band.argmax(axis=1)
            targets.append(best + offset)
            weights.append(band[rows, best])
            band[rows, best] = 0
        for row in zip(np.transpose(targets).tolist(), np.transpose(weights).tolist(), strict=True):
            yield [(target, weight) for target, weight in zip(*row, strict=True) if weight > 1e-9]
