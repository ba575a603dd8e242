"""The facet-aware semantic blocks of C2F-FAR (Liang et al. 2022, section 2.2.1)."""

from dataclasses import dataclass, replace

import numpy as np

from graphsum.errors import require
from graphsum.graph import Graph, Vectors, as_matrix, block_graph, scaled_rows
from graphsum.text import Analysed, Document


@dataclass(frozen=True)
class BlockGraph:
    """Sentences, in blocks that end where the similarity across a gap dips."""

    window: int = 2
    """`w`: the sentences on each side of a gap."""
    smoothing: int = 2
    """`ŵ`: the gaps on each side in the moving average."""
    granularity: float = 1.0
    """`λ`: a gap is cut if its depth exceeds `μ + λσ`. Larger gives fewer blocks."""
    symbol_discount: float = 0.0
    """Not in the paper. A vector shrinks by `exp(-symbol_discount * s)`, where s is its sentence's share of digits and
    symbols. An encoder finds all formulas and citations alike, which would make them central."""

    def __post_init__(self) -> None:
        require(self.window >= 1 and self.smoothing >= 0, "window must be 1 or more, and smoothing 0 or more")
        require(0 <= self.symbol_discount <= 50, "symbol_discount must be from 0 to 50")

    def build(self, document: Document, vectors: Vectors) -> Graph:
        graph = block_graph(document, matrix := as_matrix(vectors), self.window, self.smoothing, self.granularity)
        if not self.symbol_discount:
            return graph
        factors = np.exp(-self.symbol_discount * Analysed.of(document).symbol_shares())
        return replace(graph, vectors=scaled_rows(matrix, factors.astype(matrix.dtype)))
