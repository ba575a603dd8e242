"""The tree of a document's sections."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from .language import Language

_DECIMAL = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)[.、]?(?:\s|(?=[^\x00-\x7f]))")
_LONGEST_TITLE = 120
_MARKS = " \t\u3000\u00a0.:：、．–—-*[]【】"
_NUMBERED = ("part", "chapter", "section", "major", "minor")
# A level that the format states is above any numbering, and a heading with neither has no subsections.
_FIRST_NUMBERED, UNNUMBERED = 10, 99


class Heading(NamedTuple):
    title: str
    rank: int
    """A heading lies within the last one before it of a lower rank."""

    @classmethod
    def of(cls, title: str, level: int, language: Language) -> Heading:
        return cls(title, level or numbering_rank(title, language) or UNNUMBERED)


def numbering_rank(title: str, language: Language) -> int | None:
    if named := language.numbering.regex.match(title):
        return _FIRST_NUMBERED + _NUMBERED.index(str(named.lastgroup))
    decimal = _DECIMAL.match(title)
    return decimal and _FIRST_NUMBERED + len(_NUMBERED) + decimal[1].count(".")


def bare_title(title: str, language: Language) -> str:
    """Without its number, and the marks around it."""
    number = language.numbering.regex.match(title) or _DECIMAL.match(title)
    return title[number.end() if number else 0 :].strip(_MARKS)


class Role(IntEnum):
    """What the author marks a stretch of text as being for."""

    BODY = 0
    ABSTRACT = 1
    """With highlights and key points, near the start."""
    CONCLUSION = 2
    """With decisions."""
    PREFACE = 3
    POINT = 4
    """The sentence that opens one of a series of points, as a heading would."""
    SIDE = 5
    SUMMARY = 6
    """What would be an abstract, but stands later and sums up only its own section."""


def role_of_title(title: str, language: Language) -> Role:
    title = language.fold(title[:_LONGEST_TITLE])
    if named := language.main_section.regex.fullmatch(bare_title(title, language)):
        return Role[str(named.lastgroup).upper()]
    return Role.SIDE if language.side_section.regex.search(title) else Role.BODY


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and the sentences under it. Text before the first heading has an empty title."""

    title: str
    sentences: range
    level: int = 1
    """Its depth in the tree, from 1."""
    children: tuple[Section, ...] = ()


def levelled(headed: Iterable[tuple[Heading | None, range]]) -> tuple[Section, ...]:
    """Each section with its own sentences, and its level."""
    sections = []
    open_ranks: list[int] = []
    for heading, sentences in headed:
        open_ranks = [rank for rank in open_ranks if heading and rank < heading.rank]
        sections.append(Section(heading.title if heading else "", sentences, len(open_ranks) + 1))
        open_ranks += [heading.rank] if heading else []
    return tuple(sections)


def nested(sections: Iterable[Section]) -> tuple[Section, ...]:
    """The top sections, each with its children, whose sentences it now spans too."""
    later: list[Section] = []
    for section in reversed(list(sections)):
        children = []
        while later and later[-1].level > section.level:
            children.append(later.pop())
        stop = (children[-1] if children else section).sentences.stop
        later.append(replace(section, sentences=range(section.sentences.start, stop), children=tuple(children)))
    return tuple(reversed(later))


def walked(sections: Iterable[Section]) -> Iterator[Section]:
    """Each section of a tree, before its children."""
    for section in sections:
        yield section
        yield from walked(section.children)
