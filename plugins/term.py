"""The word-sentence graph of the default method, whose terms need no dictionary."""

from dataclasses import dataclass

import numpy as np

from graphsum.graph import SENTENCE, Edges, Graph, Vectors
from graphsum.text import Document

TERM = "term"


@dataclass(frozen=True)
class TermGraph:
    """Sentences and their content terms: stems, or pairs of Han characters.

    With the tf-idf encoder, a sentence's vector is its row of edges, so centrality is a two-step walk.
    """

    def build(self, document: Document, vectors: Vectors) -> Graph:
        is_content = document.terms.is_content

        def edges() -> Edges:
            term, sentence, count = document.terms.postings
            return Edges((is_content.cumsum() - 1)[term], sentence, count.astype(np.float64))

        return Graph(
            {SENTENCE: len(document), TERM: int(np.count_nonzero(is_content))},
            {(TERM, "in", SENTENCE): edges},
            vectors,
            {SENTENCE: lambda: document.sentence_texts, TERM: document.content_spellings},
        )
