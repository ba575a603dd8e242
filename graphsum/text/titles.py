"""The title of a whole document, and the section that a user names."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from graphsum.errors import InputError

from .arrays import Bools
from .language import Language
from .passage import Kind
from .sections import UNNUMBERED, Role, Section, bare_title, numbering_rank, role_of_title, walked

if TYPE_CHECKING:
    from .document import Document

_MOST_SENTENCES_BEFORE, _MOST_COVER_LINES, _LONGEST = 4, 6, 200
_MOST_LISTED, _LONGEST_LISTED = 6, 50
_NTH = re.compile(r"(.+) #([1-9]\d{0,5})")


def find_title(document: Document) -> str | None:
    if not document.headings or document.sources:
        return None
    number = min(document.headings)
    (title, rank), pack = document.headings[number], document.pack
    sections = document.section_ids[document.kinds <= int(Kind.SPEECH)]
    before, through = sections.searchsorted([number, number + 1])
    if before > _MOST_SENTENCES_BEFORE or len(title) > _LONGEST:
        return None
    if numbering_rank(title, pack) or role_of_title(title, pack) != Role.BODY:
        return None
    if rank == UNNUMBERED:  # the first of several lines on a form's cover is anyone's guess
        return title if not before and (through or number + 2 not in document.headings) else None
    has_peers = sum(heading.rank <= rank for heading in document.headings.values()) > 1
    return title if not has_peers or (document.pages and through <= _MOST_COVER_LINES) else None


def find_section(document: Document, name: str) -> Section:
    """The one section with text that `name` means. "A > B" is B within A, and "B #2" the second of that name."""
    # A table of contents has the titles too, so a section of prose comes before one of rows.
    kinds = (document.kinds <= int(Kind.SPEECH), (document.kinds == Kind.ROW) & (document.doubts > 0))
    sections = document.outline
    is_one_title = any(section.title == name for section in document.sections)
    for step in [name] if is_one_title else name.split(" > "):
        title, place = (step, None) if is_one_title or not (nth := _NTH.fullmatch(step)) else (nth[1], int(nth[2]))
        among = ([each for each in walked(sections) if each.title and _holds(each, kind)] for kind in kinds)
        found = next(filter(None, (_matching(each, _plain(title, document.pack), document.pack) for each in among)), [])
        if not (found := found[place - 1 : place] if place else found):
            raise InputError(f"no section with text is called {step!r}; `graphsum text --outline` lists the sections")
        if len(found) > 1:
            listed = ", ".join(repr(each.title[:_LONGEST_LISTED]) for each in found[:_MOST_LISTED])
            remedy = "give more of it, 'PARENT > TITLE', or 'TITLE #2' for the second"
            raise InputError(f"{len(found)} sections match {step!r} ({listed}); {remedy}")
        sections = found[0].children
    return found[0]


def _holds(section: Section, is_text: Bools) -> bool:
    return bool(is_text[section.sentences.start : section.sentences.stop].any())


def _matching(sections: Sequence[Section], name: str, language: Language) -> list[Section]:
    """By the whole title, else its opening words or number, else any part. A match takes in its subsections."""
    opening = re.compile(rf"(?:[^\W\d]+ ?(?=\d))?{re.escape(name)}(?![a-z\d]|\.\d)")
    tests: list[Callable[[str], object]] = [
        lambda title: name in (_plain(title, language), _plain(bare_title(title, language), language)),
        lambda title: opening.match(_plain(title, language)),
        lambda title: name in _plain(title, language),
    ]
    for test in tests if name else ():
        found: list[Section] = []
        for section in sections:
            found += [section] * bool(
                test(section.title) and not (found and section.sentences[0] in found[-1].sentences)
            )
        if found:
            return found
    return []


def _plain(title: str, language: Language) -> str:
    return " ".join(language.fold(title).casefold().replace("’", "'").split()).strip(".: ")
