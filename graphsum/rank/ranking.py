"""What a scorer returns, and the small protocols around it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from graphsum.graph import Graph
from graphsum.text import Document, Floats, Ints

DEBRIS = 1_000_000
"""The tier of what is not prose (bylines, captions, references). It never pads a summary."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """A score for each sentence; higher is better."""

    scores: Floats
    tiers: Ints | None = None
    """0 for a candidate. A sentence of a higher tier, filtered out, is used only when the lower ones run out."""
    parts: Mapping[str, Floats] = field(default_factory=dict)
    """Named per-sentence quantities that led to the scores, for explanations."""
    graph: Graph | None = None

    def tier_array(self) -> Ints:
        return np.zeros(len(self.scores), dtype=np.int64) if self.tiers is None else self.tiers

    def order(self) -> Ints:
        """The sentences, best first."""
        order = descending(self.scores)
        return order if self.tiers is None else order[self.tiers[order].argsort(kind="stable")]


def descending(scores: Floats) -> Ints:
    """Indices from the highest score down. Ties, rounding error aside, go to the earlier one."""
    digits = 9 if scores.dtype == np.float64 else 6
    return (scores / -(np.abs(scores).max(initial=0) or 1)).round(digits).argsort(kind="stable")


def relative(scores: Floats) -> Floats:
    """Scores as non-negative weights with a mean of 1, in the same order."""
    lowest = np.minimum.reduce(scores, initial=0)
    weights = scores - lowest if lowest < 0 else scores
    total = np.add.reduce(weights)
    return weights * (len(weights) / total) if total > 1e-9 else np.ones(len(weights))


class Scorer(Protocol):
    def score(self, graph: Graph) -> Ranking:
        """Rank the graph's sentence nodes."""


class Prior(Protocol):
    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        """Adjust a ranking by what the graph does not see, such as position or wording."""
