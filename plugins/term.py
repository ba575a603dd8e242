"""The word-sentence graph of the default method, whose terms need no dictionary."""

from dataclasses import dataclass

from graphsum.graph import Graph, Vectors, term_graph
from graphsum.text import Document


@dataclass(frozen=True)
class TermGraph:
    """Sentences, their stems or Han characters, and adjacent pairs of those. Centrality is a two-step walk on it."""

    def build(self, document: Document, vectors: Vectors) -> Graph:
        return term_graph(document, vectors)
