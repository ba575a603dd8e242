"""What PDFium says of one page. A call costs as much as a line's whole layout, so only a few glyphs are asked about."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from ctypes import PYFUNCTYPE, addressof, c_double, c_int, c_ulong, c_void_p, cast
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from graphsum.text import Bools, Floats, Ints
from graphsum.text.layout import columns

from ..content import superscript

_STAMP_CHARACTERS, _FONT_NAME_BYTES = 80, 64
_NARROWEST_COLUMN = 25
_DIGITS_ON_A_WORD = re.compile(r"[0-9](?<=\S.)[0-9]*+(?![\w\]])")
# A line whose half-em cells are wider than this, in ems, may have a gap in it. Of the others, every few are sampled.
_LOOSE_PITCH, _SAMPLED = 0.53, 8


def _plain(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The same C function taking addresses as integers and keeping the GIL, which halves the cost of a call."""
    return PYFUNCTYPE(result, c_void_p, c_int, *arguments)(cast(function, c_void_p).value or 0)


_origin = _plain(raw.FPDFText_GetCharOrigin, c_int, c_void_p, c_void_p)
_matrix = _plain(raw.FPDFText_GetMatrix, c_int, c_void_p)
_font = _plain(raw.FPDFText_GetFontInfo, c_ulong, c_void_p, c_ulong, c_void_p)
_font_size = _plain(raw.FPDFText_GetFontSize, c_double)
_unicode = _plain(raw.FPDFText_GetUnicode, c_int)


class Segments(NamedTuple):
    """A page's text between PDFium's line ends, in the order that it is drawn. That is nearly always reading order."""

    texts: list[str]
    measures: Floats
    """A row each: `left`, `right`, `baseline`, `size`, whether it runs another way than the page, and its gaps.

    Lengths are in points, along and across the page's direction of writing; the baseline grows downward.
    """
    fonts: Any
    """The names of the fonts at each one's start, middle and end."""
    length: int = 0
    unreadable: int = 0
    is_picture: bool = False
    is_landscape: bool = False


class _Glyphs:
    def __init__(self, text_page: Any) -> None:
        self._handle, self.count = addressof(text_page.contents), raw.FPDFText_CountChars(text_page)
        units = np.zeros(2 * self.count + 2, dtype=np.uint16)
        written = raw.FPDFText_GetText(text_page, 0, self.count, units.ctypes.data_as(raw.FPDF_WIDESTRING)) - 1
        self.codes: Ints = units[: self.count].astype(np.uint32)
        if written != self.count:  # PDFium's string leaves out some glyphs, and its offsets are then no indices
            self.codes = np.fromiter(map(_unicode, repeat(self._handle), range(self.count)), np.uint32).clip(
                max=0x10FFFF
            )
        # It writes a hyphen at the end of a line as one of these, with no line end after it.
        self.codes[self.codes == 0xFFFE] = 2

    def _filled(self, function: Callable[..., Any], indices: Ints, table: Any, *more: Any) -> Any:
        start, step = table.ctypes.data, table.strides[0]
        rows = range(start, start + step * len(table), step or 1)
        others = [range(rows.start + 8, rows.stop + 8, rows.step)] if function is _origin else map(repeat, more)
        deque(map(function, repeat(self._handle), indices.tolist(), rows, *others), maxlen=0)
        return table

    def origins(self, indices: Ints) -> Any:
        """As complex numbers."""
        return self._filled(_origin, indices, np.zeros(len(indices), dtype=np.complex128))

    def settings(self, indices: Ints) -> tuple[Floats, Any]:
        """Each glyph's size, and its direction as a complex number of length 1."""
        matrix = self._filled(_matrix, indices, np.zeros((len(indices), 3), dtype=np.complex64))
        direction = matrix[:, 0] / np.maximum(np.abs(matrix[:, 0]), 1e-9)
        sizes = np.fromiter(map(_font_size, repeat(self._handle), indices.tolist()), np.float64, len(indices))
        return np.abs(sizes * (matrix[:, 1] * direction.conj()).imag), direction

    def fonts(self, indices: Ints) -> Any:
        return self._filled(
            _font, indices, np.zeros(len(indices), dtype=f"S{_FONT_NAME_BYTES}"), _FONT_NAME_BYTES, None
        )


def page_segments(pdf: pdfium.PdfDocument, number: int) -> Segments:
    if not (page := raw.FPDF_LoadPage(pdf.raw, number)):
        raise pdfium.PdfiumError("a page cannot be loaded")
    try:
        segments, turns = _read(page)
        # PDFium orders the text as the page is shown, which is backwards if the text is not upright there.
        if segments.texts and turns != raw.FPDFPage_GetRotation(page):
            raw.FPDFPage_SetRotation(page, turns)
            segments, _ = _read(page)
        is_landscape = raw.FPDF_GetPageWidthF(page) > raw.FPDF_GetPageHeightF(page)
    finally:
        raw.FPDF_ClosePage(page)
    is_picture = segments.length < _STAMP_CHARACTERS and _is_picture(pdf[number], segments.length)
    return segments._replace(is_picture=is_picture, is_landscape=is_landscape)


def _is_picture(page: pdfium.PdfPage, characters: int) -> bool:
    """Whether the page is filled by an image, or is drawn at length without any text."""
    width, height = page.get_size()
    bounds = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(
        covered > width * height / (2 if characters else 10) or (not characters and len(list(page.get_objects())) > 50)
    )


def _read(page: Any) -> tuple[Segments, int]:
    """The segments, and the quarter turns that make most of them upright."""
    if not (text_page := raw.FPDFText_LoadPage(page)):
        raise pdfium.PdfiumError("a page's text cannot be loaded")
    try:
        raw.FPDF_GetPageBoundingBox(page, box := raw.FS_RECTF())
        return _segments(_Glyphs(text_page), box)
    finally:
        raw.FPDFText_ClosePage(text_page)


def _segments(glyphs: _Glyphs, box: Any) -> tuple[Segments, int]:
    codes = glyphs.codes
    is_hyphen = codes == 2
    printed = ((codes > 32) & (codes != 0xA0) & (codes != 0x3000) | is_hyphen).nonzero()[0]
    if not len(printed):
        return Segments([], np.zeros((0, 6)), np.zeros((0, 3), dtype="S1")), 0
    breaks = printed.searchsorted(((codes == 10) | is_hyphen).nonzero()[0], "right")
    bounds = np.array(sorted({0, len(printed), *breaks.tolist()}))
    firsts, lasts, middles = printed[bounds[:-1]], printed[bounds[1:] - 1], printed[(bounds[:-1] + bounds[1:] - 1) // 2]
    asked = np.concatenate((firsts, middles, lasts))
    places = glyphs.origins(asked).reshape(3, -1)
    sizes, directions = glyphs.settings(middles)
    turns = np.rint(np.angle(directions) / (np.pi / 2)).astype(np.int64) % 4
    turn = int(np.bincount(turns, lasts - firsts + 1).argmax())
    upright = (-1j) ** turn
    is_shown = (sizes > 0) & _is_within(places, box).any(axis=0)
    (start, middle, end), is_wide = places * upright, codes >= 0x2E80
    left, right = np.minimum(start.real, end.real), np.maximum(start.real, end.real) + sizes * (1 + is_wide[lasts]) / 2
    cells = lasts - firsts + 1 + np.add.reduceat(is_wide, firsts, dtype=np.int64)
    is_askew = (directions * upright).real < 0.98
    measures = np.stack((left, right, -middle.imag, sizes.round(1), is_askew, np.zeros(len(left))), axis=1)
    text = _with_superscripts(str(codes.data, "utf-32-le", "surrogatepass"), glyphs, upright)
    texts = [text[first:stop] for first, stop in zip(firsts.tolist(), (lasts + 1).tolist(), strict=True)]
    # A line whose middle is in the page's usual font is neither bold nor code throughout, whatever its ends are.
    fonts = glyphs.fonts(middles)[:, None].repeat(3, axis=1)
    unusual = (fonts[:, 1] != fonts[(lasts - firsts).argmax(), 1]).nonzero()[0]
    fonts[unusual, ::2] = glyphs.fonts(np.concatenate((firsts[unusual], lasts[unusual]))).reshape(2, -1).T

    def gaps_in(among: Bools) -> _Gaps:
        return _gaps(glyphs, printed, firsts, among & ~is_askew, sizes, upright)

    is_sampled = np.zeros(len(left), dtype=np.bool_)
    is_sampled[1::_SAMPLED] = True
    is_tight = right - left < _LOOSE_PITCH * sizes * cells
    gaps = gaps_in((is_sampled & (cells > 40)) | (~is_tight & (right - left > 3 * sizes)))
    if (is_tight & (cells > 40))[gaps.segment].any():
        gaps = gaps_in(np.ones(len(left), dtype=np.bool_))
    measures[:, 5] = np.bincount(gaps.segment, minlength=len(left))
    order = is_shown.nonzero()[0].tolist()
    if np.count_nonzero((measures[:, 5] == 1) & (cells > 2 * _NARROWEST_COLUMN)) > 2:
        texts, measures, fonts, order = _in_columns(texts, measures, fonts, order, gaps, firsts)
    unreadable = np.count_nonzero((codes == 0xFFFD) | (codes - np.uint32(0xE000) < 0x1900) | ((codes < 9) & ~is_hyphen))
    return Segments([texts[at] for at in order], measures[order], fonts[order], len(codes), int(unreadable)), turn


def _is_within(places: Any, box: Any) -> Any:
    return (
        (box.left <= places.real) & (places.real <= box.right) & (box.bottom <= places.imag) & (places.imag <= box.top)
    )


def _with_superscripts(text: str, glyphs: _Glyphs, upright: complex) -> str:
    """With raised digits for those that are smaller and higher than the character before them."""
    spans = [found.span() for found in _DIGITS_ON_A_WORD.finditer(text)]
    if not spans:
        return text
    # The character that each stands on, before any minus sign, and its last digit.
    asked = np.array([(max(start - 1 - (text[start - 1] in "-−–"), 0), end - 1) for start, end in spans]).T
    base, last = (glyphs.origins(asked.ravel()) * upright).imag.reshape(2, -1)
    if not len(higher := (last > base + 1).nonzero()[0]):
        return text
    sizes = glyphs.settings(asked[:, higher].ravel())[0].reshape(2, -1)
    for at in higher[(sizes[1] < 0.9 * sizes[0]) & ((last - base)[higher] < sizes[0])].tolist():
        inner = np.arange(asked[0, at], end := spans[at][1])
        start = inner[((glyphs.origins(inner) * upright).imag > base[at] + 1).argmax()]
        text = text[:start] + superscript(text[start:end]) + text[end:]
    return text


class _Gaps(NamedTuple):
    """Spaces much wider than a line's others, as between the cells of a table."""

    segment: Ints
    resumes: Ints
    """The index of the glyph after each."""
    ends: Floats
    starts: Floats


def _gaps(glyphs: _Glyphs, printed: Ints, firsts: Ints, among: Bools, sizes: Floats, upright: complex) -> _Gaps:
    spaces = (printed[1:] - printed[:-1] > 1).nonzero()[0]
    before, after = printed[spaces], printed[spaces + 1]
    segment = firsts.searchsorted(before, "right") - 1
    # The space after a list's marker or a section's number is none.
    kept = among[segment] & (segment == firsts.searchsorted(after, "right") - 1) & (before - firsts[segment] > 5)
    kept |= (
        among[segment]
        & (glyphs.codes[before] | 32 > 96)
        & (before - firsts[segment] > 1)
        & (glyphs.codes[before + 1] == 32)
        & (glyphs.codes[after - 1] == 32)
    )
    before, after, segment = before[kept], after[kept], segment[kept]
    ends, starts = (glyphs.origins(np.concatenate((before, after))) * upright).real.reshape(2, -1)
    ends = ends + sizes[segment] * (1 + (glyphs.codes[before] >= 0x2E80)) / 2
    widths, narrowest = starts - ends, np.full(len(firsts), np.inf)
    np.minimum.at(narrowest, segment, widths)
    # A loosely justified line stretches all its spaces alike.
    is_even = (widths < 3 * narrowest[segment]) & (np.bincount(segment, minlength=1)[segment] >= 3)
    is_gap = widths > np.where(is_even, 3, 1.4) * sizes[segment]
    return _Gaps(segment[is_gap], after[is_gap], ends[is_gap], starts[is_gap])


def _in_columns(
    texts: list[str], measures: Floats, fonts: Any, order: Sequence[int], gaps: _Gaps, firsts: Ints
) -> tuple[list[str], Floats, Any, list[int]]:
    """Two columns of prose that are drawn row by row, as one after the other."""
    gutter = float(np.sort(gaps.starts)[len(gaps.starts) // 2])
    is_gutter = (np.abs(gaps.starts - gutter) < 15) & (measures[gaps.segment, 5] == 1)
    rows, cuts = gaps.segment[is_gutter].tolist(), (gaps.resumes - firsts[gaps.segment])[is_gutter].tolist()
    halves = [(texts[row][:cut].rstrip(), texts[row][cut:]) for row, cut in zip(rows, cuts, strict=True)]
    widths = [sum(columns(half[side]) for half in halves) / max(len(halves), 1) for side in (0, 1)]
    if len(rows) < 3 or min(widths) < _NARROWEST_COLUMN or 2 * len(rows) < rows[-1] - rows[0] + 1:
        return texts, measures, fonts, list(order)
    measures[rows, 5] = 0
    rights = measures[rows]
    rights[:, 0], measures[rows, 1] = gaps.starts[is_gutter], gaps.ends[is_gutter]
    right_of = {row: len(texts) + place for place, row in enumerate(rows)}
    for row, (half, _) in zip(rows, halves, strict=True):
        texts[row] = half
    # The longer column goes on alone below the last shared row.
    last = rows[-1]
    while last + 1 < len(texts) and (measures[last + 1, 1] < gutter or measures[last + 1, 0] > gutter - 15):
        last += 1
    inside = [at for at in order if rows[0] <= at <= last]
    second = [right_of.get(at, at) for at in inside if at in right_of or measures[at, 0] > gutter - 15]
    first = [at for at in inside if measures[at, 0] <= gutter - 15]
    order = [*(at for at in order if at < rows[0]), *first, *second, *(at for at in order if at > last)]
    return texts + [half for _, half in halves], np.vstack((measures, rights)), np.vstack((fonts, fonts[rows])), order
