"""Graphs whose sentences fall into consecutive groups: blocks or sections."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsum.errors import require
from graphsum.graph import (
    SENTENCE,
    SIMILAR,
    Edges,
    Graph,
    Matrix,
    as_matrix,
    range_means,
    similarity_blocks,
    similarity_edges,
)
from graphsum.text import Document, Ints


def grouped_graph(
    document: Document, matrix: Matrix, kind: str, starts: Ints, attributes: Mapping[str, NDArray[Any]]
) -> Graph:
    """Sentences joined to their group, of node type `kind`, and groups joined by the similarity of their means."""
    count = len(document)
    ends = np.append(starts[1:], count)
    group = np.arange(len(starts)).repeat(ends - starts)
    return Graph(
        {SENTENCE: count, kind: len(starts)},
        {
            (SENTENCE, "in", kind): Edges(np.arange(count), group, np.ones(count)),
            (kind, SIMILAR, kind): lambda: similarity_edges(similarity_blocks(range_means(matrix, starts, ends))),
        },
        matrix,
        {
            SENTENCE: lambda: document.sentence_texts,
            kind: lambda: [f"sentences {start + 1}-{end}" for start, end in zip(starts, ends, strict=True)],
        },
        {SENTENCE: {"group": group, **attributes}},
    )


def groups_of(graph: Graph) -> tuple[Matrix, Ints, Ints, Ints]:
    """The sentence vectors, each sentence's group, and each group's first sentence and end."""
    group = graph.attributes.get(SENTENCE, {}).get("group")
    require(group is not None, "this scorer needs groups of sentences; set graph=block or graph=section")
    assert group is not None
    ends = np.bincount(group).cumsum()
    return as_matrix(graph.vectors), group, np.append(0, ends[:-1]), ends
