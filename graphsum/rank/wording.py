"""A prior on how a sentence is worded."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphsum.errors import require
from graphsum.text import Analysed, Cue, Document, Floats

from .priors import brevity, weighted
from .ranking import DEBRIS, Ranking

_MOST_SYMBOLS = 0.5
_FEWEST_WORDS = 2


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

    def __post_init__(self) -> None:
        weights = (self.claim, self.detail, self.personal, self.symbols, self.length)
        require(
            max(map(abs, weights)) <= 20 and self.short >= 1,
            "weights must be from -20 to 20, and short 1 or more",
        )

    @cached_property
    def _by_cues(self) -> tuple[Floats, Floats]:
        """For each combination of cues, the weight that any text gives it, and the one that a long text adds."""
        has = {flag: np.arange(2 * max(Cue)) & int(flag) > 0 for flag in Cue}
        always = self.detail * has[Cue.DETAIL] + self.personal * (has[Cue.PERSONAL] + 2.0 * has[Cue.PLEASANTRY])
        return always, self.claim * has[Cue.CLAIM]

    def apply(self, document: Document, ranking: Ranking) -> Ranking:
        document = Analysed.of(document)
        words, symbols = document.word_counts, document.symbol_shares()
        always, if_long = self._by_cues
        weights = (always + if_long * (1 - brevity(document)))[document.cues] + self.symbols * symbols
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
