"""Sentence vectors with no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from graphsum.graph import SparseVectors
from graphsum.graph.terms import term_ties
from graphsum.text import Analysed, Document


@dataclass(frozen=True)
class Tfidf:
    """Unit vectors of `count * log((1 + n) / df)` over a document's content terms, for its n sentences."""

    def encode(self, documents: Sequence[Document]) -> list[SparseVectors]:
        return [Analysed.of(document).once(term_ties).rows for document in documents]
