"""The sentence graph of PacSum, TextRank and LexRank."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from graphsum.errors import require
from graphsum.graph import (
    SENTENCE,
    SIMILAR,
    TOPICAL,
    Edges,
    Graph,
    Vectors,
    similarity_blocks,
    similarity_edges,
    term_graph,
)
from graphsum.text import Document, Floats


@dataclass(frozen=True)
class SentenceGraph:
    """Sentences, joined by their similarity."""

    similarity: Literal["vectors", "overlap"] = "vectors"
    """The dot product of the encoder's vectors, or TextRank's word overlap."""
    threshold: float | None = None
    """If set, pairs more similar than this get an edge of weight 1, and the others none (LexRank)."""

    def __post_init__(self) -> None:
        require(self.similarity in ("vectors", "overlap"), "similarity must be 'vectors' or 'overlap'")

    def build(self, document: Document, vectors: Vectors) -> Graph:
        def edges() -> Edges:
            blocks = similarity_blocks(vectors) if self.similarity == "vectors" else overlap_blocks(document)
            if self.threshold is None:
                return similarity_edges(blocks)
            source, target, _ = similarity_edges(blocks, self.threshold)
            return Edges(source, target, np.ones(len(source)))

        is_complete = self.similarity == "vectors" and self.threshold is None
        return Graph(
            {SENTENCE: len(document)},
            {(SENTENCE, SIMILAR if self.similarity == "vectors" else "overlaps", SENTENCE): edges},
            vectors if is_complete else None,
            {SENTENCE: lambda: document.sentence_texts},
        )


def overlap_blocks(document: Document) -> Iterator[tuple[int, Floats]]:
    """`|a & b| / (log |a| + log |b|)` over the content terms of two sentences."""
    ties = term_graph(document).ties
    presence = replace(ties.rows, value=np.ones(len(ties.rows.value)))
    sizes = np.log(
        np.bincount(ties.sentence, ties.weight * ties.attributes[TOPICAL][ties.node], len(document)).clip(min=1)
    )
    for first, shared in similarity_blocks(presence):
        # Two one-word sentences would divide by zero.
        yield first, shared / np.maximum(sizes[first : first + len(shared), None] + sizes, np.log(2))
