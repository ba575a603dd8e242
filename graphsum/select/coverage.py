"""Greedy coverage of the nodes that a summary is expected to mention."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from graphsum.errors import require
from graphsum.graph import Ties, with_ties
from graphsum.rank import DEBRIS, Ranking, relative
from graphsum.rank.priors import talk
from graphsum.rank.query import is_steered
from graphsum.text import Analysed, Bools, Document, Ints, Role
from graphsum.text.roles import find_roles

from .answers import answers
from .budget import Limit
from .critic import UNFIT, Critic
from .filling import Filling
from .gains import Gains
from .selection import Choice
from .top import Top

_LEAD_WORDS, _LEAD_SCORE, _BRIEF, _BRIEF_WITH_TITLE = 80, 0.8, 0.45, 0.2
_TALK_FOCUS = 0.3
_ONLY_LENGTH, _ONLY_FITNESS, _ONLY_CANDIDATES = 0.4, 0.5, 200


@dataclass(frozen=True)
class Coverage:
    """Push the scores along the graph's edges, and take the sentences that cover the most expected nodes.

    A node expected `e` times and covered `h` times gains `(e / (1 + e)) ** (h + 1)`. A sentence is worth
    `gain * score ** focus / (words + overhead)`, less if it reads badly, and comes with the context that it needs.
    Near repeats and boilerplate are left out. For a question, the scores alone give the order.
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
    enough: float = 0.0
    """Once half the room is used, the summary ends at a sentence worth less than this share of the best."""

    def __post_init__(self) -> None:
        require(0 <= self.focus <= 10, "focus must be from 0 to 10")
        require(0 <= self.cohesion <= 10, "cohesion must be from 0 to 10")
        require(0 <= self.enough <= 1, "enough must be from 0 to 1")
        require(self.overhead >= 0 and self.expected > 0, "overhead must be 0 or more, and expected positive")

    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        document = Analysed.of(document)
        if is_steered(ranking):
            return answers(document, ranking, limit)
        if limit.unit == "sentences" and limit.total == 1:
            return _best_sentence(document, ranking)
        filling = self.begin(document, ranking, limit)
        filling.open_with(partial(_lead, document, ranking))
        for allowed in _by_tier(ranking.tier_array()):
            filling.fill(allowed, self.enough * (limit.unit != "sentences"))
        if filling.selection.room and (limit.unit == "sentences" or not filling.selection.chosen):
            Top().fill(filling.selection, ranking, limit)
        return explained(filling)

    def begin(self, document: Analysed, ranking: Ranking, limit: Limit) -> Filling:
        """An empty summary, ready to be filled."""
        graph, lengths, costs = with_ties(ranking.graph, document), document.word_counts, limit.costs
        weights = relative(ranking.scores) + 1e-9
        size = min(limit.total * len(costs) / int(costs.sum()), len(costs))
        summary_words = size * int(lengths.sum()) / len(lengths)
        sources = document.source_starts() if document.sources else None
        gains = Gains(graph.ties, weights * (self.expected * summary_words / (weights @ lengths)), sources)
        efforts = (costs if limit.unit == "words" else lengths) + self.overhead
        # In talk the commonest phrases are empty ones, so covering them counts for less.
        focus = self.focus + _TALK_FOCUS * document.once(talk)
        filling = Filling(document, limit, gains, weights**focus / efforts, efforts, self.cohesion, self.padding)
        filling.selection.chosen.graph = graph
        return filling


def _best_sentence(document: Analysed, ranking: Ranking) -> Choice:
    """One sentence covers nothing twice, so its score decides, with a little for its length and how it reads."""
    values = relative(ranking.scores) * document.word_counts**_ONLY_LENGTH
    critic, choice, best = Critic(document), Choice(), 0.0
    if ranking.tiers is not None:
        values = np.where(ranking.tiers == ranking.tiers.min(), values, 0)
    # In single precision, scores that differ only by rounding tie, and the earlier sentence wins.
    order = (-values).astype(np.float32).argsort(kind="stable")[:_ONLY_CANDIDATES].tolist()
    for index in order:
        if choice and values[index] <= best:
            break
        fitness, group = critic.judge(index)
        if objection := "notice" if fitness == UNFIT else "needs_context" if len(group) > 1 else None:
            choice.refusals[index] = objection
        elif (value := values[index] * fitness**_ONLY_FITNESS) > best or not choice:
            choice[:], best = [index], value
    choice[:] = choice or order[:1]
    return choice


def _lead(document: Analysed, ranking: Ranking) -> Bools:
    """The first sentences of an article or a talk, which say what it is about. A paper's are background."""
    reach = _LEAD_WORDS * (1 if document.pack.spaced else 2)
    roles = document.once(find_roles)
    is_paper = Role.ABSTRACT in roles or (not document.title and Role.CONCLUSION in roles)
    is_article = not is_paper and document.brevity > (_BRIEF_WITH_TITLE if document.title else _BRIEF)
    is_lead: Bools = (document.words_before() < reach * is_article) & (ranking.tier_array() == 0)
    return is_lead & (relative(ranking.scores) > _LEAD_SCORE)


def explained(filling: Filling) -> Choice:
    chosen = filling.selection.chosen
    assert chosen.graph is not None
    chosen.reason_for = partial(_reasons, chosen.graph.ties, list(chosen))
    return chosen


def _reasons(ties: Ties, chosen: list[int]) -> list[str]:
    """A sentence is covered if the summary has over half of its topical nodes."""
    sentence, node = ties.rows.row, ties.rows.column
    said = np.bincount(sentence, np.isin(node, node[np.isin(sentence, chosen)]), ties.sentence_count)
    is_covered = 2 * said > np.bincount(sentence, minlength=ties.sentence_count)
    return ["covered" if covered else "adds_less" for covered in is_covered]


def _by_tier(tiers: Ints) -> list[Bools]:
    """The candidates, and then the sentences that were filtered out."""
    return [among for among in (tiers == 0, (tiers > 0) & (tiers < DEBRIS)) if among.any()]
