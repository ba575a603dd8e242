"""A summary in parts: the room is shared over the section tree, and each part says what it is about."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from graphsum.graph import Ties, with_ties
from graphsum.graph.headings import heading_affinity
from graphsum.rank import DEBRIS, Ranking, relative, weighted
from graphsum.text import Analysed, Cue, Floats, Ints, Kind, Role, sums_by
from graphsum.text.roles import find_roles

from .budget import Limit
from .coverage import Coverage, explained
from .filling import Filling
from .parts import Part
from .selection import Choice

_FOCUS, _LEAST_SCORE = 1.2, 0.2
_BY_ROLE = {Role.ABSTRACT: 1.5, Role.CONCLUSION: 2.5, Role.SUMMARY: 1.0, Role.POINT: 1.5}
_OPENING, _INTRODUCTION, _AFFINITY, _DETAIL = 1.3, 0.6, 0.7, -0.6
_LOCAL, _REACH_WORDS = 0.5, 120
# In mean sentences.
_LONGEST_PICK, _MOST_UNUSED = 2.5, 20
_Titles = set[tuple[int, int, str]]


def overview(document: Analysed, ranking: Ranking, limit: Limit, parts: Sequence[Part], coverage: Coverage) -> Choice:
    """No title stands without a sentence under it. Nothing is chosen if not even one fits."""
    title = document.title
    if title and 4 * limit.cost_of_title(title) > limit.total:
        title = None
    is_candidate = (ranking.tier_array() < DEBRIS) & (relative(ranking.scores) > _LEAST_SCORE)
    is_candidate &= document.kinds != Kind.HEADING
    is_minuted = np.isin(document.once(find_roles), (Role.CONCLUSION, Role.SUMMARY)) & (document.kinds != Kind.SPEECH)
    for part in parts if document.speakers else ():
        # Minutes that record an item's conclusion need none of the talk that led to it.
        own = slice(part.sentences.start, part.sentences.stop)
        if (is_concluded := is_minuted[own]).any():
            is_candidate[own] = is_concluded
    ranking = weighted(ranking, "part", _aboutness(document, with_ties(ranking.graph, document).ties, parts))
    filling = replace(coverage, focus=_FOCUS, padding=0.0).begin(document, ranking, limit)
    filling.allow(is_candidate)
    filling.selection.room -= limit.cost_of_title(title) if title else 0
    shown = _apportion(filling, parts, limit, set())
    if filling.selection.room > _MOST_UNUSED * limit.costs.mean() or 2 * limit.total >= limit.costs.sum():
        # The best of each part is used up, and the rest may follow.
        filling.allow((ranking.tier_array() < DEBRIS) & (document.kinds != Kind.HEADING))
        least = min((part.weight for part in parts if part.weight), default=1.0)
        shown = _apportion(filling, [part._replace(weight=part.weight or least) for part in parts], limit, shown)
    choice = explained(filling)
    choice.titles = sorted(shown | {(0, 0, title)} if title else shown)
    return choice


def _apportion(filling: Filling, parts: Sequence[Part], limit: Limit, shown: _Titles) -> _Titles:
    """As seats by D'Hondt's rule, each pick goes to the part with the best claim. Returns the titles paid for."""
    selection, typical = filling.selection, float(limit.costs.mean())
    per_weight = limit.total / (sum(part.weight for part in parts) or 1)
    claims = [(-part.weight / typical, number, 0) for number, part in enumerate(parts) if part.weight]
    heapq.heapify(claims)
    while claims and selection.room:
        _, number, spent = heapq.heappop(claims)
        sentences, titles, weight = parts[number]
        owed = {(first, level, title) for level, (first, title) in enumerate(titles, start=1)} - shown
        price, before = sum(limit.cost_of_title(title) for *_, title in owed), selection.room
        if price >= before:
            continue
        selection.room -= price
        share = weight * per_weight
        room = min(selection.room, int(max(_LONGEST_PICK * typical, share)))
        goes_on = filling.take(slice(sentences.start, sentences.stop), room, share / typical)
        if selection.room == before - price:
            selection.room = before
        else:
            shown |= owed
            spent += before - price - selection.room
        if goes_on:
            heapq.heappush(claims, (-weight / (spent + typical), number, spent))
    return shown


def _aboutness(document: Analysed, ties: Ties, parts: Sequence[Part]) -> Floats:
    """A factor for telling what a part is about: being central to it, opening it, or summing it up."""
    firsts = np.array([part.sentences.start for part in parts])
    part = firsts.searchsorted(np.arange(len(document)), side="right") - 1
    before = document.words_before()
    opening = np.exp((before[firsts][part] - before) / _REACH_WORDS)
    # What stands before a part's first subsection introduces all of it.
    sections = document.section_ids
    lasts = np.array([each.sentences.stop - 1 for each in parts])
    introduces = (sections == sections[firsts][part]) & (sections != sections[lasts][part])
    by_role = np.array([_BY_ROLE.get(role, 0.0) for role in Role])
    roles = document.once(find_roles)
    # A conclusion in the middle of a part is only that of a subsection.
    is_own = (sections >= sections[lasts][part] - 1) | ~np.isin(roles, (Role.CONCLUSION, Role.SUMMARY))
    weights = _OPENING * opening * (1 + _INTRODUCTION * introduces) + by_role[roles] * is_own
    weights += _AFFINITY * heading_affinity(document, {each.sentences for each in parts})
    weights += _DETAIL * document.has_cue(Cue.DETAIL)
    factors: Floats = np.exp(weights) * (0.2 + _centrality_within(ties, part)) ** _LOCAL
    return factors


def _centrality_within(ties: Ties, part: Ints) -> Floats:
    """The two-step walk from each sentence to the others of its part, with a mean of 1 in each part."""
    rows = ties.rows
    run = (np.diff(rows.column * len(part) + part[rows.row], prepend=-1) != 0).cumsum() - 1
    others = np.bincount(run, rows.value)[run] - rows.value
    centrality = sums_by(rows.row, rows.value * others, len(part)).round(8)
    means = np.bincount(part, centrality) / np.bincount(part)
    return centrality / (means[part] + 1e-9)
