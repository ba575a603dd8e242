"""The graph that every plugin builds, and the vectors on its nodes."""

from .graph import SENTENCE, SIMILAR, Edges, EdgeType, Graph, GraphBuilder
from .similarity import similarity_edges
from .vectors import (
    Matrix,
    SparseVectors,
    Vectors,
    as_matrix,
    concatenate,
    dense,
    group_cosines,
    normalized,
    range_means,
    row_cosines,
    row_dots,
    similarity_blocks,
)

__all__ = [
    "SENTENCE",
    "SIMILAR",
    "EdgeType",
    "Edges",
    "Graph",
    "GraphBuilder",
    "Matrix",
    "SparseVectors",
    "Vectors",
    "as_matrix",
    "concatenate",
    "dense",
    "group_cosines",
    "normalized",
    "range_means",
    "row_cosines",
    "row_dots",
    "similarity_blocks",
    "similarity_edges",
]
