"""Priors on where a sentence stands in its document."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import with_ties
from graphsum.text import Analysed, Cue, Document, Floats, Kind, Role
from graphsum.text.roles import find_roles

from .ranking import Ranking, relative

_TALK = Cue.PERSONAL | Cue.FILLER
_SECTION_REACH_WORDS = 50
_NOVELTY_REACH_SENTENCES = 5


def weighted(ranking: Ranking, name: str, factors: Floats) -> Ranking:
    """`ranking` with its scores, as weights with a mean of 1, multiplied by a prior's `factors`."""
    return Ranking(relative(ranking.scores) * factors, ranking.tiers, {**ranking.parts, name: factors}, ranking.graph)


def talk(document: Analysed) -> float:
    """1 where half the sentences are speech, or say "I", "you" or "uh", and near 0 for written prose."""
    is_talk = document.has_cue(_TALK) | (document.kinds == int(Kind.SPEECH))
    return min(1, 2 * np.count_nonzero(is_talk) / len(document)) ** 2


@dataclass(frozen=True)
class Flatten:
    """`(floor + score) ** power`, so that the priors after it count, even for a sentence that shares no word."""

    power: float = 0.9
    floor: float = 0.1

    def __post_init__(self) -> None:
        require(0 <= self.power <= 10 and self.floor >= 0, "power must be from 0 to 10, and floor 0 or more")

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        scores = (self.floor + relative(ranking.scores)) ** self.power
        return Ranking(scores, ranking.tiers, ranking.parts, ranking.graph)


@dataclass(frozen=True)
class Opening:
    """Favour the start of each source, by `exp(strength * exp(-words before / reach))`.

    A brief text is more front-loaded than a long one. Talk, with "I" or "you" in half its sentences, is not at all.
    """

    strength: float = 1.1
    brief_strength: float = 0.0
    """What the briefest text adds to `strength`."""
    reach: float = 180.0

    def __post_init__(self) -> None:
        require(max(abs(self.strength), abs(self.brief_strength)) <= 100, "a strength must be at most 100")
        require(self.reach > 0, "reach must be positive")

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        document = Analysed.of(document)
        strength = (self.strength + self.brief_strength * document.brevity) * (1 - document.once(talk))
        before = document.words_before()
        if document.headings or not document.is_brief:
            # An abstract gives the background first, and what is new last.
            before *= document.once(find_roles) != Role.ABSTRACT
        return weighted(ranking, "opening", np.exp(strength * np.exp(before / -self.reach)))


@dataclass(frozen=True)
class Sections:
    """Favour the start of each section, and discount definitions, appendices, acknowledgements and their like."""

    opening: float = 0.8
    side_section: float = 0.1
    """The factor for a sentence of such a section."""

    def __post_init__(self) -> None:
        require(
            abs(self.opening) <= 100 and self.side_section >= 0,
            "opening must be at most 100, side_section 0 or more",
        )

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        if not document.headings:
            return ranking
        document = Analysed.of(document)
        section, before = document.section_ids, document.word_counts.cumsum() - document.word_counts
        firsts = section.searchsorted(section)
        # The first section is the document's opening, which has its own prior.
        lead = np.exp((before[firsts] - before) / _SECTION_REACH_WORDS) * (firsts != document.source_starts())
        factors = np.exp(self.opening * lead)
        factors[document.once(find_roles) == Role.SIDE] *= self.side_section
        return weighted(ranking, "section", factors)


@dataclass(frozen=True)
class Novelty:
    """Favour a sentence that opens a topic over one that carries on with the nodes of the last few."""

    strength: float = 1.5

    def __post_init__(self) -> None:
        require(abs(self.strength) <= 100, "strength must be at most 100")

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        graph = with_ties(ranking.graph, document)
        ranking, vectors = Ranking(ranking.scores, ranking.tiers, ranking.parts, graph), graph.ties.rows
        sentence, term = vectors.row, vectors.column
        again = (term[1:] == term[:-1]).nonzero()[0]
        later = sentence[again + 1]
        echo = vectors.value[again + 1] ** 2 * np.exp((sentence[again] - later) / _NOVELTY_REACH_SENTENCES)
        return weighted(ranking, "novelty", np.exp(-self.strength * np.bincount(later, echo, len(document))))
