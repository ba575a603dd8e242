"""What a page carries besides its text: running headers, page numbers, footnotes, contents and indexes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import median_low

from graphsum.text import Language
from graphsum.text.apparatus import has_leaders
from graphsum.text.layout import ends_sentence

from .pdf_lines import Line, body_size

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:\d{1,5}|[ivx]{1,6})(?:[ /]+\d{1,5})?[-–—\]) ]*", re.IGNORECASE)
_OUTER_NUMBER = re.compile(r"^\d{1,5}\b(?!\.)|(?<![.\d])\d{1,5}$")
_LINE_NUMBER = re.compile(r"(\d{1,4})(?: |$)")
_DIGITS = re.compile(r"\d+")
_ENTRY_END = re.compile(r"[^\d\s] \d{1,4}(?:[,–-] ?\d{1,4})*,?$")
_MARGIN_ROWS = 3

Page = Sequence[Line]


def without_furniture(pages: Sequence[Page], language: Language) -> list[Line]:
    pages = list(map(_without_line_numbers, pages))
    size = body_size(line for page in pages for line in page)
    unlabelled = partial(language.page_label.regex.sub, "")
    numbers = {
        line for page in pages for line in page if len(line.text) < 30 and _PAGE_NUMBER.fullmatch(unlabelled(line.text))
    }
    running = _running_lines(pages, size, numbers)
    return [
        line
        for page in pages
        for line in _without_footnotes(_without_entries([line for line in page if line not in running]), size)
    ]


def _without_line_numbers(page: Page) -> Page:
    """Manuscripts and bills count their lines in the margin. A numbered list has a stop after its numbers."""
    marks = [_LINE_NUMBER.match(line.text) for line in page]
    numbers = [int(mark[1]) for mark in marks if mark]
    if sum(after == before + 1 for before, after in pairwise(numbers)) < max(8, 0.4 * len(page)):
        return page
    return [
        replace(line, text=line.text[mark.end() :]) if mark else line
        for line, mark in zip(page, marks, strict=True)
        if not line.text.isdigit()
    ]


def _margin_lines(page: Page, numbers: set[Line]) -> Iterator[Line]:
    """The few lines at the top and at the foot that a gap parts from the rest."""
    downward = sorted(page, key=lambda line: line.baseline)
    spacing = median_low([below.baseline - above.baseline for above, below in pairwise(downward)] or [0])
    spacing *= len(page) > 2 * _MARGIN_ROWS  # a few lines do not tell
    for lines in (downward, downward[::-1]):
        parted = 0
        for count, line in enumerate(lines[:_MARGIN_ROWS], 1):
            if count == len(lines) or abs(lines[count].baseline - line.baseline) > max(1.7 * line.size, 1.25 * spacing):
                parted = count
        yield from lines[: max(parted, 1 if lines and lines[0] in numbers else 0)]


def _signatures(line: Line, size: float) -> Iterator[tuple[int, str | int]]:
    """What a running line shares with other pages: its place, and its words or its page numbering."""
    place = round(line.baseline / 3)
    if line.size > 1.1 * size or (ends_sentence(line.text) and line.size >= size):
        yield place, line.text
        return
    yield place, _DIGITS.sub("", line.text).strip()
    for number in _OUTER_NUMBER.findall(line.text):
        yield place, int(number) - line.page


def _running_lines(pages: Sequence[Page], size: float, numbers: set[Line]) -> set[Line]:
    candidates = {line: set(_signatures(line, size)) for page in pages for line in _margin_lines(page, numbers)}
    repeats = Counter(signature for signatures in candidates.values() for signature in signatures)
    least = 2 if len(pages) < 8 else 3
    return {
        line
        for line, signatures in candidates.items()
        if line in numbers or any(repeats[signature] >= least for signature in signatures)
    }


def _is_entry(line: Line) -> bool:
    if has_leaders(line.text):
        return True
    pages = _ENTRY_END.search(line.text[-40:])
    return pages is not None and (line.in_columns or (pages[0][0] == "," and len(line.text) < 60))


def _without_entries(page: Page) -> Page:
    """Drop the stretch of a page that is a table of contents or an index, with its wrapped entries."""
    entries = [number for number, line in enumerate(page) if _is_entry(line)]
    if len(entries) < 4 or len(entries) < 0.5 * (entries[-1] - entries[0] + 1):
        return [line for line in page if not has_leaders(line.text)]
    return [*page[: entries[0]], *page[entries[-1] + 1 :]]


def _without_footnotes(page: Page, size: float) -> Page:
    """Drop small print that has running text above it and none below."""
    body = [line for line in page if line.size > 0.93 * size]
    if not body:
        return page
    middle = (min(line.left for line in body) + max(line.right for line in body)) / 2
    left_foot = max((line.baseline for line in body if line.left < middle), default=float("inf"))
    right_foot = max((line.baseline for line in body if line.right > middle), default=float("inf"))
    lowest = max(line.baseline for line in page)
    third = lowest - (lowest - min(line.baseline for line in page)) / 3
    return [
        line
        for line in page
        if line.size > 0.93 * size or not third < (left_foot if line.left < middle else right_foot) < line.baseline
    ]
