"""A PDF's paragraphs, each with the kind that its type and its words suggest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from graphsum.text import Kind, Language, Passage
from graphsum.text.apparatus import apparatus_kind, list_named
from graphsum.text.layout import ends_sentence, heading_doubt, looks_like_heading
from graphsum.text.passage import SLIGHT
from graphsum.text.sections import numbering_rank

from .headings import Bookmark, levelled
from .lines import Lines
from .paragraphs import BULLET, Body, flow_of, is_long
from .spelling import Joiner

# Formulas and letter-spaced listings are mostly symbols and lone letters.
_PROSE_WORD = re.compile(r"[^\W\d_]{2,}")
_SYMBOL = re.compile(r"[=<>≤≥≈∑∏∫√∈∂×+|^_{}\u2190-\u22ff]")
_INNER_STOP = re.compile(r"[.。](?:(?<=[a-z]{3}\.) [A-Z]|(?<=。))")
_LOOK_BACK, _SHORTEST_PROSE = 40, 6


@dataclass(slots=True)
class _Paragraph:
    text: str
    pages: list[tuple[int, int]]
    lines: int
    size: float
    top: float
    bottom: float
    is_bold: bool
    is_monospaced: bool
    is_in_columns: bool
    is_unfinished: bool
    is_long: bool
    kind: Kind


def passages_of(lines: Lines, bookmarks: Sequence[Bookmark], language: Language, is_slides: bool) -> list[Passage]:
    if not lines.texts:
        return []
    body, joiner = Body.of(lines), Joiner(lines.texts, language)
    found = _paragraphs(lines, body, joiner, language, is_slides)
    # Slides and forms have few full stops; elsewhere, text without one is likely a label or a table's cell.
    punctuated = sum(len(each.text) for each in found if ends_sentence(each.text))
    has_fragments = is_slides or punctuated < 0.15 * int(lines.length.sum())
    titles = _slide_titles(found) if is_slides else None
    kept: list[_Paragraph] = []
    for at, each in enumerate(found):
        if not each.kind:
            is_heading = _is_heading(each, body, language) if titles is None else at in titles
            each.kind = Kind.HEADING if is_heading else _kind(each, body, language, has_fragments)
        if each.kind == Kind.PROSE and not is_slides and (broken := _interrupted(kept, each)):
            broken.text = joiner.before(broken.text, each.text)
            broken.pages.append((len(broken.text), each.pages[0][1]))
            broken.text += each.text
            broken.bottom, broken.is_unfinished = each.bottom, each.is_unfinished
        else:
            kept.append(each)
    for before, each, after in zip(kept, kept[1:], kept[2:], strict=False):
        # Its font may be bold without saying so.
        is_between = before.kind == after.kind == Kind.PROSE and ends_sentence(before.text) and after.lines > 1
        if (
            each.kind == Kind.ASIDE
            and is_between
            and each.lines == 1
            and each.size >= body.size
            and _is_title(each.text)
        ):
            each.kind = Kind.HEADING
    passages = [_passage(each, language, has_fragments) for each in kept]
    sizes = {at: 1 if is_slides else each.size for at, each in enumerate(kept) if each.kind == Kind.HEADING}
    return levelled(passages, sizes, bookmarks, language)


def _paragraphs(lines: Lines, body: Body, joiner: Joiner, language: Language, is_slides: bool) -> list[_Paragraph]:
    flow, texts = flow_of(lines, body, language, is_slides), list(lines.texts)
    for at in flow.continues.nonzero()[0].tolist():
        texts[at] = joiner.before(texts[at], texts[at + 1])
    lasts = (~flow.continues).nonzero()[0]
    firsts = np.append(0, lasts[:-1] + 1)
    counts = lasts + 1 - firsts

    def share(flags: np.ndarray) -> np.ndarray:
        return np.asarray(np.add.reduceat(flags, firsts, dtype=np.int64) / counts)

    columns = (
        *(counts, lines.size[firsts], lines.baseline[firsts], lines.baseline[lasts], share(lines.is_bold) == 1),
        *((share(lines.is_monospaced) > 0.5) & (not body.is_monospaced), share(lines.is_in_columns) > 0.5),
        *(flow.is_unfinished[lasts], is_long(lines, body)[lasts]),
    )
    joined = ["".join(texts[first:end]) for first, end in pairwise([*firsts.tolist(), len(texts)])]
    pages, kinds = (
        [[(0, page)] for page in lines.page[firsts].tolist()],
        map(list(Kind).__getitem__, lines.aside[firsts].tolist()),
    )
    return list(map(_Paragraph, joined, pages, *(column.tolist() for column in columns), kinds))


def _slide_titles(found: Sequence[_Paragraph]) -> set[int]:
    """On each page the topmost of the largest paragraphs, if smaller ones are there too."""
    by_page: dict[int, list[int]] = {}
    for at, each in enumerate(found):
        by_page.setdefault(each.pages[0][1], []).append(at)
    largest = {max(page, key=lambda at: (found[at].size, -found[at].top)): page for page in by_page.values()}
    return {
        title
        for title, page in largest.items()
        if len(found[title].text) < 100 and not BULLET.match(found[title].text)
        if len(page) == 1
        or sum(found[at].size == found[title].size or found[at].top < found[title].top for at in page) == 1
    }


def _is_heading(each: _Paragraph, body: Body, language: Language) -> bool:
    text = each.text
    if each.lines > 3 or text[0].islower() or len(text) >= 200:
        return False
    if each.size > 1.15 * body.size:
        return not text.endswith((".", "。")) and not _is_scrap(text)
    if each.is_in_columns or each.size < 0.78 * body.size or each.is_monospaced or not looks_like_heading(text):
        return False
    is_emphasized = (each.is_bold and not body.is_bold) or each.size > 1.05 * body.size
    is_plain = each.size >= 0.9 * body.size and (
        (text.isascii() and text.isupper() and len(text) > 4) or bool(numbering_rank(text, language))
    )
    return (is_emphasized or is_plain or bool(list_named(text, language))) and not _is_scrap(text)


def _is_title(text: str) -> bool:
    return text[0].isupper() and looks_like_heading(text) and not _is_scrap(text) and not _SYMBOL.search(text)


def _is_scrap(text: str) -> bool:
    """A bit of a formula or a figure's label, whose large or bold type makes it no heading."""
    words = _PROSE_WORD.findall(text)
    is_wordy = any(len(word) > 2 or not word.isascii() for word in words) and sum(map(len, words)) > 0.45 * len(text)
    return not is_wordy or len(_SYMBOL.findall(text)) > len(words) / 4 or BULLET.match(text) is not None


def _kind(each: _Paragraph, body: Body, language: Language, has_fragments: bool) -> Kind:
    text = each.text
    if each.is_monospaced:
        return Kind.CODE
    if each.is_in_columns:
        return Kind.ROW
    if len(text) < _SHORTEST_PROSE and not (has_fragments or ends_sentence(text)):
        return Kind.ASIDE
    if kind := apparatus_kind(text, language):
        return kind
    # The next column may finish what a long line begins.
    is_prose = has_fragments or _is_punctuated(text) or (each.is_unfinished and each.is_long) or BULLET.match(text)
    if not (is_prose or len(text) > 200) or each.size < 0.7 * body.size * (not has_fragments):
        return Kind.ASIDE
    is_formula = each.lines < 3 and sum(map(len, _PROSE_WORD.findall(text))) < 0.4 * len(text)
    return Kind.ASIDE if is_formula else Kind.PROSE


def _is_punctuated(text: str) -> bool:
    return ends_sentence(text) or text.endswith((":", "：", ";", "；")) or bool(_INNER_STOP.search(text))


def _interrupted(kept: Sequence[_Paragraph], each: _Paragraph) -> _Paragraph | None:
    """The paragraph that broke off at the foot of a column, if `each` takes it up, maybe after a float."""
    for at in range(len(kept) - 1, max(len(kept) - _LOOK_BACK, 0) - 1, -1):
        earlier = kept[at]
        if earlier.kind == Kind.HEADING and not each.text[0].islower():
            return None
        if earlier.kind == Kind.PROSE and abs(earlier.size - each.size) < 0.08 * each.size:
            has_moved = each.pages[0][1] > earlier.pages[-1][1] or each.top < earlier.bottom
            return earlier if earlier.is_unfinished and has_moved and not BULLET.match(each.text) else None
    return None


def _passage(each: _Paragraph, language: Language, has_fragments: bool) -> Passage:
    text, kind, pages = each.text.replace("\x02", "-").replace("\u00ad", ""), each.kind, each.pages
    if kind == Kind.PROSE:
        if (bullet := BULLET.match(text)) and bullet.end() < len(text):
            text, kind, pages = (
                text[bullet.end() :],
                Kind.ITEM,
                [(max(at - bullet.end(), 0), page) for at, page in pages],
            )
        elif not (has_fragments or len(text) > 200 or _is_punctuated(text)):
            kind = Kind.ASIDE
    doubt = heading_doubt(text, language) if kind == Kind.HEADING else SLIGHT if kind > Kind.SPEECH else 0.0
    return Passage(text, kind, doubt, 0, tuple(pages))
