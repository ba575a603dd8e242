"""C2F-FAR's ranking of blocks and then of sentences (Liang et al. 2022, sections 2.2.2 and 2.3)."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from graphsum.errors import require
from graphsum.graph import GROUP_SCORE, KEPT, Graph, Groups, as_matrix, group_cosines, range_means
from graphsum.rank import Ranking, descending, directed_centrality

_ARTICLE_SENTENCES, _REPORT_SENTENCES = 20, 200


@dataclass(frozen=True)
class CoarseToFine:
    """Keep the central blocks, keep each one's most relevant sentences, and rank those by centrality.

    Should they not fill the budget, the dropped blocks follow in order, and then the less relevant sentences.
    """

    alpha: float = 0.5
    """`α`: the share of blocks kept."""
    beta: int | None = None
    """`β`: the sentences kept from each block. By default, the mean size of a block."""
    lambda1: float | None = 1.0
    """With none it follows the length: 0 for an article, which has its point first, up to `lambda2` for a report."""
    lambda2: float = 1.0

    def __post_init__(self) -> None:
        require(0 < self.alpha <= 1, "alpha must be above 0 and at most 1")
        require(self.beta is None or self.beta >= 1, "beta must be 1 or more, or none")

    def score(self, graph: Graph) -> Ranking:
        matrix, (kind, block, starts, ends) = as_matrix(graph.vectors), Groups.of(graph)
        count, blocks = len(block), len(starts)
        lambda1 = self.lambda2 * _share_of_report(count) if self.lambda1 is None else self.lambda1
        means = range_means(matrix, starts, ends)  # equation 3
        block_scores = directed_centrality(means, lambda1, self.lambda2)  # equation 4
        block_tiers = np.maximum(descending(block_scores).argsort() + 1 - ceil(self.alpha * blocks - 1e-9), 0)
        relevance = group_cosines(matrix, means, block)  # equation 5
        by_relevance = descending(relevance)
        place_in_block = by_relevance[block[by_relevance].argsort(kind="stable")].argsort() - starts[block]
        is_relevant = place_in_block < (self.beta or round(count / blocks))
        tiers = block_tiers[block] + np.where(is_relevant, 0, blocks)

        candidates = (tiers == 0).nonzero()[0]
        centrality = directed_centrality(matrix[candidates], lambda1, self.lambda2)  # equation 6
        # The paper scores only candidates. The rest go below them, by relevance.
        scores = centrality.min() - (1 - relevance.astype(np.float64)) * (np.ptp(centrality) or 1) / 2
        scores[candidates] = centrality
        explained = {**graph.attributes, kind: {GROUP_SCORE: block_scores, KEPT: block_tiers == 0}}
        parts = {"block centrality": block_scores[block], "relevance to block": relevance}
        return Ranking(scores, tiers, parts, replace(graph, attributes=explained))


def _share_of_report(sentences: int) -> float:
    return float(np.interp(np.log(sentences), np.log([_ARTICLE_SENTENCES, _REPORT_SENTENCES]), [0, 1]))
