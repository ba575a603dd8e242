"""Why each sentence of the prose is in a summary, or is not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graphsum.graph import Matrix, SparseVectors, as_matrix, dense, with_ties
from graphsum.method.summary import Trace
from graphsum.rank import DEBRIS
from graphsum.runtime.chunks import chunked
from graphsum.select.selection import wording_of
from graphsum.text import Bools, Ints

from .lengths import Length

OUTRANKED = "outranked"
"""The reason of every sentence that has no other: all the chosen ones rank higher."""
_ECHOES_AT_ONCE = 1000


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
        # What the selector says of the sentences that it turned down, and of the others that it passed over.
        choice = length.choice
        said = np.where(passed_over, choice.reason_for() if choice.reason_for else "passed_over", "").astype(object)
        said[list(choice.refusals)] = list(choice.refusals.values())
        said[(said == "no_room") & ~passed_over] = ""
        tests = {
            "cut": np.isin(positions, cut),
            "chosen": np.isin(positions, chosen),
            "repeat": np.isin(self._wordings, self._wordings[chosen]),
            "debris": tiers >= DEBRIS,
            "dropped_block": filtered & self.in_dropped_block,
            "filtered": filtered,
            "too_long": limit.costs > limit.total,
        }
        tests |= {reason: said == reason for reason in dict.fromkeys(said) if reason and reason not in tests}
        first = np.select(list(tests.values()), range(len(tests)), default=-1)
        found = {reason: (first == number).nonzero()[0] for number, reason in enumerate(tests)}
        return {reason: sentences for reason, sentences in found.items() if len(sentences)}

    def echoes(self, reasons: Mapping[str, Ints], chosen: Sequence[int]) -> dict[int, int]:
        """For each sentence that was left because the summary has its content, the chosen one that has most of it."""
        by_wording = {self._wordings[at]: at for at in chosen}
        found = {at: by_wording[self._wordings[at]] for at in reasons.get("repeat", ())}
        alike = [at for reason in ("near_repeat", "covered") for at in reasons.get(reason, ())]
        for some in chunked(alike, _ECHOES_AT_ONCE):
            shared = dense(self._presence[some] @ self._presence[list(chosen)].T)
            found |= {at: chosen[best] for at, best in zip(some, shared.argmax(axis=1), strict=True)}
        return found

    @cached_property
    def _presence(self) -> Matrix:
        return as_matrix(replace(self._rows, value=np.ones(len(self._rows.value), dtype=np.float32)))

    def new_terms(self, chosen: Sequence[int]) -> list[int]:
        """For each chosen sentence, how many of its topical nodes no sentence chosen before it has."""
        turns = np.full(len(self.trace.prose), len(chosen))
        turns[list(chosen)] = np.arange(len(chosen))
        first = np.full(self._rows.shape[1], len(chosen))
        np.minimum.at(first, self._rows.column, turns[self._rows.row])
        return list(map(int, np.bincount(first, minlength=len(chosen))[: len(chosen)]))

    @cached_property
    def _rows(self) -> SparseVectors:
        return with_ties(self.trace.graph, self.trace.prose).ties.rows
