"""The facet-aware semantic blocks of C2F-FAR (Liang et al. 2022, section 2.2.1)."""

from dataclasses import dataclass

from graphsum.errors import require
from graphsum.graph import Graph, Vectors, as_matrix, block_graph
from graphsum.text import Document


@dataclass(frozen=True)
class BlockGraph:
    """Sentences, in blocks that end where the similarity across a gap dips."""

    window: int = 2
    """`w`: the sentences on each side of a gap."""
    smoothing: int = 2
    """`ŵ`: the gaps on each side in the moving average."""
    granularity: float = 1.0
    """`λ`: a gap is cut if its depth exceeds `μ + λσ`. Larger gives fewer blocks."""

    def __post_init__(self) -> None:
        require(self.window >= 1 and self.smoothing >= 0, "window must be 1 or more, and smoothing 0 or more")

    def build(self, document: Document, vectors: Vectors) -> Graph:
        return block_graph(document, as_matrix(vectors), self.window, self.smoothing, self.granularity)
