"""Whether a summary is an overview, and of which parts of the section tree."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from graphsum.rank import Ranking, relative
from graphsum.text import Analysed, Floats, Role, Section
from graphsum.text.layout import ends_sentence
from graphsum.text.roles import find_roles
from graphsum.text.sections import bare_title, role_of_title

from .budget import Limit

# A document is long from here: in words, or in characters where each is a word.
_LONG, _LONG_UNSPACED = 5000, 8000
_FEWEST_SEATS, _FEWEST_PARTS, _DEEPEST = 7, 3, 4
_MOST_OF, _WRAPPER = 0.8, 0.75
_ABSTRACT_SHARE = 0.5
_OPENING_WEIGHT = 2.0
_POWER, _SMALLEST_DIVIDED = 0.5, 0.25
_FEWEST_SLIDES, _SLIDE_WORDS = 4, 60
_UNTITLED = "…"

_Titles = tuple[tuple[int, str], ...]


class Part(NamedTuple):
    """Sentences under one title."""

    sentences: range
    titles: _Titles
    """From the outermost heading that is shown to its own, each after the first sentence under it."""
    weight: float = 0.0


def overview_parts(document: Analysed, ranking: Ranking, limit: Limit, depth: int | None) -> list[Part]:
    """The parts at `depth`, or without one at the depth that the room affords. None for a single paragraph."""
    if document.sources or (depth is None and len(document.headings) < _FEWEST_PARTS):
        return []
    is_deck = _is_deck(document)
    if depth is None and limit.total >= limit.costs.sum() * (_MOST_OF if is_deck else 1 / 2):
        return []  # an abridgement, which should leave no part out
    if (
        depth is None
        and not is_deck
        and document.word_counts.sum() < (_LONG if document.pack.spaced else _LONG_UNSPACED)
    ):
        return []
    is_main = document.once(find_roles) != Role.SIDE
    importance = np.append(0, (relative(ranking.scores) * document.word_counts * is_main).cumsum())
    levels = (_weighed(document, parts, importance) for parts in _levels(document, depth is not None))
    if depth is not None:
        *_, parts = (parts for parts, _ in zip(levels, range(depth), strict=False))
        return parts if len(parts) > 1 else []
    seats = _seats(document, limit)
    if is_deck:
        return next(levels) if seats >= _FEWEST_PARTS else []
    best: list[Part] = []
    for parts, _ in zip(levels, range(_DEEPEST * (seats >= _FEWEST_SEATS)), strict=False):
        needed = _main_count(parts)
        if best and needed > seats:
            break
        best = parts if needed >= _FEWEST_PARTS else []
        if best and 3.5 * needed > seats:
            break
    return best


def _seats(document: Analysed, limit: Limit) -> float:
    """How many sentences there is room for, once the document's own abstract has had its share."""
    is_abstract = document.once(find_roles) == Role.ABSTRACT
    abstract = min(float(limit.costs[is_abstract].sum()), _ABSTRACT_SHARE * limit.total)
    # Weighted by length, since scraps would lower a plain mean and are never chosen.
    typical = limit.costs @ document.word_counts / document.word_counts.sum()
    return float((limit.total - abstract) / typical)


def _main_count(parts: Sequence[Part]) -> int:
    """How few parts hold most of the weight."""
    weights = np.sort([part.weight for part in parts])[::-1].cumsum()
    return int(weights.searchsorted(_MOST_OF * weights[-1])) + 1


def _is_deck(document: Analysed) -> bool:
    """Slides and their like: many titles over a few bullets each, which mean little without them."""
    slides = len(set(document.section_ids.tolist())) if len(document.headings) >= _FEWEST_SLIDES else 0
    return bool(
        slides >= _FEWEST_SLIDES
        and document.word_counts.sum() < _SLIDE_WORDS * slides
        and (3 * sum(map(ends_sentence, document.sentence_texts)) < 2 * len(document) or document.is_slides)
    )


def _levels(document: Analysed, divides_all: bool) -> Iterator[list[Part]]:
    """The parts at each depth. Unless it `divides_all`, a small part stays whole beside the divided large ones."""
    tree = document.tree if len(document.sections) > 1 else document.outline
    parts = [each for section in tree for each in _unwrapped(section, (), document)]
    while True:
        yield [Part(section.sentences, titles) for section, titles in parts]
        smallest = 0 if divides_all else _SMALLEST_DIVIDED * max(len(section.sentences) for section, _ in parts)
        deeper = []
        for section, titles in parts:
            is_divided = len(section.sentences) >= smallest and _has_topics(section, document)
            deeper += _divided(section, titles, titles, document) if is_divided else [(section, titles)]
        if len(deeper) == len(parts):
            return
        parts = deeper


def _unwrapped(section: Section, above: _Titles, document: Analysed) -> list[tuple[Section, _Titles]]:
    """A section that holds nearly everything, or has only a label such as "Part II", is no level of its own."""
    titles = _titled(section, above, document)
    is_wrapper = len(section.sentences) > _WRAPPER * len(document) or not bare_title(section.title, document.pack)
    if is_wrapper and section.children and (section.title == document.title or _has_topics(section, document)):
        return _divided(section, titles, above, document)
    return [(section, titles)] if section.sentences else []


def _divided(section: Section, titles: _Titles, above: _Titles, document: Analysed) -> list[tuple[Section, _Titles]]:
    own = range(section.sentences.start, section.children[0].sentences.start)
    children = [each for child in section.children for each in _unwrapped(child, above, document)]
    return [(Section(section.title, own), titles)] * bool(own) + children


def _titled(section: Section, above: _Titles, document: Analysed) -> _Titles:
    """Only at the very start may a title be left out, since its sentences would else stand under the one before."""
    first, roles = section.sentences.start, document.once(find_roles)
    if section.sentences and first <= (front := document.once(_front)):
        # An abstract with no heading of its own stands under its authors' names.
        has_abstract = front in section.sentences and roles[front] == Role.ABSTRACT
        is_misnamed = has_abstract and role_of_title(section.title, document.pack) != Role.ABSTRACT
        if section.title in ("", document.title) or (document.title and is_misnamed):
            return above
    return (*above, (first, section.title or _UNTITLED))


def _front(document: Analysed) -> int:
    """The first sentence after any title page."""
    return int((document.once(find_roles) != Role.SIDE).argmax())


def _has_topics(section: Section, document: Analysed) -> bool:
    """Whether it has several subsections besides its own summary and conclusion."""
    roles = (role_of_title(child.title, document.pack) for child in section.children if child.sentences)
    return sum(role in (Role.BODY, Role.PREFACE) for role in roles) > 1


def _weighed(document: Analysed, parts: Sequence[Part], importance: Floats) -> list[Part]:
    """A part weighs the root of its words' scores, and more if it opens the document or records a decision."""
    roles = document.once(find_roles)
    bounds = np.array([(part.sentences.start, part.sentences.stop) for part in parts]).T
    weights = np.diff(importance[bounds], axis=0)[0] ** _POWER
    if document.speakers:
        # How long an item was talked over says little of what its decision matters.
        is_decided = np.array([Role.CONCLUSION in roles[first:stop] for first, stop in bounds.T])
        weights[is_decided] = weights.max()
    if not parts[0].titles or roles[bounds[0, 0]] in (Role.ABSTRACT, Role.PREFACE):
        weights[0] *= _OPENING_WEIGHT
    return [part._replace(weight=weight) for part, weight in zip(parts, weights.tolist(), strict=True)]
