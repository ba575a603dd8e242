"""The graph that every plugin builds, and the vectors on its nodes."""

from .graph import PART_OF, SENTENCE, SIMILAR, Edges, EdgeType, Graph, GraphBuilder
from .segments import GAP_DEPTH, GAP_SIMILARITY, GROUP_SCORE, KEPT, Groups, block_graph, grouped_graph
from .similarity import similarity_edges
from .terms import term_graph, with_terms, with_ties
from .ties import LIFT, PHRASE, TOPICAL, WORTH, Ties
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
    scaled_rows,
    similarity_blocks,
)

__all__ = [
    "GAP_DEPTH", "GAP_SIMILARITY", "GROUP_SCORE", "KEPT", "LIFT", "PART_OF", "PHRASE", "SENTENCE", "SIMILAR", "TOPICAL",
    "WORTH", "EdgeType", "Edges", "Graph", "GraphBuilder", "Groups", "Matrix", "SparseVectors", "Ties", "Vectors",
    "as_matrix", "block_graph", "concatenate", "dense", "group_cosines", "grouped_graph", "normalized", "range_means",
    "row_cosines", "row_dots", "scaled_rows", "similarity_blocks", "similarity_edges", "term_graph", "with_terms",
    "with_ties",
]  # fmt: skip
