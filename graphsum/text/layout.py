"""Which line ends of a plain text are meant, and which lines are headings or are not prose."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .apparatus import has_leaders, is_apparatus, listed_under_headings
from .characters import is_wide
from .english import FUNCTION_WORDS

# TABLE is the role of all that is neither prose nor a heading: rows, code, captions, contents and references.
BODY, HEADING, TABLE = range(3)


class Paragraph(NamedTuple):
    start: int
    end: int
    role: int = BODY


LIST_MARKER = re.compile(
    r"""(?:``|["“])?(?:
        [-*+•·▪◦‣●○■–]\s | [•▪●■①-⑳]
      | \(?(?:\d{1,3}|[A-Za-z]{1,2}|[ivxIVX]{1,5})\)(?=\s|\(|[^\x00-\x7f])
      | (?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[IVX]{1,4})\.(?=\s|[^\x00-\x7f])
      | [（(]?[\d一二三四五六七八九十]{1,3}[、）)．]
    )""",
    re.VERBOSE,
)
_LINE = re.compile(r"\S(?:[^\n\r\f\u2028\u2029]*\S)?")
_BLANK_LINE = re.compile(r"(?:\r\n|\n|\r(?!\n))[^\S\n\r]*[\n\r]|[\f\u2029]")
_RULE_STARTS = frozenset("|│┌├└-+=_*~─—")
_RULED = re.compile(r"[|│┌├└].*[|│┐┤┘]$|[-+=_*~─—| ]{4,}$")
_COLUMN_GAP = re.compile(r" {3,}|\t+")
_CODE_SIGNS = ("```", "~~~", ">>>", "$ ", "#", "{", "=")
_FENCE = re.compile(r"(?:```|~~~)[\w+#-]* *$|```+ \w+$")
_PROMPT = re.compile(r"(?:>>>|\$|[\w.-]{1,30}[@:][\w.:~/-]{1,40}[$#]) [A-Za-z_./]|#!/|#include ?[<\"]")
_STATEMENT = re.compile(r"[a-z]{2}\(.*\);$|\) ?\{$|^\}[;,)]*$|^(?:def|class) \w+.*:$|^[\w.\[\]]+ [-+]?= \S.*[^.]$")
_NAMED_HEADING = re.compile(
    r"#{1,6} |(?:``)?(?:SEC\.|SECTION|TITLE|CHAPTER) [\dIVX]+[^a-z]*$"
    r"|\d{1,2}(?:\.\d{1,2})+\.?\s[A-Z\u4e00-\u9fff][^.。\n]{1,60}[?？]$"
)
_CLOSERS = "\"'”’」』）)]`*⁰¹²³⁴⁵⁶⁷⁸⁹"
_FINAL = tuple(".!?。！？…؟।")
_TRAILING_CITATIONS = re.compile(r"(?:\[[\d, –-]{1,20}\])+$")
_PAUSE = (*":;：；,，、—", "--", "; and", "; or", ", and", ", or")
_NARROWEST_WRAP, _WIDEST_WRAP = 28, 170
_LONGEST_HEADING = 90


def ends_sentence(text: str) -> bool:
    """Whether `text` closes with a full stop or its like."""
    if text[-1:] == "]":
        text = _TRAILING_CITATIONS.sub("", text[-60:])
    return text.rstrip(_CLOSERS + " ").endswith(_FINAL)


def _columns(line: str) -> int:
    """The printed width, near enough: a Han character takes three bytes and two columns."""
    if line.isascii():
        return len(line)
    if line[0] < "\u2e80":  # a separate accent takes no column
        line = unicodedata.normalize("NFC", line)
    return (len(line) + len(line.encode("utf-8", "replace"))) // 2


def _is_table_row(line: str) -> bool:
    if (line[0] in _RULE_STARTS and _RULED.match(line)) or has_leaders(line):
        return True
    if "   " not in line and "\t" not in line:
        return False
    return len(_COLUMN_GAP.findall(line)) >= 2 and not ends_sentence(line) and " the " not in line


def _mark_code(lines: Sequence[str], indents: Sequence[int], is_parted: Sequence[bool], is_row: list[bool]) -> None:
    """Mark fenced code, a prompt with the output below it, and statements."""
    fence = None
    in_session = False
    for number, line in enumerate(lines):
        if in_session and is_parted[number - 1]:
            in_session = False
        if len(line) > _WIDEST_WRAP:
            in_session = False
        elif line[0] in "`~" and _FENCE.match(line):
            if fence is not None:
                is_row[fence : number + 1] = [True] * (number + 1 - fence)
            fence = number if fence is None else None
        elif in_session or _PROMPT.match(line) or (line[0] == "#" and indents[number] > 1):
            is_row[number] = in_session = not ends_sentence(line) or not in_session
        elif (line[-1] in "{};:" or "=" in line) and _STATEMENT.search(line):
            is_row[number] |= not line.endswith(");") or line.count(" ") < 2 or " = " in line


def _is_title(line: str) -> bool:
    words = [word for word in line.split() if word not in FUNCTION_WORDS]
    return len(words) > 1 and line[0].isupper() and not any(word[0].islower() for word in words)


def _is_wrapped(line: str, following: str, width: int, margin: int, opens: bool) -> bool:
    """Whether `following` continues `line`, which is `width` columns wide where others reach `margin`."""
    next_word = 2 if is_wide(following[0]) else len(following[:40].split(maxsplit=1)[0]) + 1
    full = _NARROWEST_WRAP <= margin <= _WIDEST_WRAP and width + next_word > 0.85 * margin
    if not full and 16 <= margin == width < _NARROWEST_WRAP and is_wide(line[-1]):  # a newspaper's column
        full = "，" in line or "。" in line or ("，" in following and _columns(following) == width)
    if LIST_MARKER.match(following):
        # "... under subsection\n(b) of this Act" is a wrap, not an item.
        in_list = following[0] in "-*+•▪●■" or (opens and LIST_MARKER.match(line) and following[0] != "(")
        return full and not (in_list or ends_sentence(line) or line.endswith(_PAUSE))
    if ends_sentence(line):
        # Wrapped Chinese fills every line to the margin; lines that merely come near it are paragraphs.
        return full and not (is_wide(line[-1]) and width < margin - 2)
    if line[0] == "#" or line.endswith((":", "：")):
        return full and following[0].islower()
    if following[0].islower() or line.endswith((",", "，", "、", "-")):
        return True
    if line[-12:].rsplit(maxsplit=1)[-1] in FUNCTION_WORDS:
        return full or line[-1].islower()
    return full and not (opens and following[0].isupper() and _is_title(line) and not _is_title(following))


def find_paragraphs(text: str) -> list[Paragraph]:
    """The paragraphs, list items, headings and table rows of `text`, in order."""
    spans = [line.span() for line in _LINE.finditer(text)]
    if len(spans) == 1:
        return [Paragraph(*spans[0])]
    lines = [text[start:end] for start, end in spans]
    is_row = [_is_table_row(line) for line in lines]
    gaps = [text[end:start] for (_, end), (start, _) in pairwise([(0, 0), *spans])]
    # Few gaps differ, so each kind is examined once.
    indents = {gap: min(40, len(gap) - len(gap.rstrip(" "))) for gap in set(gaps)}
    blank = set(filter(_BLANK_LINE.search, indents))
    is_parted = [*(gap in blank for gap in gaps[1:]), True]
    if any(sign in text for sign in _CODE_SIGNS):
        _mark_code(lines, [indents[gap] for gap in gaps], is_parted, is_row)
    widths = [0 if row else _columns(line) + indents[gap] for line, row, gap in zip(lines, is_row, gaps, strict=True)]
    paragraphs = []
    first = 0
    for number, (_, end) in enumerate(spans):
        if not is_parted[number] and widths[number] <= 3 * _WIDEST_WRAP and not (is_row[number] or is_row[number + 1]):
            margin = max(widths[max(first - 1, number - 2, 0) : number + 3])
            if _is_wrapped(lines[number], lines[number + 1], widths[number], margin, number == first):
                continue
        paragraphs.append(Paragraph(spans[first][0], end, TABLE if is_row[number] else BODY))
        first = number + 1
    texts = [text[start:end] for start, end, _ in paragraphs]
    _mark_headings(texts, paragraphs)
    # The entries of a list look like headings too, but have no blank line below them.
    listed = listed_under_headings(
        texts,
        [role == HEADING and bool(_BLANK_LINE.search(text, end, end + 9)) for _, end, role in paragraphs],
    )
    return [
        paragraph._replace(role=TABLE) if number in listed or is_apparatus(texts[number]) else paragraph
        for number, paragraph in enumerate(paragraphs)
    ]


def looks_like_heading(line: str) -> bool:
    return (
        _columns(line) <= _LONGEST_HEADING
        and not ends_sentence(line)
        and not line.endswith(_PAUSE)
        and not line.startswith(("- ", "* ", "+ ", "•", "▪", "●"))
        and "。" not in line
    )


def _mark_headings(texts: Sequence[str], paragraphs: list[Paragraph]) -> None:
    """A heading is a short unpunctuated line above prose. Many in a row are a list or verse instead."""
    run: list[int] = []
    introduced = False
    for number, (start, end, role) in enumerate(paragraphs):
        line = texts[number]
        if role != BODY:
            introduced = False
            continue
        if len(line) < 300 and _NAMED_HEADING.match(line):
            paragraphs[number] = Paragraph(start, end, HEADING)
        elif len(line) <= _LONGEST_HEADING and looks_like_heading(line):
            run.append(number)
        else:
            if len(run) <= 3 and not introduced:
                for above in run:
                    paragraphs[above] = paragraphs[above]._replace(role=HEADING)
            run.clear()
            introduced = line.endswith((":", "："))
