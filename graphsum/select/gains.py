"""What each sentence would add to a summary, by the nodes that it is tied to."""

import math

import numpy as np

from graphsum.graph import LIFT, PHRASE, TOPICAL, WORTH, Ties
from graphsum.text import Bools, Floats, Ints, sums_by

# How a node's expected count departs from its weighted count: phrases are kept less often than words, unless they
# recur, and a node found from the first sentence to the last is the subject.
_PHRASE, _RECURRING_PHRASE, _SPAN = -0.45, 0.15, 0.45
# What several sources say is what they are about.
_AGREEMENT, _TYPICAL_SOURCES = 0.5, 4
_SUBJECT_NODES = 5


class Gains:
    def __init__(self, ties: Ties, expected_per_tie: Floats, sources: Ints | None = None) -> None:
        node, sentence, weight, spread = ties.node, ties.sentence, ties.weight, ties.spread
        self._ties, self._size = ties, ties.sentence_count
        # Most nodes are tied to one sentence alone. They have no span, and their gain never changes.
        is_shared = spread > 1
        shared = is_shared.nonzero()[0]
        factors = ties.attributes[LIFT] if LIFT in ties.attributes else _usual_lift(ties, shared)
        if sources is not None:
            is_first = (np.diff(node, prepend=-1) != 0) | (np.diff(sources.take(sentence), prepend=-1) != 0)
            factors = factors * (np.bincount(node, is_first, len(spread)) / _TYPICAL_SOURCES) ** _AGREEMENT
        expected = np.bincount(node, expected_per_tie.take(sentence) * weight, len(spread)) * factors
        self._again = expected / (1 + expected)
        self._gain = self._again * ties.attributes[WORTH]
        self._shared, self._is_shared = shared, is_shared.take(node)
        self._fixed = sums_by(sentence, (self._gain * ~is_shared).take(node) * np.sqrt(weight), self._size)
        self._follow(self._is_shared)

    def _follow(self, is_followed: Bools) -> None:
        """Put these ties in the order of their sentences, so that each sentence's are one slice."""
        followed, ties = is_followed.nonzero()[0], self._ties
        sentence = ties.sentence.take(followed)
        # On so narrow a type, a stable sort is a radix sort.
        followed = followed[sentence.astype(np.min_scalar_type(self._size)).argsort(kind="stable")]
        self._node, self._weight = ties.node.take(followed), ties.weight.take(followed)
        self._repeats, counts = np.sqrt(self._weight), np.bincount(sentence, minlength=self._size)
        self._bounds = np.zeros(self._size + 1, dtype=np.int64)
        counts.cumsum(out=self._bounds[1:])
        self._is_tied = counts > 0

    def names_subject(self) -> Bools:
        """Which sentences are tied to one of the few topical nodes that are most expected."""
        ties = self._ties
        recurring = self._shared[ties.attributes[TOPICAL].take(self._shared)]
        if not len(recurring):
            return np.ones(self._size, dtype=np.bool_)
        expected = self._again.take(recurring)
        is_subject = np.zeros(ties.node_count, dtype=np.bool_)
        is_subject[recurring] = expected >= np.sort(expected)[-_SUBJECT_NODES:][0]
        return np.bincount(ties.sentence[is_subject.take(ties.node)], minlength=self._size) > 0

    def narrow(self, merit: Floats, contenders: int) -> None:
        """From now on count shared nodes only for the best sentences. Gains only fall, so others seldom catch up."""
        if len(self._node) < np.count_nonzero(self._is_shared):
            self._follow(self._is_shared)
        is_contender = np.zeros(self._size, dtype=np.bool_)
        is_contender[(-self.by_sentence(slice(0, self._size)) * merit).argsort(kind="stable")[:contenders]] = True
        self._follow(self._is_shared & is_contender[self._ties.sentence])

    def by_sentence(self, among: slice) -> Floats:
        first, stop = self._bounds[among.start], self._bounds[among.stop]
        # One more entry, since `reduceat` must find one at the start of a last, empty slice.
        by_tie = np.zeros(stop - first + 1)
        np.multiply(self._gain.take(self._node[first:stop]), self._repeats[first:stop], out=by_tie[:-1])
        gains: Floats = np.add.reduceat(by_tie, self._bounds[among] - first) * self._is_tied[among]
        return gains + self._fixed[among]

    def cover(self, indices: list[int]) -> None:
        for index in indices:
            own = slice(self._bounds[index], self._bounds[index + 1])
            nodes = self._node[own]
            self._gain[nodes] *= self._again.take(nodes) ** self._weight[own]


def _usual_lift(ties: Ties, shared: Ints) -> Floats:
    sizes, ends = ties.spread.take(shared), ties.spread.cumsum().take(shared)
    span, is_phrase = ties.sentence.take(ends - 1) - ties.sentence.take(ends - sizes), ties.attributes[PHRASE]
    factors: Floats = np.where(is_phrase, math.exp(_PHRASE), 1.0)
    factors[shared] *= np.exp(
        is_phrase.take(shared) * _RECURRING_PHRASE * np.log(sizes) + span * (_SPAN / ties.sentence_count)
    )
    return factors
