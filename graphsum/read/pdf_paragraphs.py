"""Printed lines joined into headings and paragraphs, with wraps and end-of-line hyphens mended."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from graphsum.text import Kind, Language, Passage
from graphsum.text.apparatus import apparatus_kind, list_named
from graphsum.text.characters import is_wide
from graphsum.text.layout import ends_sentence, looks_like_heading
from graphsum.text.lists import list_marker
from graphsum.text.passage import SLIGHT
from graphsum.text.sections import numbering_rank

from .pdf_lines import Line, body_size, commonest

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"(?<![\w-])([^\W\d_][\w-]*)[-‐]$")
_BULLET = re.compile(r"[•·▪◦‣●○■]\s*|[–*-]\s+")
# Formulas and letter-spaced listings are mostly symbols and lone letters.
_PROSE_WORD = re.compile(r"[^\W\d_]{2,}")
_INNER_STOP = re.compile(r"[a-z]{3}\. [A-Z]|。")
_SCRAP = re.compile(r"[=<>≤≥≈∑∏∫√∈∂×+|^_{}\u0370-\u03ff\u2190-\u22ff\ufffd]")


@dataclass(frozen=True)
class _Body:
    """How the running text of a document is set."""

    size: float
    leading: float
    """The distance between lines, in units of their size."""
    monospaced: bool
    bold: bool
    words: Counter[str]
    language: Language

    @classmethod
    def of(cls, lines: Sequence[Line], language: Language) -> "_Body":
        steps = (
            (round((below.baseline - above.baseline) / above.size, 1), len(above.text))
            for above, below in pairwise(lines)
            if above.size == below.size and not ends_sentence(above.text)
        )
        length = sum(len(line.text) for line in lines)
        return cls(
            body_size(lines),
            commonest(step for step in steps if 0.8 < step[0] < 3) or 1.2,
            sum(len(line.text) for line in lines if line.monospaced) > 0.75 * length,
            sum(len(line.text) for line in lines if line.bold) > 0.3 * length,
            Counter(_WORD.findall(" ".join(line.text for line in lines).lower())),
            language,
        )


@dataclass
class _Paragraph:
    lines: list[Line]
    full: bool = False
    """Whether the last line reaches the margin."""

    @property
    def is_unfinished(self) -> bool:
        return self.full and _runs_on(self.lines[-1])


def _runs_on(line: Line) -> bool:
    return not ends_sentence(line.text) and not line.text.endswith((":", "："))


def paragraph_passages(lines: Sequence[Line], language: Language) -> list[Passage]:
    body = _Body.of(lines, language)
    found = [(paragraph, _passage(paragraph.lines, body)) for paragraph in _paragraphs(lines, body)]
    # Slides and forms have few full stops; elsewhere, text without one is a label or a table's cell.
    punctuated = sum(len(passage.text) for _, passage in found if ends_sentence(passage.text))
    keep_fragments = punctuated < 0.15 * sum(len(passage.text) for _, passage in found)
    kept: list[tuple[_Paragraph, bool]] = []
    for paragraph, passage in found:
        if _is_heading(paragraph.lines, passage.text, body):
            kept.append((paragraph, True))
        elif not _is_prose(paragraph, passage.text, body, keep_fragments):
            continue
        elif interrupted := _interrupted(kept, paragraph.lines[0]):
            interrupted.lines += paragraph.lines
            interrupted.full = paragraph.full
        else:
            kept.append((paragraph, False))
    # Larger type is a higher level, and within one size the numbering tells.
    styles = {id(each): _style(each.lines, language) for each, heading in kept if heading}
    levels = {style: min(level, 9) for level, style in enumerate(sorted(set(styles.values())), start=1)}
    passages = (_passage(each.lines, body, levels[styles[id(each)]] if heading else 0) for each, heading in kept)
    return [
        passage
        for passage in passages
        if passage.kind == Kind.HEADING or keep_fragments or _is_punctuated(passage.text) or len(passage.text) > 200
    ]


def _style(lines: Sequence[Line], language: Language) -> tuple[int, int]:
    return -round(lines[0].size), numbering_rank(lines[0].text, language) or numbering_rank("1 ", language) or 0


def _paragraphs(lines: Sequence[Line], body: _Body) -> Iterator[_Paragraph]:
    """Runs of lines that follow each other down a column."""
    first = 0
    for number, line in enumerate(lines):
        following = lines[number + 1] if number + 1 < len(lines) else line
        full = _is_full(line, following, lines[max(0, number - 3) : number + 4])
        if following is line or not _continues(line, following, full, body):
            yield _Paragraph(list(lines[first : number + 1]), full)
            first = number + 1


def _is_full(line: Line, following: Line, neighbours: Sequence[Line]) -> bool:
    """Whether the next word would not have fitted on `line`."""
    margin = max(
        other.right
        for other in neighbours
        if other is line or (abs(other.left - line.left) < 4 * line.size and other.size == line.size)
    )
    next_word = 2 if is_wide(following.text[0]) else 0.6 * len(following.text.split(maxsplit=1)[0]) + 1
    width = margin - line.left
    return width > 10 * line.size and margin - line.right < next_word * line.size + 0.08 * width


def _is_long(line: Line, body: _Body) -> bool:
    return line.right - line.left > 18 * body.size


def _is_same_type(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) < 0.08 * line.size


def _continues(line: Line, following: Line, full: bool, body: _Body) -> bool:
    step = (following.baseline - line.baseline) / max(line.size, following.size)
    if following.page != line.page or not 0.5 < step < max(1.25 * body.leading, 1.5):
        return False
    if _BULLET.match(following.text) and not (full and following.text[0] in "–-" and line.left == following.left):
        return False
    if line.size > 1.15 * max(body.size, following.size):  # a heading, whatever letter opens the text below it
        return False
    runs_on = _runs_on(line)
    if runs_on and full and following.text[0].islower() and not (line.in_columns and following.in_columns):
        return True
    if not _is_same_type(line, following) and not (runs_on and full and line.monospaced != following.monospaced):
        return False
    if line.bold != following.bold and not body.bold and not (full and runs_on and _is_long(line, body)):
        return False
    if line.monospaced != following.monospaced and not body.monospaced:
        return runs_on and full and following.monospaced
    if line.in_columns or following.in_columns:
        return full and runs_on and line.in_columns != following.in_columns and following.left < line.left + line.size
    if not runs_on:
        marker = list_marker(body.language.numerals)
        indented = following.left > line.left + 0.8 * line.size and not marker.match(line.text)
        return full and not indented and not marker.match(following.text)
    return full or line.size > 1.15 * body.size or (following.text[0].islower() and len(line.text) > 25)


def _is_heading(lines: Sequence[Line], text: str, body: _Body) -> bool:
    first = lines[0]
    if len(lines) > 3 or _BULLET.match(text) or text[0].islower() or _is_scrap(text):
        return False
    if first.size > 1.15 * body.size:
        return len(text) < 200 and not text.endswith((".", "。"))
    if first.in_columns or first.size < 0.78 * body.size or (first.monospaced and not body.monospaced):
        return False
    emphasized = (all(line.bold for line in lines) and not body.bold) or first.size > 1.05 * body.size
    plain = first.size >= 0.9 * body.size and (
        (text.isascii() and text.isupper()) or bool(numbering_rank(text, body.language))
    )
    return looks_like_heading(text) and (emphasized or plain or bool(list_named(text, body.language)))


def _is_scrap(text: str) -> bool:
    """A bit of a formula or a figure's label, whose large or bold type makes it no heading."""
    words = _PROSE_WORD.findall(text)
    is_wordy = any(len(word) > 2 or not word.isascii() for word in words) and sum(map(len, words)) > 0.45 * len(text)
    return not is_wordy or len(_SCRAP.findall(text)) > len(words) / 4


def _is_prose(paragraph: _Paragraph, text: str, body: _Body, keep_fragments: bool) -> bool:
    lines = paragraph.lines
    if not body.monospaced and 2 * sum(line.monospaced for line in lines) > len(lines):
        return False
    if 2 * sum(line.in_columns for line in lines) > len(lines) or apparatus_kind(text, body.language):
        return False
    if sum(map(len, _PROSE_WORD.findall(text))) < 0.4 * len(text) or lines[0].size < 0.7 * body.size:
        return False
    # The next column may finish what a long line begins.
    return keep_fragments or _is_punctuated(text) or (paragraph.full and _is_long(lines[-1], body))


def _is_punctuated(text: str) -> bool:
    return ends_sentence(text) or text.endswith((":", "：", ";", "；")) or bool(_INNER_STOP.search(text))


def _interrupted(kept: Sequence[tuple[_Paragraph, bool]], line: Line) -> _Paragraph | None:
    """The paragraph that broke off at the foot of a column, if `line` takes it up, maybe after a float."""
    for paragraph, heading in reversed(kept[-12:]):
        last = paragraph.lines[-1]
        if heading and not line.text[0].islower():
            return None
        if not heading and _is_same_type(last, line):
            moved = line.page > last.page or line.baseline < last.baseline
            return paragraph if paragraph.is_unfinished and moved and not _BULLET.match(line.text) else None
    return None


def _passage(lines: Sequence[Line], body: _Body, level: int = 0) -> Passage:
    parts: list[str] = []
    pages: list[tuple[int, int]] = []
    length = 0
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        text = _mended(line.text, following.text, body) if following else line.text
        if not parts and (bullet := _BULLET.match(text)):
            text = text[bullet.end() :] or text
        if not pages or pages[-1][1] != line.page:
            pages.append((length, line.page))
        parts.append(text.replace("\ufffd", "").replace("\u00ad", "") or " ")
        length += len(parts[-1])
    return Passage("".join(parts), Kind.HEADING if level else Kind.PROSE, SLIGHT * bool(level), level, tuple(pages))


def _mended(text: str, following: str, body: _Body) -> str:
    """`text` as it must end for the `following` line to come straight after it."""
    if broken := _BROKEN_WORD.search(text[-60:]):
        rest = _WORD.match(following)
        compound = rest and body.language.compound.regex.fullmatch(f"{broken[1]}-{rest[0]}")
        if compound and compound.lastgroup == "open":  # "short- and long-term"
            return text + " "
        return text[:-1] if rest and _is_one_word(broken[1], rest[0], body.words, bool(compound)) else text
    unspaced = is_wide(text[-1]) or is_wide(following[0]) or text.endswith(("\u00ad", "/", "—"))
    return text if unspaced or (text[-1] in "-–" and text[-2:-1] != " ") else text + " "


def _is_one_word(head: str, tail: str, words: Counter[str], is_compound: bool) -> bool:
    """Whether a hyphen at the end of a line is the typesetter's. The document's spelling decides first."""
    solid, hyphenated = words[(head + tail).lower()], words[f"{head}-{tail}".lower()]
    if solid or hyphenated:
        return solid >= hyphenated
    if is_compound or head.isupper() != tail.isupper() or tail.istitle() or "-" in head + tail:
        return False
    # Each half is counted once for this very break.
    return not (min(len(head), len(tail)) > 3 and words[head.lower()] > 1 and words[tail.lower()] > 1)
