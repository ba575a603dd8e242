"""The two sources of vectors: a sentence's text, and its place in a graph."""

from collections.abc import Sequence
from typing import Protocol

from graphsum.graph import Graph, Vectors
from graphsum.text import Document, Floats


class Encoder(Protocol):
    def encode(self, documents: Sequence[Document]) -> Sequence[Vectors]:
        """For each document, one row per sentence. Documents come together so that a model can batch them."""


class Embedder(Protocol):
    def embed(self, graph: Graph) -> Floats:
        """One row per sentence node, learnt from the graph's edges."""
