"""Sentence vectors with no model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphsum.graph import SparseVectors
from graphsum.text import Document, Floats


@dataclass(frozen=True)
class Tfidf:
    """Unit vectors of `count * log((1 + n) / df)` over a document's content terms, for its n sentences."""

    def encode(self, documents: Sequence[Document]) -> list[SparseVectors]:
        return [tfidf(document) for document in documents]


def tfidf(document: Document) -> SparseVectors:
    term, sentence, count = document.terms.postings
    value: Floats = np.log((1 + len(document)) / document.terms.spread[term])
    value *= count
    value /= np.sqrt(np.bincount(sentence, value * value))[sentence]
    return SparseVectors(sentence, term, value, (len(document), len(document.terms)))
