"""Greedy coverage of the terms that a summary is expected to contain."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.rank import DEBRIS, Ranking, relative
from graphsum.text import Bools, Document, Floats, Ints, sums_by

from .budget import Limit
from .readability import UNFIT, Reader
from .selection import Selection
from .top import Top

# How a term's expected count departs from its weighted count: pairs are kept less often than words, unless they
# recur, and a term found from the first sentence to the last is the subject.
_PAIR, _RECURRING_PAIR, _SPAN = -0.45, 0.15, 0.45
# What a covered term is worth, by the flags of its key: a word, a stop word, a pair, a pair of stop words.
_WORTH = np.array([1.0, 1.0, 2.0, 0.7])
# A long summary takes several sentences in a round, so that the time stays linear in its length.
_ROUNDS = 64
_POOL = 16
_CONTENDERS = 4000
_FIT_ENOUGH = 0.9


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
    cohesion: float = 0.07
    """A sentence next to a chosen one is worth this share more, since the two read as one passage."""
    padding: float = 0.6
    """The last of the room stays empty rather than take a sentence worth less than this share of the one before."""

    def __post_init__(self) -> None:
        require(0 <= self.focus <= 10, "focus must be from 0 to 10")
        require(0 <= self.cohesion <= 10, "cohesion must be from 0 to 10")
        require(self.overhead >= 0 and self.expected > 0, "overhead must be 0 or more, and expected positive")

    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        lengths, costs = document.word_counts, limit.costs
        weights = relative(ranking.scores) + 1e-9
        size = min(limit.total * len(costs) / int(costs.sum()), len(costs))
        summary_words = size * int(lengths.sum()) / len(lengths)
        gains = _Gains(document, weights * (self.expected * summary_words / (weights @ lengths)))
        merit = weights**self.focus / (lengths + self.overhead)
        selection, reader = Selection(document, limit), Reader(document)
        # Room for less than an average sentence invites scraps, unless nearly everything is wanted anyway.
        scrap_room = limit.total / size if size < len(costs) / 2 else 0
        per_round = 1 + int(size) // _ROUNDS
        for tier_merit in _by_tier(merit, ranking.tiers):
            if len(costs) > (contenders := _CONTENDERS + _POOL * int(size)):
                gains.narrow(tier_merit * (costs <= selection.room), contenders)
            last_value, pool = 0.0, _POOL * per_round
            while selection.room and (queue := _best(gains, tier_merit, costs <= selection.room, pool)):
                is_last_of_room = selection.room < scrap_room and bool(selection.chosen)
                taken = []
                for index, value, fitness in _by_true_worth(queue, reader):
                    tier_merit[index] = 0
                    if is_last_of_room and value < self.padding * last_value:
                        break
                    if fitness == UNFIT or (is_last_of_room and fitness < _FIT_ENOUGH) or reader.is_repeat(index):
                        continue
                    if selection.offer(index):
                        reader.accept(index)
                        taken.append(index)
                        tier_merit[max(index - 1, 0) : index + 2] *= 1 + self.cohesion
                        last_value = value
                        if len(taken) == per_round:
                            break
                else:
                    pool *= 2  # a text full of repeats must not cost a round for each few of them
                if not selection.room or (is_last_of_room and not taken):
                    break
                gains.cover(taken)
        if selection.room and (limit.unit == "sentences" or not selection.chosen):
            Top().fill(selection, ranking, limit)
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
        # Most terms are in one sentence alone, so their gain never changes.
        is_shared = (terms.spread > 1)[term]
        self._fixed = sums_by(sentence, self._gain[term] * np.sqrt(count) * ~is_shared, self._size)
        self._terms, self._is_shared = terms, is_shared
        self._follow(is_shared)

    def _follow(self, is_followed: Bools) -> None:
        edges, terms = is_followed.nonzero()[0], self._terms
        self._term, self._sentence, self._count = terms.term[edges], terms.sentence[edges], terms.count[edges]
        self._repeats = np.sqrt(self._count)

    def narrow(self, merit: Floats, contenders: int) -> None:
        """From now on count shared terms only for the best sentences. Gains only fall, so others seldom catch up."""
        if len(self._term) < np.count_nonzero(self._is_shared):
            self._follow(self._is_shared)
        is_contender = np.zeros(self._size, dtype=np.bool_)
        is_contender[(-self.by_sentence() * merit).argsort(kind="stable")[:contenders]] = True
        self._follow(self._is_shared & is_contender[self._terms.sentence])

    def by_sentence(self) -> Floats:
        by_edge = self._gain[self._term]
        by_edge *= self._repeats
        return self._fixed + sums_by(self._sentence, by_edge, self._size)

    def cover(self, indices: list[int]) -> None:
        is_taken = np.zeros(self._size, dtype=np.bool_)
        is_taken[indices] = True
        edges = is_taken[self._sentence].nonzero()[0]
        term = self._term[edges]
        np.multiply.at(self._gain, term, self._again[term] ** self._count[edges])


def _best(gains: _Gains, merit: Floats, fits: Bools, size: int) -> list[tuple[float, int]]:
    """A pool of the sentences that are worth most, as a heap of `(-value, index)`."""
    left = (merit * fits).nonzero()[0]
    if not len(left):
        return []
    # In single precision, sums that differ only by rounding tie, and the earlier sentence wins.
    values = ((-1e-6 - gains.by_sentence()) * merit).astype(np.float32)[left]
    if len(values) > _POOL * size:
        near_top = (values <= np.partition(values, size)[size]).nonzero()[0]
        values, left = values[near_top], left[near_top]
    pool = values.argsort(kind="stable")[:size]
    return list(zip(values[pool].tolist(), left[pool].tolist(), strict=True))


def _by_true_worth(queue: list[tuple[float, int]], reader: Reader) -> Iterator[tuple[int, float, float]]:
    """Each index with its value and fitness. A sentence that reads badly goes back in the queue, at its true worth."""
    values: dict[int, float] = {}
    while queue:
        queued, index = heapq.heappop(queue)
        fitness = reader.fitness(index)
        value = values.setdefault(index, -queued) * fitness
        if fitness > UNFIT and value < -queued:
            heapq.heappush(queue, (-value, index))
        else:
            yield index, value, fitness
