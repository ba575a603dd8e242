"""The facet-aware semantic blocks of C2F-FAR (Liang et al. 2022, section 2.2.1)."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import Graph, Matrix, Vectors, as_matrix, range_means, row_cosines
from graphsum.text import Document, Floats

from .grouped import grouped_graph

BLOCK = "block"


@dataclass(frozen=True)
class BlockGraph:
    """Sentences, in blocks that end where the similarity across a gap dips."""

    window: int = 2
    """`w`: the sentences on each side of a gap."""
    smoothing: int = 2
    """`ŵ`: the gaps on each side in the moving average."""
    granularity: float = 1.0
    """`λ`: a gap is cut if its depth exceeds `μ + λσ`. Larger gives fewer blocks."""

    def __post_init__(self) -> None:
        require(self.window >= 1 and self.smoothing >= 0, "window must be 1 or more, and smoothing 0 or more")

    def build(self, document: Document, vectors: Vectors) -> Graph:
        matrix = as_matrix(vectors)
        opens = document.source_starts() == np.arange(len(document))
        # Each sentence carries the values of the gap before it; the first has none.
        similarity, depth = np.zeros((2, len(document)))
        if len(document) > 1:
            similarity[1:] = smoothed(gap_similarities(matrix, self.window), self.smoothing)
            similarity[0] = similarity[1]
            depth[1:] = depth_scores(similarity[1:])
            opens[1:] |= depth[1:] > depth[1:].mean() + self.granularity * depth[1:].std() + 1e-9
        attributes = {"gap_similarity": similarity, "gap_depth": depth}
        return grouped_graph(document, matrix, BLOCK, opens.nonzero()[0], attributes)


def gap_similarities(matrix: Matrix, window: int) -> Floats:
    """`sim_i`: the cosine of the mean vectors on the two sides of each gap. Windows shrink at the ends."""
    count = matrix.shape[0]
    gaps = np.arange(1, count)
    left = range_means(matrix, np.maximum(gaps - window, 0), gaps)
    right = range_means(matrix, gaps, np.minimum(gaps + window, count))
    return row_cosines(left, right)


def smoothed(similarities: Floats, reach: int) -> Floats:
    """Equation 1: the moving average."""
    sums = np.append(0, similarities.cumsum(dtype=np.float64))
    gaps = np.arange(len(similarities))
    first, end = np.maximum(gaps - reach, 0), np.minimum(gaps + reach + 1, len(gaps))
    means: Floats = (sums[end] - sums[first]) / (end - first)
    return means


def depth_scores(similarities: Floats) -> Floats:
    """Equation 2: `d_i`, how far each gap lies below its two neighbours."""
    rise = similarities[1:] - similarities[:-1]
    depth = np.zeros(len(similarities))
    depth[1:] += np.maximum(-rise, 0)
    depth[:-1] += np.maximum(rise, 0)
    return depth
