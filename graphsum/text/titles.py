"""The title of a whole document, and the section that a user names."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from graphsum.errors import InputError

from .language import Language
from .passage import Kind
from .sections import UNNUMBERED, Role, Section, bare_title, numbering_rank, role_of_title, walked

if TYPE_CHECKING:
    from .document import Document

_MOST_SENTENCES_BEFORE, _MOST_COVER_LINES, _LONGEST = 4, 6, 200
_MOST_LISTED, _LONGEST_LISTED = 6, 50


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
    """The one section with text that `name` means. "A > B" is B within A."""
    is_prose, sections = document.kinds <= int(Kind.SPEECH), document.outline
    for step in name.split(" > "):
        titled = [
            each
            for each in walked(sections)
            if each.title and is_prose[each.sentences.start : each.sentences.stop].any()
        ]
        found = _matching(titled, _plain(step, document.pack), document.pack)
        if not found:
            raise InputError(f"no section with text is called {step!r}; `graphsum text --outline` lists the sections")
        if len(found) > 1:
            listed = ", ".join(repr(each.title[:_LONGEST_LISTED]) for each in found[:_MOST_LISTED])
            raise InputError(f"{len(found)} sections match {step!r} ({listed}); give more of it, or 'PARENT > TITLE'")
        sections = found[0].children
    return found[0]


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
