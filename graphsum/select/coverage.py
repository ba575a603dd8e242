"""Greedy coverage of the terms that a summary is expected to contain."""

import heapq
from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.rank import DEBRIS, Ranking, relative
from graphsum.text import Document, Floats, Ints

from .budget import Limit
from .readability import UNFIT, Reader
from .selection import Selection
from .top import Top

# How a term's expected count departs from its weighted count: pairs are kept less often than words, unless they
# recur, and a term found from the first sentence to the last is the subject.
_PAIR, _RECURRING_PAIR, _SPAN = -0.45, 0.15, 0.45
# What a covered term is worth, by the flags of its key: a word, a stop word, a pair, a pair of stop words.
_WORTH = np.array([1.0, 0.7, 1.5, 1.5])
# A long summary takes several sentences in a round, so that the time stays linear in its length.
_ROUNDS = 64
_POOL = 24
# The last of the room stays empty rather than take a sentence that is worth less than this share of the one before.
_PADDING = 0.6


@dataclass(frozen=True)
class Coverage:
    """Push the scores along the word-sentence edges, and take the sentences that cover the most expected terms.

    A term expected `e` times and covered `h` times gains `(e / (1 + e)) ** (h + 1)`. A sentence is worth
    `gain * score ** focus / (words + overhead)`, less if it reads badly; near repeats and boilerplate are left out.
    """

    focus: float = 0.15
    """How much a sentence's own score counts, beside the terms that it covers."""
    overhead: float = 4.0
    """Words added to each sentence's length. More favours longer sentences."""
    expected: float = 0.7
    """The expected counts add up to this share of the budget."""

    def __post_init__(self) -> None:
        require(0 <= self.focus <= 10, "focus must be from 0 to 10")
        require(self.overhead >= 0 and self.expected > 0, "overhead must be 0 or more, and expected positive")

    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        lengths, costs = document.word_counts, limit.costs
        weights = relative(ranking.scores) + 1e-9
        size = min(limit.total * len(costs) / int(costs.sum()), len(costs))
        summary_words = size * int(lengths.sum()) / len(lengths)
        gains = _Gains(document, weights * (self.expected * summary_words / (weights @ lengths)))
        merit = weights**self.focus / (lengths + self.overhead)
        selection, reader = Selection(document, limit), Reader(document)
        per_round = 1 + int(size) // _ROUNDS
        for tier_merit in _by_tier(merit, ranking.tiers):
            _fill(selection, reader, gains, tier_merit, limit, per_round, len(costs) / size)
        if limit.unit == "sentences" or not selection.chosen:
            return Top().fill(selection, ranking, limit) if selection.room else selection.chosen
        return selection.chosen


def _by_tier(merit: Floats, tiers: Ints | None) -> list[Floats]:
    """The merit of the candidates, and then that of the sentences that were filtered out."""
    if tiers is None:
        return [merit]
    return [merit * among for among in (tiers == 0, (tiers > 0) & (tiers < DEBRIS)) if among.any()]


class _Gains:
    """What each sentence would add to the summary so far."""

    def __init__(self, document: Document, expected_per_occurrence: Floats) -> None:
        terms = document.terms
        self._size = len(document)
        term, sentence, count = terms.term, terms.sentence, terms.count
        span = sentence[terms.term_starts + terms.spread - 1] - sentence[terms.term_starts]
        bias = terms.is_pair * (_PAIR + _RECURRING_PAIR * np.log(terms.spread)) + span * (_SPAN / self._size)
        expected = np.bincount(term, expected_per_occurrence[sentence] * count, len(terms)) * np.exp(bias)
        self._again = expected / (1 + expected)
        self._gain = self._again * _WORTH[terms.keys & 3]
        self._term, self._sentence, self._count = term, sentence, count
        self._repeats = np.sqrt(count)

    def by_sentence(self) -> Floats:
        return np.bincount(self._sentence, self._gain[self._term] * self._repeats, self._size)

    def cover(self, indices: list[int]) -> None:
        is_taken = np.zeros(self._size, dtype=np.bool_)
        is_taken[indices] = True
        edges = is_taken[self._sentence].nonzero()[0]
        term = self._term[edges]
        np.multiply.at(self._gain, term, self._again[term] ** self._count[edges])


def _fill(
    selection: Selection,
    reader: Reader,
    gains: _Gains,
    merit: Floats,
    limit: Limit,
    per_round: int,
    compression: float,
) -> None:
    """Take sentences in rounds. One that is taken, unfit or too long loses its merit."""
    last_value = 0.0
    while True:
        merit[limit.costs > selection.room] = 0
        if not (left := np.count_nonzero(merit)):
            return
        values = ((gains.by_sentence() + 1e-6) * merit).astype(np.float32)
        pool = (-values).argsort(kind="stable")[: min(left, _POOL * per_round)]
        # A sentence is first queued at its best, then read, and then queued again at what it is really worth.
        queue = list(zip((-values[pool]).tolist(), pool.tolist(), strict=True))
        is_last_of_room = compression > 2 and limit.unit != "sentences" and selection.room < 0.1 * limit.total
        taken: list[int] = []
        while queue and len(taken) < per_round and selection.room:
            queued, index = heapq.heappop(queue)
            fitness = reader.fitness(index)
            value = float(values[index]) * fitness
            if fitness != UNFIT and value < -queued:
                heapq.heappush(queue, (-value, index))
                continue
            merit[index] = 0
            is_padding = is_last_of_room and (fitness < 1 or value < _PADDING * last_value)
            if fitness != UNFIT and not is_padding and selection.offer(index):
                reader.accept(index)
                taken.append(index)
                last_value = value
        if not selection.room or (is_last_of_room and not taken):
            return
        gains.cover(taken)
