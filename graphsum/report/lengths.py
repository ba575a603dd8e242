"""The summaries that a method gives at other lengths, from the ranking it has already made."""

from typing import Any, NamedTuple

import numpy as np

from graphsum.method.learnt import Learnt
from graphsum.method.pipeline import RankerOf
from graphsum.method.rankers import Fusion, GraphRanker, PositionRanker, Ranker
from graphsum.method.summary import Summary, Trace
from graphsum.recipes.settings import settings_of
from graphsum.select import Budget, Choice, Limit
from graphsum.text import count_words

# Each length is one run of the selector, so a book gets fewer.
_LENGTHS, _BOOK_LENGTHS, _BOOK_SENTENCES = 24, 12, 2000
# The longest length is this many times the requested one, but from 12 to 200 mean sentences.
_STRETCH, _FEWEST_SENTENCES, _MOST_SENTENCES = 4, 12, 200


class Pick(NamedTuple):
    """`text[start:end]` of the whole document, from sentence `position` of the prose."""

    position: int
    start: int
    end: int
    cut: bool


class Length(NamedTuple):
    """The summary at one length, with its sentences in the order they were chosen."""

    budget: dict[str, int] | None
    """The argument of `summarize` that asks for it; none for the length that was requested."""
    limit: Limit
    picks: list[Pick]
    choice: Choice
    words: int
    chars: int
    summary: Summary


def lengths_around(summary: Summary, trace: Trace) -> list[Length]:
    """The summary itself among a bounded number of different ones, from the shortest limit to the longest."""
    # A trace does not keep the caller's token counter.
    unit = "words" if trace.limit.unit == "tokens" else trace.limit.unit
    own = _length(summary, None)
    requested = trace.limit.total if unit == trace.limit.unit else own.words
    costs = trace.limit.costs if unit == trace.limit.unit else trace.prose.word_counts
    found, seen = {requested: own}, {frozenset(own.picks)}
    for total in _totals(requested, int(costs.sum()), len(costs)):
        arguments: dict[str, Any] = {unit: total}
        other = trace._replace(limit=Budget(**arguments).limit(trace.prose))
        length = _length(trace.pipeline.select(summary.document, other), arguments)
        if total != requested and frozenset(length.picks) not in seen:
            found[total] = length
            seen.add(frozenset(length.picks))
        elif _is_exhausted(length):
            break
    return [found[total] for total in sorted(found)]


def _is_exhausted(length: Length) -> bool:
    """Whether the selector ran out of sentences, as in a text of repeats. A longer try would reread them."""
    costs = length.limit.costs
    used = int(costs[[pick.position for pick in length.picks]].sum())
    return length.limit.total - used >= max(used, int(costs.max()))


def _totals(requested: int, whole: int, sentences: int) -> list[int]:
    mean = whole / sentences
    stretched = np.clip(_STRETCH * requested, _FEWEST_SENTENCES * mean, _MOST_SENTENCES * mean)
    count = _LENGTHS if sentences <= _BOOK_SENTENCES else _BOOK_LENGTHS
    totals = np.geomspace(max(min(mean, requested), 1), min(max(stretched, requested), whole), count)
    # Two significant digits, as a person would ask.
    return sorted({int(float(f"{round(total):.2g}")) for total in totals})


def _length(summary: Summary, budget: dict[str, int] | None) -> Length:
    assert summary.trace is not None
    chosen = summary.trace.chosen
    offsets = [offset for offset, _ in summary.document.sources] or [0]
    sentences = dict(zip(sorted(chosen), summary.sentences, strict=True))
    picks = []
    for position in chosen:
        sentence = sentences[position]
        offset = offsets[sentence.source_index]
        start, end = offset + sentence.start, offset + sentence.end
        whole = summary.trace.prose.starts[position], summary.trace.prose.ends[position]
        picks.append(Pick(int(position), start, end, sentence.cut and (start, end) != whole))
    return Length(budget, summary.trace.limit, picks, chosen, count_words(summary.text), len(summary.text), summary)


def ranks_alike_at_any_length(trace: Trace) -> bool:
    """False for a `Chain`, whose shortlist follows the length, and for a plugin's ranker, which may."""
    rankers = (setting.value for setting in settings_of(trace.pipeline) if setting.hint is Ranker)
    return all(isinstance(ranker, GraphRanker | PositionRanker | Fusion | RankerOf | Learnt) for ranker in rankers)
