"""The printed lines of a PDF page: their text, place and type."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from ctypes import c_double, create_string_buffer
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, repeat

from pypdfium2 import PdfTextPage, raw

from graphsum.text.characters import is_wide

from .prose import superscript

# PDFium writes a hyphen at the end of a line as U+0002, with no line end after it.
_SEGMENT = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")
_WORD = re.compile(r"\S+")
_NUMBER_ON_A_WORD = re.compile(r"(?<=\S)[-−–]?\d{1,3}(?![\w\]])")
_LABEL = re.compile(r"\W|[\[(]?(?:[\d.]{1,8}|[a-z]|[IVXivx]{1,4}|[A-Z][\d.]{1,6})[\]).]?")
_BOLD = re.compile(rb"bold|black|heavy|demi|medi|bx|simhei|fandolhei|cmb|[-.]b$|TB$", re.IGNORECASE)
_PRESENTATION_FORMS = re.compile(r"[\ufb00-\ufb06\u2f00-\u2fd5]")
_UNREADABLE = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Line:
    """Lengths are in points, along and across the direction of writing; `baseline` grows down the page."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    angle: int
    bold: bool
    monospaced: bool
    in_columns: bool
    """Whether a gap in it is much wider than its spaces, as between the cells of a table."""


def page_lines(page: PdfTextPage, number: int) -> list[Line]:
    """The lines in the order that they are drawn, which is the reading order of nearly every PDF."""
    # Character by character, because the offsets of PDFium's own string differ from its character indices.
    codes = map(raw.FPDFText_GetUnicode, repeat(page.raw), range(page.count_chars()))
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    text = _NUMBER_ON_A_WORD.sub(partial(_raised_if_so_printed, page), text)
    lines: list[Line] = []
    for segment in _SEGMENT.finditer(text):
        line = _line(page, text, [word.span() for word in _WORD.finditer(text, *segment.span())], number)
        if lines and _is_beside(lines[-1], line):
            lines[-1] = _merged(lines[-1], line, has_space=text[segment.start() - 1] == " ")
        else:
            lines.append(line)
    # A stamp in the margin, a watermark or the label of an axis runs another way than the text.
    angle = commonest((line.angle, len(line.text)) for line in lines)
    return [line for line in lines if line.angle == angle and line.size > 0]


def commonest(weighted: Iterable[tuple[float, int]]) -> float:
    """The value with the greatest total weight, or 0."""
    totals: defaultdict[float, int] = defaultdict(int)
    for value, weight in weighted:
        totals[value] += weight
    return max(totals, key=totals.__getitem__, default=0.0)


def body_size(lines: Iterable[Line]) -> float:
    """The type size of the running text."""
    return commonest((line.size, 1 if line.monospaced or line.in_columns else len(line.text) ** 2) for line in lines)


def _setting(page: PdfTextPage, index: int) -> tuple[float, float, float]:
    """The size, baseline and angle of a character."""
    matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
    raw.FPDFText_GetMatrix(page.raw, index, matrix)
    raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
    angle = math.atan2(matrix.b, matrix.a)
    cos, sin = math.cos(angle), math.sin(angle)
    size = abs(raw.FPDFText_GetFontSize(page.raw, index) * (matrix.d * cos - matrix.c * sin))
    return size, x.value * sin - y.value * cos, angle


def _raised_if_so_printed(page: PdfTextPage, number: re.Match[str]) -> str:
    """The characters that are smaller and higher than the one before the number, as a superscript."""
    size, baseline, _ = _setting(page, number.start() - 1)
    settings = (_setting(page, index) for index in range(*number.span()))
    plain = sum(not (own_size < 0.9 * size and own < baseline - 0.15 * size) for own_size, own, _ in settings)
    return number[0][:plain] + superscript(number[0][plain:])


def _line(page: PdfTextPage, text: str, words: Sequence[tuple[int, int]], number: int) -> Line:
    handle = page.raw
    longest = max(words, key=lambda word: word[1] - word[0])
    middle = sum(longest) // 2
    size, baseline, angle = _setting(page, middle)
    cos, sin = math.cos(angle), math.sin(angle)
    x, y = c_double(), c_double()

    def along(index: int) -> float:
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        return float(x.value * cos + y.value * sin)

    def width(index: int) -> float:
        return size if is_wide(text[index]) else size / 2

    places = [(along(start), along(end - 1)) for start, end in words]
    gaps = [
        after[0] - before[1] - width(end - 1)
        for (before, after), (_, end) in zip(pairwise(places), words, strict=False)
    ]
    pitches = [
        (last - first) / (end - 1 - start)
        for (first, last), (start, end) in zip(places, words, strict=True)
        if end - start > 1
    ]
    if longest[1] - longest[0] > 3:
        pitches.append(along(middle) - along(middle - 1))
    first, last = words[0][0], words[-1][1] - 1
    printed = text[first : last + 1]
    return Line(
        _readable(printed),
        number,
        left=min(places[0][0], places[-1][1]),
        right=max(places[0][0], places[-1][1]) + width(last),
        baseline=baseline,
        size=round(size, 1),
        angle=round(math.degrees(angle) / 10) % 36,
        bold=all(_is_bold(page, index) for index in (middle, words[-1][0], first)),
        monospaced=_is_even(pitches, size),
        in_columns=_has_column_gap(gaps[1:] if _LABEL.fullmatch(text, *words[0]) else gaps, size),
    )


def _is_even(pitches: Sequence[float], size: float) -> bool:
    """Whether the letters of every word advance alike. Few monospaced fonts declare themselves."""
    return len(pitches) > 1 and 0.4 * size < min(pitches) <= max(pitches) < min(1.01 * min(pitches), 0.7 * size)


def _has_column_gap(gaps: Sequence[float], size: float) -> bool:
    if not gaps or max(gaps) < 1.4 * size:
        return False
    # A loosely justified line stretches all its spaces alike.
    return max(gaps) > 3 * size or max(gaps) > 3 * min(gaps) or len(gaps) < 3


def _is_bold(page: PdfTextPage, index: int) -> bool:
    name = create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page.raw, index, name, len(name), None)
    return bool(_BOLD.search(name.value.rpartition(b"+")[2]))


def _readable(text: str) -> str:
    text = text.replace("\x02", "-")
    if not text.isascii():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    text = _UNREADABLE.sub("\ufffd", text)
    # Word draws its bullets in a symbol font.
    return " ".join(("• " + text[1:] if text[0] == "\ufffd" and text[1:2] == " " else text).split())


def _is_beside(before: Line, after: Line) -> bool:
    """PDFium breaks a line at a superscript or subscript."""
    size = max(before.size, after.size)
    return (
        before.angle == after.angle
        and abs(after.baseline - before.baseline) < 0.6 * size
        and after.left > before.right - 1.5 * size
    )


def _merged(before: Line, after: Line, has_space: bool) -> Line:
    main = max(before, after, key=lambda line: len(line.text))
    gap = after.left - before.right
    has_space = has_space or (gap > 0.15 * main.size and after.text[0] not in ".,;:)")
    return replace(
        main,
        text=before.text + " " * has_space + after.text,
        left=before.left,
        right=after.right,
        in_columns=before.in_columns or after.in_columns or (gap > 2 * main.size and len(before.text) > 8),
    )
