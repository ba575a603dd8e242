"""What a question needs: the most relevant sentences that fit, each with its context."""

import numpy as np

from graphsum.rank import DEBRIS, Ranking
from graphsum.text import Analysed

from .budget import Limit
from .critic import UNFIT, Critic
from .selection import Choice, Selection

_BREVITY = 0.1
# With this share of the best one's value, an answer without its context is better than none.
_LIKELY = 0.5
_MOST_SKIPS = 20


def answers(document: Analysed, ranking: Ranking, limit: Limit) -> Choice:
    selection, critic, tiers = Selection(document, limit), Critic(document), ranking.tier_array()
    # In single precision, scores that differ only by rounding tie, and the earlier sentence wins.
    values = (ranking.scores / limit.costs**_BREVITY).astype(np.float32)
    order = np.lexsort((-values, tiers))[: max(np.count_nonzero(tiers < DEBRIS), 1)].tolist()
    refusals, skips = selection.chosen.refusals, 0
    for index in order:
        if not selection.room or skips > _MOST_SKIPS:
            break
        if critic.has_accepted(index):
            continue
        fitness, group = critic.judge(index, whole=True)
        if limit.costs[group].sum() > selection.room and values[index] >= _LIKELY * values[order[0]]:
            group = [index]
        if fitness == UNFIT or critic.is_repeat(index):
            refusals[index] = "near_repeat" if fitness else "notice"
        elif selection.offer(*group):
            critic.accept(group)
        else:
            skips += bool(selection.chosen) and index not in refusals
            refusals.setdefault(index, "needs_context" if limit.costs[index] <= selection.room else "no_room")
    return selection.chosen
