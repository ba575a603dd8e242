"""Facet-aware selection (FAR; Liang et al. 2021)."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import Matrix, as_matrix, dense
from graphsum.rank import Ranking, descending, relative
from graphsum.text import Document, Floats

from .budget import Limit
from .selection import Selection
from .top import Top

# A longer summary is searched in parts of this many sentences, which keeps the time linear in its length.
_LARGEST_SUBSET = 32


@dataclass(frozen=True)
class Facets:
    """Of the most central sentences, the subset with the best `cos(document, subset mean) * sum(centrality^alpha)`.

    The document vector is the element-wise maximum of the sentence vectors.
    """

    alpha: float = 1.0
    pool: float = 2.0
    """Candidates (m) per sentence of the summary (k)."""
    beam: int = 256
    """Subsets kept at each size. While there are no more than this, the search is exhaustive."""

    def __post_init__(self) -> None:
        require(
            self.alpha >= 0 and self.pool >= 1 and self.beam >= 1,
            "alpha must be 0 or more; pool and beam 1 or more",
        )

    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        graph = ranking.graph
        require(graph is not None and graph.vectors is not None, "facets needs sentence vectors; set selector=top")
        assert graph is not None
        matrix = as_matrix(graph.vectors)
        overall = dense(matrix.max(axis=0)).ravel()
        merit = relative(ranking.scores) ** self.alpha
        size = len(Top().select(document, ranking, limit))
        pool = ranking.order()[: round(self.pool * size)]
        selection = Selection(document, limit)
        parts = -(-size // _LARGEST_SUBSET)
        for part in range(parts):
            candidates = pool[part::parts]
            subset = self._search(matrix[candidates], overall, merit[candidates], len(range(part, size, parts)))
            for index in candidates[subset].tolist():
                selection.offer(index)
        return Top().fill(selection, ranking, limit)

    def _search(self, vectors: Matrix, overall: Floats, merit: Floats, size: int) -> list[int]:
        """Grow subsets one member at a time, each only with later candidates, so that none is built twice."""
        count = len(merit)
        gram, toward = dense(vectors @ vectors.T), vectors @ overall
        members = np.zeros((1, count))
        last, squares = np.array([-1]), np.zeros(1)
        for missing in range(size, 0, -1):
            subset, new = (np.arange(count - missing + 1) > last[:, None]).nonzero()
            grown = squares[subset] + 2 * (members @ gram)[subset, new] + gram[new, new]
            cosine = ((members @ toward)[subset] + toward[new]) / np.sqrt(grown.clip(min=1e-12))
            best = descending(cosine * ((members @ merit)[subset] + merit[new]))[: self.beam]
            members, last, squares = members[subset[best]], new[best], grown[best]
            members[np.arange(len(best)), last] = 1
        return [int(member) for member in members[0].nonzero()[0]]
