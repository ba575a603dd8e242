"""The levels of a PDF's headings: from its bookmarks, or else from their type and their numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from graphsum.text import Kind, Language, Passage
from graphsum.text.sections import numbering_rank

_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_LABEL, _LONGEST_TITLE, _DEEPEST = 12, 200, 9


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


def levelled(
    passages: list[Passage], sizes: Mapping[int, float], bookmarks: Sequence[Bookmark], language: Language
) -> list[Passage]:
    """`sizes` has the type size of each passage that looks like a heading, by its index."""
    marked = _bookmarked(passages, bookmarks)
    if 2 * len(marked) < len(bookmarks):
        marked = {}
    # Larger type is a higher level, and within one size the numbering tells.
    first = numbering_rank("1 ", language) or 0
    styles = {at: (-round(size), numbering_rank(passages[at].text, language) or first) for at, size in sizes.items()}
    levels = {style: level for level, style in enumerate(sorted(set(styles.values())), start=1)}
    top = max((sizes.get(at, 0) for at, level in marked.items() if level == 1), default=0)
    for at, style in styles.items():
        level = levels[style] if not marked else 1 if sizes[at] >= top > 0 else _DEEPEST
        passages[at] = replace(passages[at], level=min(level, _DEEPEST))
    for at, level in marked.items():
        passages[at] = replace(passages[at], kind=Kind.HEADING, doubt=0.0, level=min(level, _DEEPEST))
    return _with_labels_joined(passages, language)


def _bookmarked(passages: Sequence[Passage], bookmarks: Sequence[Bookmark]) -> dict[int, int]:
    """The level of each passage that a bookmark names. Either may have a number that the other lacks."""
    # Of a page's many short passages, only those that end in a title's last letter are worth comparing.
    finals = {(bookmark.page, _final(bookmark.title)) for bookmark in bookmarks}
    by_page: dict[int, list[tuple[int, str]]] = {}
    for at, passage in enumerate(passages if bookmarks else ()):
        text, page = passage.text, passage.pages[0][1]
        if len(text) < _LONGEST_TITLE and (page, _final(text)) in finals and passage.kind != Kind.REFERENCE:
            by_page.setdefault(page, []).append((at, _NOT_LETTERS.sub("", text).lower()))
    marked: dict[int, int] = {}
    for title, level, page in bookmarks:
        title = _NOT_LETTERS.sub("", title).lower()
        matches = [
            at
            for at, text in by_page.get(page, ())
            if text and title and (text.endswith(title) or title.endswith(text)) and at not in marked
            if abs(len(text) - len(title)) <= min(_LONGEST_LABEL, len(text) + 2)
        ]
        if matches:
            marked[max(matches, key=lambda at: passages[at].kind == Kind.HEADING)] = level
    return marked


def _final(text: str) -> str:
    return next(filter(str.isalnum, reversed(text)), "").lower()


def _with_labels_joined(passages: Sequence[Passage], language: Language) -> list[Passage]:
    """A line such as "Chapter 2" belongs to the title below it."""
    joined: list[Passage] = []
    for passage in passages:
        if passage.kind == Kind.HEADING and joined and language.numbering.regex.fullmatch(joined[-1].text):
            label = joined.pop()
            passage = replace(passage, text=f"{label.text} {passage.text}", pages=label.pages)
        joined.append(passage)
    return joined
