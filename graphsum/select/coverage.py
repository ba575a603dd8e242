"""Greedy coverage of the nodes that a summary is expected to mention."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from graphsum.errors import require
from graphsum.graph import Ties, with_ties
from graphsum.rank import DEBRIS, Ranking, relative
from graphsum.text import Analysed, Bools, Document, Floats, Ints

from .budget import Limit
from .critic import UNFIT, Critic
from .gains import Gains
from .selection import Selection
from .top import Top

# A long summary takes several sentences in a round, so that the time stays linear in its length.
_ROUNDS = 64
_POOL = 16
_CONTENDERS = 4000
_FIT_ENOUGH = 0.9


@dataclass(frozen=True)
class Coverage:
    """Push the scores along the graph's edges, and take the sentences that cover the most expected nodes.

    A node expected `e` times and covered `h` times gains `(e / (1 + e)) ** (h + 1)`. A sentence is worth
    `gain * score ** focus / (words + overhead)`, less if it reads badly; near repeats and boilerplate are left out.
    """

    focus: float = 0.15
    """How much a sentence's own score counts, beside the nodes that it covers."""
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
        document = Analysed.of(document)
        graph, lengths, costs = with_ties(ranking.graph, document), document.word_counts, limit.costs
        weights = relative(ranking.scores) + 1e-9
        size = min(limit.total * len(costs) / int(costs.sum()), len(costs))
        summary_words = size * int(lengths.sum()) / len(lengths)
        gains = Gains(graph.ties, weights * (self.expected * summary_words / (weights @ lengths)))
        filling = _Filling(self, Selection(document, limit), Critic(document), gains, limit, size)
        for merit in _by_tier(weights**self.focus / (lengths + self.overhead), ranking.tiers):
            filling.fill(merit)
        chosen = filling.selection.chosen
        if filling.selection.room and (limit.unit == "sentences" or not chosen):
            Top().fill(filling.selection, ranking, limit)
        chosen.graph, chosen.reason_for = graph, partial(_reasons, graph.ties, list(chosen))
        return chosen


def _reasons(ties: Ties, chosen: list[int]) -> list[str]:
    """A sentence is covered if the summary has over half of its topical nodes."""
    sentence, node = ties.rows.row, ties.rows.column
    said = np.bincount(sentence, np.isin(node, node[np.isin(sentence, chosen)]), ties.sentence_count)
    is_covered = 2 * said > np.bincount(sentence, minlength=ties.sentence_count)
    return ["covered" if covered else "adds_less" for covered in is_covered]


@dataclass
class _Filling:
    """One run of the greedy search, for a summary of about `size` sentences."""

    settings: Coverage
    selection: Selection
    critic: Critic
    gains: Gains
    limit: Limit
    size: float
    last_value: float = 0.0

    def fill(self, merit: Floats) -> None:
        """Take from the sentences that have `merit`, in rounds, until nothing good fits."""
        selection, costs = self.selection, self.limit.costs
        if len(costs) > (contenders := _CONTENDERS + _POOL * int(self.size)):
            self.gains.narrow(merit * (costs <= selection.room), contenders)
        # Room for less than an average sentence invites scraps, unless nearly everything is wanted anyway.
        scrap_room = self.limit.total / self.size if self.size < len(costs) / 2 else 0
        per_round = 1 + int(self.size) // _ROUNDS
        self.last_value, pool = 0.0, _POOL * per_round
        while selection.room and (queue := _best(self.gains, merit, costs <= selection.room, pool)):
            is_last_of_room = selection.room < scrap_room and bool(selection.chosen)
            taken = list(islice(self._taken(queue, merit, is_last_of_room), per_round))
            if not selection.room or (is_last_of_room and not taken):
                break
            if not queue and len(taken) < per_round:
                pool *= 2  # a text full of repeats must not cost a round for each few of them
            self.gains.cover(taken)

    def _taken(self, queue: list[tuple[float, int]], merit: Floats, is_last_of_room: bool) -> Iterator[int]:
        for index, value, fitness in _by_true_worth(queue, self.critic):
            merit[index] = 0
            if is_last_of_room and value < self.settings.padding * self.last_value:
                return
            if objection := self._objection(index, fitness, is_last_of_room):
                self.selection.chosen.refusals[index] = objection
            elif self.selection.offer(index):
                self.critic.accept(index)
                merit[max(index - 1, 0) : index + 2] *= 1 + self.settings.cohesion
                self.last_value = value
                yield index

    def _objection(self, index: int, fitness: float, is_last_of_room: bool) -> str | None:
        if fitness == UNFIT:
            return "notice"
        if is_last_of_room and fitness < _FIT_ENOUGH:
            return "reads_badly"
        return "near_repeat" if self.critic.is_repeat(index) else None


def _by_tier(merit: Floats, tiers: Ints | None) -> list[Floats]:
    """The merit of the candidates, and then that of the sentences that were filtered out."""
    if tiers is None:
        return [merit]
    return [merit * among for among in (tiers == 0, (tiers > 0) & (tiers < DEBRIS)) if among.any()]


def _best(gains: Gains, merit: Floats, fits: Bools, size: int) -> list[tuple[float, int]]:
    """A pool of the sentences that are worth most, as a heap of `(-value, index)`."""
    left = (merit * fits).nonzero()[0]
    if not len(left):
        return []
    # In single precision, sums that differ only by rounding tie, and the earlier sentence wins.
    values = ((-1e-6 - gains.by_sentence()) * merit).astype(np.float32)[left]
    if len(values) > _POOL * size // 2:
        near_top = (values <= np.partition(values, size)[size]).nonzero()[0]
        values, left = values[near_top], left[near_top]
    pool = values.argsort(kind="stable")[:size]
    return list(zip(values[pool].tolist(), left[pool].tolist(), strict=True))


def _by_true_worth(queue: list[tuple[float, int]], critic: Critic) -> Iterator[tuple[int, float, float]]:
    """Each index with its value and fitness. A sentence that reads badly goes back in the queue, at its true worth."""
    values: dict[int, float] = {}
    while queue:
        queued, index = heapq.heappop(queue)
        fitness = critic.fitness(index)
        value = values.setdefault(index, -queued) * fitness
        if fitness > UNFIT and value < -queued:
            heapq.heappush(queue, (-value, index))
        else:
            yield index, value, fitness
