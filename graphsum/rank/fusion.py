"""Several rankings of one document as one."""

from collections.abc import Sequence

import numpy as np

from graphsum.text import Floats

from .ranking import DEBRIS, Ranking, relative

# The constant of Cormack et al. 2009.
_RANK_OFFSET = 60


def fuse(rankings: Sequence[Ranking], weights: Sequence[float], by_rank: bool) -> Ranking:
    """A weighted sum of scores, each scaled to a mean of 1, or of reciprocal ranks."""
    parts = {
        f"ranker {number}": weight * (_reciprocal_ranks(ranking) if by_rank else _candidate_weights(ranking))
        for number, (ranking, weight) in enumerate(zip(rankings, weights, strict=True), start=1)
    }
    voters = [ranking for ranking, weight in zip(rankings, weights, strict=True) if weight > 0]
    debris = np.any([ranking.tier_array() >= DEBRIS for ranking in voters], axis=0)
    graph = next((ranking.graph for ranking in voters if ranking.graph), None)
    return Ranking(np.sum(list(parts.values()), axis=0), debris * DEBRIS, parts, graph)


def _reciprocal_ranks(ranking: Ranking) -> Floats:
    return 1 / (_RANK_OFFSET + 1 + ranking.order().argsort())


def _candidate_weights(ranking: Ranking) -> Floats:
    """A sentence that a ranker filtered out gets nothing from it."""
    weights: Floats = relative(ranking.scores) * (ranking.tier_array() == 0)
    return weights
