"""The greedy search behind `Coverage`: the sentence that is worth most, with its context, again and again."""

import heapq
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from graphsum.text import Analysed, Bools, Floats, Ints

from .budget import Limit
from .critic import LAST_RESORT, UNFIT, Critic
from .gains import Gains
from .selection import Selection

# A long summary takes several sentences in a round, so that the time stays linear in its length.
_ROUNDS, _MOST_ROUNDS = 12, 64
_POOL = 16
_CONTENDERS = 4000
_FIT_ENOUGH = 0.9
# Room for less than this share of a mean sentence is of no use, and the pick that leaves it pays for it.
_USELESS_ROOM, _TIGHT = 0.8, 2.5
# For a sentence that would open the summary and does not name the subject.
_NO_SUBJECT = 0.6


class Filling:
    """A sentence is worth its gain times its `merit`, which is already divided by its `effort` to read."""

    def __init__(
        self,
        document: Analysed,
        limit: Limit,
        gains: Gains,
        merit: Floats,
        efforts: Floats,
        cohesion: float,
        padding: float,
    ) -> None:
        self.selection, self.merit = Selection(document, limit), merit
        self._critic, self._gains, self._costs, self._efforts = Critic(document), gains, limit.costs, efforts
        self._cohesion, self._padding = cohesion, padding
        self._enough, self._best_value, self._half = 0.0, 0.0, limit.total / 2
        self._mean_cost = int(limit.costs.sum()) / len(merit)
        self._size = min(limit.total / self._mean_cost, len(merit))
        self._is_tight = self._size < _TIGHT and limit.unit != "sentences"
        # Only where nearly everything is wanted may a scrap, or a sentence without its context, be taken.
        self._is_choosy = self._size < len(merit) / 2
        self._factors = np.ones(len(merit))
        """What reading a sentence has shown of its worth, and 0 once it is settled."""
        self._waiting: dict[int, list[int]] = {}
        """The sentences whose factor holds until this one, their context, is chosen."""
        self._last_value, self._pool = 0.0, _POOL
        self._opening, self._allowed = len(merit), np.ones(len(merit), dtype=np.bool_)
        self._names_subject = np.where(gains.names_subject(), 1, _NO_SUBJECT) if self._size > 1.5 else None

    def fill(self, allowed: Bools, enough: float = 0.0) -> None:
        """Take from the `allowed` sentences, in rounds, until nothing good fits."""
        selection, count = self.selection, len(self.merit)
        self.allow(allowed)
        if count > (contenders := _CONTENDERS + _POOL * int(self._size)):
            self._gains.narrow(self.merit * self._allowed * (self._costs <= selection.room), contenders)
        self._last_value, self._enough = 0.0, enough
        while selection.room and self.take(slice(0, count), selection.room, self._size):
            pass

    def open_with(self, lead: Callable[[], Bools]) -> None:
        """Take the best sentence of the `lead` that names the subject, if there is room for more than it."""
        if self._names_subject is not None:
            self.allow(lead() & (self._names_subject == 1))
            if len(candidates := self._allowed.nonzero()[0]):
                self.take(slice(0, int(candidates[-1]) + 1), self.selection.room, 1)

    def allow(self, allowed: Bools) -> None:
        """Others can still come as context."""
        self._allowed = allowed

    def take(self, among: slice, room: int, size: float) -> bool:
        """One round toward about `size` sentences `among` some, each within `room`. False once nothing good fits."""
        most = 1 + int(min(size / _ROUNDS, 1 + size / _MOST_ROUNDS, max(room / self._mean_cost / 2 - 1, 0)))
        worths = (self._gains.by_sentence(among) + 1e-6) * self.merit[among]
        values = worths * self._factors[among] * (self._allowed[among] & (self._costs[among] <= room))
        is_last_of_room = self._is_choosy and room < self._mean_cost and bool(self.selection.chosen)
        if among.start < self._opening and self._names_subject is not None:
            values[: self._opening - among.start] *= self._names_subject[among.start : min(self._opening, among.stop)]
        if self._is_tight and self._is_choosy and not self.selection.chosen:
            values *= self._thrift(room - self._costs[among], self._efforts[among])
        queue, floor = _best(values, among.start, self._pool * most)
        floor = max(floor, self._least_value(is_last_of_room))
        ranked = self._by_true_worth(queue, floor, worths, among)
        taken = list(islice(self._taken(ranked, room, is_last_of_room), most))
        if self.selection.room:
            self._gains.cover([index for group in taken for index in group])
        if len(taken) == most:
            return True
        # A text full of repeats must not cost a round for each few of them.
        self._pool *= 2 if floor else 1
        return bool(taken) or floor > self._least_value(is_last_of_room)

    def _least_value(self, is_last_of_room: bool) -> float:
        may_end = self._is_choosy and self.selection.room <= self._half
        return max(self._padding * self._last_value * is_last_of_room, self._enough * self._best_value * may_end)

    def _thrift(self, left: Ints, efforts: Floats) -> Floats:
        """So that a tight budget takes the one long sentence that fills it before a short one that spoils it."""
        wasted = left * (left < _USELESS_ROOM * self._mean_cost) * (left > 0)
        shares: Floats = efforts / (efforts + wasted)
        return shares

    def _by_true_worth(
        self, queue: list[tuple[float, int]], floor: float, worths: Floats, among: slice
    ) -> Iterator[tuple[list[int], float, float]]:
        """Each group with its value and fitness. One that is worth less than it seemed goes back in the queue."""
        while queue and -queue[0][0] >= floor:
            value, index = heapq.heappop(queue)
            if not (known := self._factors.item(index)) or self._costs.item(index) > self.selection.room:
                continue
            fitness, group = self._critic.judge(index)
            factor = fitness
            if len(group) > 1:
                members = np.array([member for member in group if among.start <= member < among.stop])
                joint = worths[members - among.start] @ self._efforts[members] / self._efforts[group].sum()
                factor *= min(joint / worths[index - among.start], 1)
            if fitness == UNFIT or factor >= known:
                yield group, -value, fitness
                continue
            self._factors[index] = factor
            heapq.heappush(queue, (value * factor / known, index))
            for member in group[1:]:
                self._waiting.setdefault(member, []).append(index)

    def _taken(
        self, ranked: Iterator[tuple[list[int], float, float]], room: int, is_last_of_room: bool
    ) -> Iterator[list[int]]:
        for group, value, fitness in ranked:
            index = group[0]
            self._factors[index] = 0
            if objection := self._objection(group, fitness, room, is_last_of_room):
                self.selection.chosen.refusals[index] = objection
            elif self.selection.offer(*group):
                self._critic.accept(group)
                self._last_value, self._best_value = value, max(value, self._best_value)
                for member in group:
                    self._settle(member)
                yield group

    def _settle(self, chosen: int) -> None:
        self._factors[chosen], self._opening = 0, min(chosen, self._opening)
        for index in self._waiting.pop(chosen, ()):
            self._factors[index] = self._factors[index] > 0
        self.merit[max(chosen - 1, 0) : chosen + 2] *= 1 + self._cohesion

    def _objection(self, group: list[int], fitness: float, room: int, is_last_of_room: bool) -> str | None:
        if fitness == UNFIT:
            return "notice"
        if len(group) > 1 and self._costs[group].sum() > room:
            return "needs_context"
        if (is_last_of_room and fitness < _FIT_ENOUGH) or (fitness <= LAST_RESORT and self._is_choosy):
            return "reads_badly"
        return "near_repeat" if self._critic.is_repeat(group[0]) else None


def _best(values: Floats, first: int, size: int) -> tuple[list[tuple[float, int]], float]:
    """A pool of the sentences that are worth most, as a heap of `(-value, index)`, and the best value outside it."""
    left = values.nonzero()[0]
    # In single precision, sums that differ only by rounding tie, and the earlier sentence wins.
    values = -values.astype(np.float32)[left]
    if len(values) > _POOL * size // 2:
        near_top = (values <= np.partition(values, size)[size]).nonzero()[0]
        values, left = values[near_top], left[near_top]
    pool = values.argsort(kind="stable")[: size + 1]
    queue = list(zip(values[pool].tolist(), (left[pool] + first).tolist(), strict=True))
    return queue, -queue.pop()[0] if len(queue) > size else 0.0
