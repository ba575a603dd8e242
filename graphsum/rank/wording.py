"""A prior on how a sentence is worded."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphsum.errors import require
from graphsum.graph import TOPICAL
from graphsum.graph.terms import term_ties
from graphsum.text import Analysed, Cue, Document, Floats

from .priors import talk, weighted
from .ranking import DEBRIS, Ranking

_MOST_SYMBOLS = 0.5
_FEWEST_WORDS = 2
_LEAST_TALK, _RECURRING = 0.3, 3


@dataclass(frozen=True)
class Wording:
    """Multiply by `exp` of each weight that applies, and mark scraps and rows of figures as debris."""

    claim: float = 0.6
    """For "we", "this report", "conclude" and their like, the more so in a long text."""
    detail: float = -0.7
    """For pointers to figures, sections, citations and examples."""
    personal: float = -0.4
    """For "I" and "you"; twice over for thanks and greetings."""
    symbols: float = -3.0
    """Times the share of digits and symbols."""
    length: float = -0.3
    """Times the log of the length, since a long sentence is central by its length alone."""
    short: int = 8
    """A sentence under this many words is discounted in proportion."""
    thesis: float = 0.6
    """For "this paper" and "we propose", the more so in a long text."""
    finding: float = 0.5
    """For "the results show" and "agreed to", the same."""
    definition: float = 0.2
    routine: float = -2.0
    """For the set words of standard notices, such as "forward-looking statements"."""
    filler: float = -0.8
    """For "uh" and "you know"."""
    others: float = -0.4
    """For someone else's work."""

    def __post_init__(self) -> None:
        weights: tuple[float, ...] = (self.claim, self.detail, self.personal, self.symbols, self.length)
        weights += (self.thesis, self.finding, self.definition, self.routine, self.filler, self.others)
        require(
            max(map(abs, weights)) <= 20 and self.short >= 1,
            "weights must be from -20 to 20, and short 1 or more",
        )

    @cached_property
    def _by_cues(self) -> tuple[Floats, Floats]:
        """For each combination of cues, the weight that any text gives it, and the one that a long text adds."""
        always = {Cue.DETAIL: self.detail, Cue.PERSONAL: self.personal, Cue.PLEASANTRY: 2 * self.personal}
        always |= {Cue.ROUTINE: self.routine, Cue.FILLER: self.filler, Cue.OTHERS: self.others}
        if_long = {Cue.CLAIM: self.claim, Cue.THESIS: self.thesis, Cue.FINDING: self.finding}
        return _summed(always), _summed(if_long | {Cue.DEFINITION: self.definition})

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        document = Analysed.of(document)
        words, symbols = document.word_counts, document.symbol_shares()
        (always, if_long), cues = self._by_cues, document.cues
        weights = always.take(cues) + if_long.take(cues) * (1 - document.brevity) + self.symbols * symbols
        factors = np.exp(weights) * (words / (3 * self.short)) ** self.length * np.minimum(words / self.short, 1)
        is_debris = (symbols > _MOST_SYMBOLS) | (words < _FEWEST_WORDS)
        if 0 < np.count_nonzero(is_debris) < len(document):
            ranking = Ranking(
                ranking.scores,
                np.where(is_debris, DEBRIS, ranking.tier_array()),
                ranking.parts,
                ranking.graph,
            )
        return weighted(ranking, "wording", factors)


@dataclass(frozen=True)
class Substance:
    """In talk, favour the sentences that hold many of its recurring topics, and few function words."""

    topics: float = 0.7
    """The power of the number of those topics."""
    grammar: float = -2.0
    """Times the share of function words, under `exp`."""

    def __post_init__(self) -> None:
        require(max(abs(self.topics), abs(self.grammar)) <= 20, "topics and grammar must be from -20 to 20")

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        document = Analysed.of(document)
        if (degree := document.once(talk)) < _LEAST_TALK:
            return ranking
        ties, words = document.once(term_ties), document.terms.vocabulary
        is_topic = ties.attributes[TOPICAL] & (ties.spread >= _RECURRING)
        topics = np.bincount(ties.sentence, is_topic.take(ties.node), len(document))
        grammar = np.bincount(words.sentence, words.is_stop.take(words.tokens), len(document)) / document.word_counts
        weights = self.topics * np.log(1 + topics) + self.grammar * np.minimum(grammar, 1)
        return weighted(ranking, "substance", np.exp(degree * (weights - weights.mean())))


def _summed(weights: Mapping[Cue, float]) -> Floats:
    combinations = np.arange(2 * max(Cue))
    sums: Floats = np.sum([weight * (combinations & int(cue) > 0) for cue, weight in weights.items()], axis=0)
    return sums
