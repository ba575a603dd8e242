"""Priors on what the author signals: headings, the document's own abstract and conclusions, and its figures."""

from dataclasses import dataclass, replace

import numpy as np

from graphsum.errors import require
from graphsum.graph import with_ties
from graphsum.graph.headings import heading_affinity, with_headings
from graphsum.text import Analysed, Cue, Document, Role
from graphsum.text.roles import find_roles

from .priors import weighted
from .ranking import Ranking

# A document is about figures if this share of its sentences give an amount, and not at all under half of it.
_FIGURE_SHARE, _MEASURES = 0.24, 8
_CLOSING_SHARE = 0.08


def _require_weights(*weights: float) -> None:
    require(max(map(abs, weights)) <= 20, "weights must be from -20 to 20")


@dataclass(frozen=True)
class Headings:
    """Add the title and the headings to the graph, and favour the sentences that repeat those above them."""

    affinity: float = 0.8
    """A sentence with all the terms of one heading gains `exp(affinity)`."""

    def __post_init__(self) -> None:
        _require_weights(self.affinity)

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        if not document.headings:
            return ranking
        document = Analysed.of(document)
        ranking = replace(ranking, graph=with_headings(with_ties(ranking.graph, document), document))
        return weighted(ranking, "headings", np.exp(self.affinity * np.minimum(heading_affinity(document), 1.5)))


@dataclass(frozen=True)
class Digests:
    """Favour where the author sums up, by `exp` of each weight."""

    abstract: float = 2.0
    """For an abstract, highlights or key points."""
    conclusion: float = 1.0
    """For conclusions and decisions; half of it beside an abstract."""
    point: float = 1.0
    """For the sentence that opens a numbered point."""
    closing: float = 0.5
    """For the last sentences of a long text that states a thesis, as a paper does."""

    def __post_init__(self) -> None:
        _require_weights(self.abstract, self.conclusion, self.point, self.closing)

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        document = Analysed.of(document)
        if document.is_brief and not document.headings:
            return ranking
        by_role = np.zeros(len(Role))
        roles = document.once(find_roles)
        conclusion = self.conclusion / (1 + (Role.ABSTRACT in roles))
        by_role[[Role.ABSTRACT, Role.POINT]] = self.abstract, self.point
        by_role[[Role.CONCLUSION, Role.SUMMARY]] = conclusion
        weights = by_role[roles]
        if document.has_cue(Cue.THESIS).any() and Role.CONCLUSION not in roles:
            after = np.arange(len(document))[::-1] / len(document)
            weights += self.closing * (1 - document.brevity) * np.exp(after / -_CLOSING_SHARE)
        return weighted(ranking, "digest", np.exp(weights)) if weights.any() else ranking


@dataclass(frozen=True)
class Figures:
    """In a document about figures, favour the sentences that give an amount, by `exp` of each weight."""

    amount: float = 0.4
    measure: float = 1.3
    """More for an amount of revenue, profit, growth and their like."""
    headline: float = 1.5
    """More again for the totals, and the result per share."""

    def __post_init__(self) -> None:
        _require_weights(self.amount, self.measure, self.headline)

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        if (document := Analysed.of(document)).is_brief:
            return ranking
        has_amount = document.has_amounts()
        is_measure = has_amount & document.has_cue(Cue.MEASURE)
        degree = min(2 * np.count_nonzero(has_amount) / len(document) / _FIGURE_SHARE - 1, 1)
        degree = max(degree, min(2 * np.count_nonzero(is_measure) / _MEASURES - 1, 1))
        if degree <= 0:
            return ranking
        weights = self.amount + is_measure * (self.measure + self.headline * document.has_cue(Cue.HEADLINE))
        return weighted(ranking, "figures", np.exp(degree * (1 - document.brevity) * weights * has_amount))
