"""Priors on where a sentence stands."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.text import Document, Floats

from .ranking import Ranking, relative


def weighted(ranking: Ranking, name: str, factors: Floats) -> Ranking:
    """`ranking` with its scores, as weights with a mean of 1, multiplied by a prior's `factors`."""
    return Ranking(
        relative(ranking.scores) * factors, ranking.tiers, {**ranking.parts, name: factors}, ranking.graph
    )


@dataclass(frozen=True)
class Opening:
    """Favour the start of each source by `1 + strength * exp(-words before / reach)`."""

    strength: float = 2.0
    reach: float = 150.0

    def __post_init__(self) -> None:
        require(self.strength >= 0 and self.reach > 0, "strength must be 0 or more, and reach positive")

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        return weighted(ranking, "opening", 1 + self.strength * np.exp(document.words_before() / -self.reach))
