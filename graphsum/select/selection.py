"""The rules that hold for every selector: stay within the limit, and never say a sentence twice."""

from collections.abc import Callable, Sequence
from typing import Protocol

from graphsum.graph import Graph
from graphsum.rank import Ranking
from graphsum.text import Document

from .budget import Limit


class Choice(list[int]):
    """The sentences of a summary in the order they were chosen, and the selector's reasons for leaving others."""

    def __init__(self, chosen: Sequence[int] = ()) -> None:
        super().__init__(chosen)
        self.refusals: dict[int, str] = {}
        """For the sentences that came up and were turned down."""
        self.reason_for: Callable[[], Sequence[str]] | None = None
        """For every sentence, the reason that holds if it ranks above a chosen one and never came up."""
        self.graph: Graph | None = None
        """The graph that decided, if the selector read one."""
        self.titles: list[tuple[int, int, str]] = []
        """Of an overview, in order: the first sentence under each, its level, and its text."""


class Selection:
    """A summary being filled."""

    def __init__(self, document: Document, limit: Limit) -> None:
        self.chosen = Choice()
        self.room = limit.total
        self._document = document
        self._costs = limit.costs
        self._said: set[str] = set()

    def offer(self, *indices: int) -> bool:
        """Take the sentences together, unless they do not fit or one repeats a chosen one."""
        cost = sum(int(self._costs[index]) for index in indices)
        if cost > self.room:
            return False
        wordings = {wording_of(self._document, index) for index in indices}
        if len(wordings - self._said) < len(indices):
            self.chosen.refusals[indices[0]] = "repeat"
            return False
        self._said |= wordings
        # Context comes first, so that what is dropped from the end leaves no sentence without it.
        self.chosen += reversed(indices)
        self.room -= cost
        return True


def wording_of(document: Document, index: int) -> str:
    """What two sentences share if they are the same but for letter case and spacing."""
    return "".join(document.text[document.starts.item(index) : document.ends.item(index)].casefold().split())


class Selector(Protocol):
    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        """The sentences in the order they were chosen, none if nothing fits. A `Choice` adds the reasons."""
