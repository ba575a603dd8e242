"""Why each sentence of the prose is in a summary, or is not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphsum.rank import DEBRIS
from graphsum.select import Coverage, Top
from graphsum.select.selection import wording_of
from graphsum.summary import Trace
from graphsum.text import Bools, Ints

from .lengths import Length

OUTRANKED = "outranked"
"""The reason of every sentence that has no other: all the chosen ones rank higher."""


@dataclass(frozen=True)
class Reasons:
    trace: Trace
    in_dropped_block: Bools

    @cached_property
    def ranks(self) -> Ints:
        """Each sentence's place in the ranking, from 1."""
        return self.trace.ranking.order().argsort() + 1

    @cached_property
    def _wordings(self) -> Ints:
        """For each sentence, the first with the same wording."""
        prose = self.trace.prose
        firsts: dict[str, int] = {}
        return np.array([firsts.setdefault(wording_of(prose, at), at) for at in range(len(prose))])

    def at(self, length: Length) -> dict[str, Ints]:
        """The sentences that each reason applies to, but for `OUTRANKED`. The first that applies counts."""
        trace, limit = self.trace, length.limit
        chosen = [pick.position for pick in length.picks]
        positions, tiers = np.arange(len(trace.prose)), trace.ranking.tier_array()
        passed_over = self.ranks < self.ranks[chosen].max()
        # Where the filters left too few candidates, the selector went on to later tiers.
        filtered = (tiers > 0) & ~passed_over
        cut = [pick.position for pick in length.picks if pick.cut]
        # The pipeline cuts a sentence by itself, not through its selector.
        selector = None if cut else trace.pipeline.selector
        tests = {
            "cut": np.isin(positions, cut),
            "chosen": np.isin(positions, chosen),
            "repeat": np.isin(self._wordings, self._wordings[chosen]),
            "debris": tiers >= DEBRIS,
            "dropped_block": filtered & self.in_dropped_block,
            "filtered": filtered,
            "too_long": limit.costs > limit.total,
            "no_room": passed_over & isinstance(selector, Top),
            "covered": passed_over & isinstance(selector, Coverage) & self._mostly_said(chosen),
            "adds_less": passed_over & isinstance(selector, Coverage),
            "passed_over": passed_over,
        }
        first = np.select(list(tests.values()), range(len(tests)), default=-1)
        found = {reason: (first == number).nonzero()[0] for number, reason in enumerate(tests)}
        return {reason: sentences for reason, sentences in found.items() if len(sentences)}

    def new_terms(self, chosen: Sequence[int]) -> list[int]:
        """For each chosen sentence, how many of its content terms no sentence chosen before it has."""
        counts: list[int] = np.bincount(self._first_turns(chosen), minlength=len(chosen)).tolist()
        return counts[: len(chosen)]

    def _first_turns(self, chosen: Sequence[int]) -> Ints:
        """For each term, the turn at which the summary gained it; `len(chosen)` if it never did."""
        prose = self.trace.prose
        term, sentence, _ = prose.terms.postings
        turns = np.full(len(prose), len(chosen))
        turns[list(chosen)] = np.arange(len(chosen))
        first = np.full(len(prose.terms), len(chosen))
        np.minimum.at(first, term, turns[sentence])
        return first

    def _mostly_said(self, chosen: Sequence[int]) -> Bools:
        count = len(self.trace.prose)
        term, sentence, _ = self.trace.prose.terms.postings
        said = np.bincount(sentence, self._first_turns(chosen)[term] < len(chosen), count)
        return 2 * said > np.bincount(sentence, minlength=count)
