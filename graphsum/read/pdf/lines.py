"""The printed lines of a whole PDF, as columns of arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from graphsum.text import Bools, Floats, Ints

from .pages import Segments
from .spelling import readable

_BOLD = re.compile(rb"bold|black|heavy|demi|medi|bx|simhei|fandolhei|cmb|[-.]b$|TB$", re.IGNORECASE)
_MONOSPACED = re.compile(rb"courier|mono(?!type)|consol|menlo|monaco|nimbusmon|cm[a-z]*tt|sftt|txtt", re.IGNORECASE)


@dataclass(frozen=True)
class Lines:
    texts: list[str]
    page: Ints
    left: Floats
    right: Floats
    baseline: Floats
    size: Floats
    length: Ints
    is_bold: Bools
    is_monospaced: Bools
    is_in_columns: Bools
    is_askew: Bools
    aside: Ints
    """The `Kind` of a line that stands outside the running text, and else 0."""

    def take(self, indices: Ints) -> Lines:
        columns: dict[str, Any] = {field.name: getattr(self, field.name)[indices] for field in fields(self)[1:]}
        return replace(self, texts=[self.texts[index] for index in indices.tolist()], **columns)

    def body_size(self) -> float:
        """The type size of the running text."""
        return commonest(self.size, np.where(self.is_monospaced | self.is_in_columns, 1.0, self.length**2.0))

    def page_starts(self) -> Ints:
        return np.diff(self.page, prepend=-1).nonzero()[0]


def commonest(values: Floats, weights: Any) -> float:
    """The value with the greatest total weight, or 0."""
    distinct, which = np.unique(values, return_inverse=True)
    return float(distinct[np.bincount(which, weights).argmax()]) if len(distinct) else 0.0


def lines_of(pages: Sequence[Segments]) -> Lines:
    """Join the segments that PDFium parts at a superscript, a subscript or a drop capital."""
    texts = [text for page in pages for text in page.texts]
    page = np.arange(1, len(pages) + 1).repeat([len(page.texts) for page in pages])
    left, right, baseline, size, is_askew, gaps = np.vstack([page.measures for page in pages]).T
    length = np.fromiter(map(len, texts), np.int64, len(texts))
    larger, gap = np.maximum(size[:-1], size[1:]), left[1:] - right[:-1]
    is_near = (page[1:] == page[:-1]) & (is_askew[1:] == is_askew[:-1]) & (gap > -1.5 * larger)
    drop = baseline[:-1] - baseline[1:]
    is_capital = (
        is_near & (length[:-1] == 1) & (size[:-1] > 1.8 * size[1:]) & (drop > 0) & (drop < size[:-1]) & (gap < larger)
    )
    is_beside = is_near & (np.abs(drop) < 0.6 * larger) | is_capital
    joints = ["\n"] * len(texts)
    for at in is_beside.nonzero()[0].tolist():
        is_spaced = gap[at] > 0.15 * larger[at] and texts[at + 1][0] not in ".,;:)"
        joints[at] = " " * bool(is_spaced and not (is_capital[at] and texts[at + 1][0].islower()))
    texts = list(map(str.strip, readable("".join(map(str.__add__, texts, joints))).split("\n")[:-1]))
    opens = np.append(True, ~is_beside)
    starts, line = opens.nonzero()[0], opens.cumsum() - 1
    main = np.lexsort((-length, line))[starts]
    is_bold, is_monospaced = _type(
        np.vstack([page.fonts for page in pages if page.texts]), (right - left) / size / length, length
    )
    gaps[1:] += is_beside & ~is_capital & (gap > 2 * larger) & (length[:-1] > 8)
    lines = Lines(
        texts,
        page[starts],
        np.where(np.append(is_capital, False)[starts], left[main], left[starts]),
        np.maximum.reduceat(right, starts),
        baseline[main],
        size[main],
        np.fromiter(map(len, texts), np.int64, len(texts)),
        is_bold[main],
        is_monospaced[main],
        np.add.reduceat(gaps, starts) > 0,
        is_askew[starts] > 0,
        np.zeros(len(starts), dtype=np.int64),
    )
    return lines if lines.length.all() else lines.take(lines.length.nonzero()[0])


def _type(fonts: Any, pitch: Floats, length: Ints) -> tuple[Bools, Bools]:
    """Whether each segment is bold throughout, and monospaced throughout."""
    listed = fonts.ravel().tolist()
    numbers = {name: number for number, name in enumerate(dict.fromkeys(listed))}
    font = np.fromiter(map(numbers.__getitem__, listed), np.int64).reshape(-1, 3)
    names = [name.rpartition(b"+")[2] for name in numbers]
    is_bold, is_monospaced = (np.array([bool(kind.search(name)) for name in names]) for kind in (_BOLD, _MONOSPACED))
    # Few monospaced fonts say so, but all their lines advance alike.
    is_pure = (font[:, 0] == font[:, 1]) & (font[:, 1] == font[:, 2]) & (length > 10)
    for number in (np.bincount(font[is_pure, 1], minlength=1) >= 5).nonzero()[0].tolist():
        pitches = pitch[is_pure & (font[:, 1] == number)]
        usual = np.sort(pitches)[len(pitches) // 2]
        is_monospaced[number] |= bool(0.45 < usual < 0.7 and np.mean(np.abs(pitches - usual) < 0.004) > 0.7)
    return np.asarray(is_bold[font].all(axis=1)), np.asarray(is_monospaced[font].all(axis=1))
