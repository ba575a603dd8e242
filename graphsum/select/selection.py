"""The rules that hold for every selector: stay within the limit, and never say a sentence twice."""

from typing import Protocol

from graphsum.rank import Ranking
from graphsum.text import Document

from .budget import Limit


class Selection:
    """A summary being filled."""

    def __init__(self, document: Document, limit: Limit) -> None:
        self.chosen: list[int] = []
        self.room = limit.total
        self._document = document
        self._costs = limit.costs
        self._said: set[str] = set()

    def offer(self, index: int) -> bool:
        """Take the sentence, unless it does not fit or repeats a chosen one."""
        cost = int(self._costs[index])
        if cost > self.room:
            return False
        wording = wording_of(self._document, index)
        if wording in self._said:
            return False
        self._said.add(wording)
        self.chosen.append(index)
        self.room -= cost
        return True


def wording_of(document: Document, index: int) -> str:
    """What two sentences share if they are the same but for letter case and spacing."""
    return "".join(document.text[document.starts[index] : document.ends[index]].casefold().split())


class Selector(Protocol):
    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        """The sentences of the summary, in the order they were chosen; none if nothing fits."""
