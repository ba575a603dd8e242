"""Runs of consecutive sentences: where the topic changes (Liang et al. 2022, section 2.2.1), and runs as nodes."""

from typing import NamedTuple

import numpy as np

from graphsum.errors import require
from graphsum.text import Document, Floats, Ints

from .graph import PART_OF, SENTENCE, SIMILAR, Edges, Graph
from .similarity import similarity_edges
from .vectors import Matrix, range_means, row_cosines, similarity_blocks

GAP_SIMILARITY, GAP_DEPTH = "gap_similarity", "gap_depth"
"""Sentence attributes: the curve that cut the groups, at the gap before each sentence."""
GROUP_SCORE, KEPT = "score", "kept"
"""Attributes of the groups, from a scorer that drops some."""


class Groups(NamedTuple):
    """Each sentence's group, and each group's first sentence and end."""

    kind: str
    group: Ints
    starts: Ints
    ends: Ints

    @classmethod
    def find(cls, graph: Graph) -> Groups | None:
        """The first node type whose edges part the sentences into runs, in order."""
        for kind, (node, sentence, _) in map(graph.ties_of, graph.tie_types):
            group = node[sentence.argsort()]
            if np.array_equal(np.sort(sentence), np.arange(graph.nodes[SENTENCE])) and (group[1:] >= group[:-1]).all():
                sizes = np.bincount(group, minlength=graph.nodes[kind])
                if sizes.all():
                    return cls(kind, group, sizes.cumsum() - sizes, sizes.cumsum())
        return None

    @classmethod
    def of(cls, graph: Graph) -> Groups:
        groups = cls.find(graph)
        require(
            groups is not None, "this scorer needs edges from sentences to their groups; set graph=block or section"
        )
        assert groups is not None
        return groups


def grouped_graph(document: Document, matrix: Matrix, kind: str, starts: Ints, **attributes: Floats) -> Graph:
    """Sentences joined to their group, of node type `kind`, and groups joined by the similarity of their means."""
    count = len(document)
    ends = np.append(starts[1:], count)
    return Graph(
        {SENTENCE: count, kind: len(starts)},
        {
            (SENTENCE, PART_OF, kind): Edges(
                np.arange(count), np.arange(len(starts)).repeat(ends - starts), np.ones(count)
            ),
            (kind, SIMILAR, kind): lambda: similarity_edges(similarity_blocks(range_means(matrix, starts, ends))),
        },
        matrix,
        {
            SENTENCE: lambda: document.sentence_texts,
            kind: lambda: [f"sentences {start + 1}-{end}" for start, end in zip(starts, ends, strict=True)],
        },
        {SENTENCE: attributes},
    )


def block_graph(
    document: Document, matrix: Matrix, window: int = 2, smoothing: int = 2, granularity: float = 1.0
) -> Graph:
    """Sentences, in blocks that end where the similarity across a gap dips."""
    opens = document.source_starts() == np.arange(len(document))
    # Each sentence carries the values of the gap before it; the first has none.
    similarity, depth = np.zeros((2, len(document)))
    if len(document) > 1:
        similarity[1:] = smoothed(gap_similarities(matrix, window), smoothing)
        similarity[0] = similarity[1]
        depth[1:] = depth_scores(similarity[1:])
        opens[1:] |= depth[1:] > depth[1:].mean() + granularity * depth[1:].std() + 1e-9
    return grouped_graph(
        document, matrix, "block", opens.nonzero()[0], **{GAP_SIMILARITY: similarity, GAP_DEPTH: depth}
    )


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
