"""The best-ranked sentences that fit."""

from dataclasses import dataclass

from graphsum.rank import DEBRIS, Ranking
from graphsum.text import Document

from .budget import Limit
from .selection import Selection

# Far down the ranking, only scraps are short enough for the last of the room.
_MOST_SKIPS = 10


@dataclass(frozen=True)
class Top:
    skip: bool = True
    """Whether to pass over a sentence that does not fit, or stop at it."""

    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        return self.fill(Selection(document, limit), ranking, limit)

    def fill(self, selection: Selection, ranking: Ranking, limit: Limit) -> list[int]:
        """Add to what `selection` holds already."""
        order = ranking.order()
        if limit.unit != "sentences":
            order = order[ranking.tier_array()[order] < DEBRIS]
        skips = 0
        for index, cost in zip(order.tolist(), limit.costs[order].tolist(), strict=True):
            if cost <= selection.room:
                selection.offer(index)
                continue
            selection.chosen.refusals.setdefault(index, "no_room")
            skips += bool(selection.chosen)
            if not self.skip or skips > _MOST_SKIPS:
                break
        return selection.chosen
