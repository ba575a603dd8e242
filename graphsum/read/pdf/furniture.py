"""What a page carries besides its running text. Headers and numbers go; footnotes and contents are set aside."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from graphsum.text import Bools, Kind, Language
from graphsum.text.apparatus import has_leaders
from graphsum.text.layout import ends_sentence

from .lines import Lines

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:\d{1,5}|[ivx]{1,6})(?:[ /]+\d{1,5})?[-–—\]) ]*", re.IGNORECASE)
_OUTER_NUMBER = re.compile(r"^\d{1,5}\b(?!\.)|(?<![.\d])\d{1,5}$")
_LINE_NUMBER = re.compile(r"(\d{1,4})(?: |$)")
_DIGITS = re.compile(r"\d+")
_ENTRY_END = re.compile(r"[^\d\s] \d{1,4}(?:[,–-] ?\d{1,4})*,?$")
_MARGIN_ROWS, _LONGEST_NUMBERED_TITLE = 3, 40


def with_furniture_marked(lines: Lines, language: Language, is_slides: bool) -> Lines:
    lines = _without_line_numbers(lines)
    size = lines.body_size()
    lines = lines.take((~_is_running(lines, size, language, is_slides)).nonzero()[0])
    if not len(lines.texts):
        return lines
    aside = np.where(lines.is_askew | (_is_footnote(lines, size) & (not is_slides)), int(Kind.ASIDE), 0)
    return replace(lines, aside=np.where(_is_entry(lines), int(Kind.REFERENCE), aside))


def _without_line_numbers(lines: Lines) -> Lines:
    """Manuscripts and bills count their lines in the margin. A numbered list has a stop after its numbers."""
    marks: dict[int, list[tuple[int, re.Match[str]]]] = {}
    for at, text in enumerate(lines.texts):
        if text[0].isdigit() and (mark := _LINE_NUMBER.match(text)):
            marks.setdefault(int(lines.page[at]), []).append((at, mark))
    texts, counts = list(lines.texts), np.bincount(lines.page)
    for page, found in marks.items():
        if sum(int(b[1]) == int(a[1]) + 1 for (_, a), (_, b) in pairwise(found)) >= max(8, 0.4 * counts[page]):
            for at, mark in found:
                texts[at] = texts[at][mark.end() :]
    return (
        lines
        if all(texts) and texts == lines.texts
        else replace(lines, texts=texts).take(np.flatnonzero(list(map(bool, texts))))
    )


def _is_running(lines: Lines, size: float, language: Language, is_slides: bool) -> Bools:
    """Page numbers, and lines in the margins that other pages have in the same place."""
    pages, sizes, baselines = lines.page.tolist(), lines.size.tolist(), lines.baseline.tolist()

    def is_number(at: int) -> bool:
        text = lines.texts[at]
        return len(text) < 30 and _PAGE_NUMBER.fullmatch(language.page_label.regex.sub("", text)) is not None

    def signatures(at: int) -> Iterator[tuple[int, str | int]]:
        """Its place, and its words or its page numbering."""
        text, place = lines.texts[at], round(baselines[at] / 3)
        if sizes[at] > 1.1 * size or (ends_sentence(text) and sizes[at] >= size):
            # Of a title, the number is what differs: "Chapter 2". A long line's is the page's.
            yield place, _OUTER_NUMBER.sub("", text).strip() if len(text) > _LONGEST_NUMBERED_TITLE else text
            return
        yield place, _DIGITS.sub("", text).strip()
        yield from ((place, int(number) - pages[at]) for number in _OUTER_NUMBER.findall(text))

    candidates = {}
    downward = np.lexsort((lines.baseline, lines.page)).tolist()
    for start, end in pairwise([*lines.page_starts().tolist(), len(downward)]):
        page = downward[start:end]
        steps = sorted(baselines[below] - baselines[above] for above, below in pairwise(page))
        spacing = steps[(len(steps) - 1) // 2] if len(page) > 2 * _MARGIN_ROWS else 0  # a few lines do not tell
        for side in (page[: _MARGIN_ROWS + 1], page[: -_MARGIN_ROWS - 2 : -1]):
            # The few lines that a gap parts from the rest.
            parted = int(is_number(side[0]))
            for count, at in enumerate(side[:_MARGIN_ROWS], 1):
                if count == len(page) or abs(baselines[side[count]] - baselines[at]) > max(
                    1.7 * sizes[at], 1.25 * spacing
                ):
                    parted = count
            candidates.update({at: set(signatures(at)) for at in side[:parted]})
    repeats = Counter(signature for each in candidates.values() for signature in each)
    # Slides that build on each other repeat their lines too.
    least = max(3, pages[-1] // 2) if is_slides else 2 if pages[-1] < 8 else 3
    is_running = np.zeros(len(pages), dtype=np.bool_) if is_slides else _is_side_header(lines, size)
    is_running[
        [at for at, each in candidates.items() if is_number(at) or any(repeats[sign] >= least for sign in each)]
    ] = True
    return is_running


def _is_side_header(lines: Lines, size: float) -> Bools:
    """Large type that many pages repeat in one place, though beside the text, with no gap below it."""
    large = (lines.size > 1.1 * size).nonzero()[0].tolist()
    signatures = [(lines.texts[at], round(lines.baseline[at] / 3)) for at in large]
    repeats, least = Counter(signatures), max(4, lines.page[-1] // 4)
    is_header = np.zeros(len(lines.texts), dtype=np.bool_)
    is_header[large] = [repeats[signature] >= least for signature in signatures]
    return is_header


def _is_entry(lines: Lines) -> Bools:
    """The lines of a table of contents or an index, with their wrapped entries."""
    is_entry = np.zeros(len(lines.texts), dtype=np.bool_)
    by_page: dict[int, list[int]] = {}
    for at, text in enumerate(lines.texts):
        if text[-1] in "0123456789ivx":
            is_entry[at] = has_leaders(text)
            ending = None if is_entry[at] else _ENTRY_END.search(text[-40:])
            if is_entry[at] or (ending and ending[0][0] == "," and len(text) < 60):
                by_page.setdefault(int(lines.page[at]), []).append(at)
    for entries in by_page.values():
        if len(entries) >= max(4, 0.4 * (entries[-1] - entries[0] + 1)):
            is_entry[entries[0] : entries[-1] + 1] = True
    return is_entry


def _is_footnote(lines: Lines, size: float) -> Bools:
    """Small print that has running text above it and none below."""
    starts = lines.page_starts()

    def most(values: np.ndarray, among: Bools | bool = True) -> np.ndarray:
        """For each line, the greatest of the values on its page."""
        return np.maximum.reduceat(np.where(among, values, -1e9), starts).repeat(np.diff(starts, append=len(values)))

    is_body, baseline = lines.size > 0.93 * size, lines.baseline
    middle = (most(lines.right, is_body) - most(-lines.left, is_body)) / 2
    feet = most(baseline, is_body & (lines.left < middle)), most(baseline, is_body & (lines.right > middle))
    foot, third = np.where(lines.left < middle, *feet), (2 * most(baseline) - most(-baseline)) / 3
    is_footnote: Bools = ~is_body & (third < foot) & (foot < baseline)
    return is_footnote
