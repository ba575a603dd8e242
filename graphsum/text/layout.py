"""Which line ends of a plain text are meant, and which lines are headings or are not prose."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .apparatus import find_apparatus, has_leaders, outside_licence
from .characters import count_words, is_wide
from .language import Language
from .lists import list_marker
from .passage import FAIR, SLIGHT, Extent, Kind, Passage
from .title_case import is_title_case, is_written_as_title
from .titled_clauses import with_clause_titles
from .turns import Turn, find_turns

_LINE_ENDS = "\n\r\f\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_LINE_ENDS}]*\S)?")
_BLANK_LINE = re.compile(r"(?:\r\n|\n|\r(?!\n))[^\S\n\r]*[\n\r]|[\f\u2029]")
_RULE_STARTS = frozenset("|│┌├└-+=_*~─—")
_RULED = re.compile(r"[|│┌├└].*[|│┐┤┘]$|[-+=_*~─—| ]{4,}$")
_COLUMN_GAP = re.compile(r" {3,}|\t+")
_CODE_SIGNS = ("```", "~~~", ">>>", "$ ", "#", "{", "=")
_FENCE = re.compile(r"(?:```|~~~)[\w+#-]* *$|```+ \w+$")
_PROMPT = re.compile(r"(?:>>>|\$|[\w.-]{1,30}[@:][\w.:~/-]{1,40}[$#]) [A-Za-z_./]|#!/|#include ?[<\"]")
_STATEMENT = re.compile(r"[a-z]{2}\(.*\);$|\) ?\{$|^\}[;,)]*$|^(?:def|class) \w+.*:$|^[\w.\[\]]+ [-+]?= \S.*[^.]$")
_STATEMENT_END = re.compile(r"^\}|\w\w\(.*\);$| = .*;$|^[a-z]+(?: \S*[\d.(\[]\S*)?;$|[;{].*\}[;)]*$")
_MARKED_HEADING, _ROOT_PROMPT = re.compile(r"(#{1,6}) "), re.compile(r"# [a-z]\S* ")
_NUMBERED_QUESTION = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?\s[A-Z\u4e00-\u9fff][^.。\n]{1,60}[?？]$")
_CLOSERS = "\"'”’」』）)]»«“`*\u00a0\u202f⁰¹²³⁴⁵⁶⁷⁸⁹"
_FINAL = frozenset(".!?。！？…؟।۔։።")
_TRAILING_CITATIONS = re.compile(r"(?:\[[\d, –-]{1,20}\])+$")
_PAUSE = re.compile(r"(?:[:;：；,，、—]|--|[;,] [a-z]{1,3})$")
_NARROWEST_WRAP, _WIDEST_WRAP = 28, 170
_LONGEST_HEADING, _LONGEST_NAMED_HEADING = 90, 300
_NARROWEST_UTTERANCES = 50
_SENTENCE_WORDS, _SENTENCE_CHARACTERS = 8, 20


def ends_sentence(text: str) -> bool:
    """Whether `text` closes with a full stop or its like."""
    if (last := text[-1:]) in _FINAL or last.isalpha():
        return last in _FINAL
    if last == "]":
        text = _TRAILING_CITATIONS.sub("", text[-60:])
    return text.rstrip(_CLOSERS + " ")[-1:] in _FINAL


def columns(line: str) -> int:
    """The printed width, near enough: a Han character takes three bytes and two columns."""
    if line.isascii():
        return len(line)
    if len(line) > 3 * _WIDEST_WRAP:  # no margin is so wide
        return len(line)
    if line[0] < "\u2e80":  # a separate accent takes no column
        line = unicodedata.normalize("NFC", line)
    return (len(line) + len(line.encode("utf-8", "replace"))) // 2


def _is_table_row(line: str, language: Language) -> bool:
    if (line[0] in _RULE_STARTS and _RULED.match(line)) or has_leaders(line):
        return True
    if "   " not in line and "\t" not in line:
        return False
    is_aligned = len(_COLUMN_GAP.findall(line)) >= 2 and not ends_sentence(line)
    return is_aligned and sum(map(language.stop_words.__contains__, line.split())) < 2


def _code_lines(lines: Sequence[str], indents: Sequence[int], is_parted: Sequence[bool]) -> Iterator[int]:
    """Fenced code, a prompt with the output below it, and statements."""
    fence = None
    in_session = False
    for number, line in enumerate(lines):
        in_session = in_session and not is_parted[number - 1]
        if len(line) > _WIDEST_WRAP:
            in_session = False
        elif line[0] in "`~" and _FENCE.match(line):
            if fence is not None:
                yield from range(fence, number + 1)
            fence = number if fence is None else None
        elif in_session or _PROMPT.match(line) or (line[0] == "#" and indents[number] > 1):
            if in_session := not ends_sentence(line) or not in_session:
                yield number
        elif (line[-1] in "{};:" or "=" in line) and _STATEMENT.search(line):
            yield from [number] * (not line.endswith(");") or line.count(" ") < 2 or " = " in line)


def _is_wrapped(line: str, following: str, width: int, margin: int, opens: bool, language: Language) -> bool:
    """Whether `following` continues `line`, which is `width` columns wide where others reach `margin`."""
    next_word = 2 if is_wide(following[0]) else len(following[:40].split(maxsplit=1)[0]) + 1
    full = _NARROWEST_WRAP <= margin <= _WIDEST_WRAP and width + next_word > 0.85 * margin
    if not full and 16 <= margin == width < _NARROWEST_WRAP and is_wide(line[-1]):  # a newspaper's column
        full = "，" in line or "。" in line or ("，" in following and columns(following) == width)
    if (marker := list_marker(language.numerals)).match(following):
        # "... under subsection\n(b) of this Act" is a wrap, not an item.
        in_list = following[0] in "-*+•▪●■" or (opens and marker.match(line) and following[0] != "(")
        return full and not (in_list or ends_sentence(line) or _PAUSE.search(line[-6:]))
    if ends_sentence(line):
        # Wrapped Chinese fills every line to the margin; lines that merely come near it are paragraphs.
        return full and not (is_wide(line[-1]) and width < margin - 2)
    if line[0] == "#" or line.endswith((":", "：")):
        return full and following[0].islower()
    if following[0].islower() or line.endswith((",", "，", "、", "-")):
        return True
    if line[-12:].rsplit(maxsplit=1)[-1] in language.stop_words:
        return full or line[-1].islower()
    is_title = (
        opens and following[0].isupper() and is_title_case(line, language) and not is_title_case(following, language)
    )
    return full and not is_title


def _is_one_utterance_a_line(lines: Sequence[str]) -> bool:
    """Whether line ends are all the punctuation there is, as in dictation: no stops, and too ragged for wrapping."""
    if len(lines) < 4 or any(map(ends_sentence, lines[:-1])) or any(". " in line or "。" in line for line in lines):
        return False
    margin = max(map(len, lines))
    short = sum(len(line) + len(following.split(maxsplit=1)[0]) < margin for line, following in pairwise(lines))
    return margin > _NARROWEST_UTTERANCES and 3 * short > len(lines)


def _joined_lines(
    text: str, spans: Sequence[tuple[int, int]], lines: Sequence[str], language: Language
) -> list[Extent]:
    """Wrapped lines as paragraphs, and each row and line of code by itself."""
    kinds = [Kind.ROW if _is_table_row(line, language) else Kind.PROSE for line in lines]
    gaps = [text[end:start] for (_, end), (start, _) in pairwise([(0, 0), *spans])]
    # Few gaps differ, so each kind is examined once.
    indents = {gap: min(40, len(gap) - len(gap.rstrip(" "))) for gap in set(gaps)}
    blank = set(filter(_BLANK_LINE.search, indents))
    is_parted = [True] * len(lines) if _is_one_utterance_a_line(lines) else [*(gap in blank for gap in gaps[1:]), True]
    if any(map(text.__contains__, _CODE_SIGNS)):
        for number in _code_lines(lines, [indents[gap] for gap in gaps], is_parted):
            kinds[number] = Kind.CODE
    # A sentence is prose even between fences, or in a justified line.
    kinds = [
        Kind.PROSE if kind and reads_as_prose(line, language) else kind for line, kind in zip(lines, kinds, strict=True)
    ]
    widths = [0 if kind else columns(line) + indents[gap] for line, kind, gap in zip(lines, kinds, gaps, strict=True)]
    # Where most of a text has a paragraph to a line, a short line that looks full is a title.
    least_margin = _WIDEST_WRAP + 1 if 2 * sum(w for w in widths if w > _WIDEST_WRAP) > sum(widths) else 0
    extents = []
    first = 0
    for number, (_, end) in enumerate(spans):
        if not is_parted[number] and widths[number] <= 3 * _WIDEST_WRAP and not (kinds[number] or kinds[number + 1]):
            margin = max(least_margin, *widths[max(first - 1, number - 2, 0) : number + 3])
            if _is_wrapped(lines[number], lines[number + 1], widths[number], margin, number == first, language):
                continue
        extents.append(Extent(spans[first][0], end, kinds[number], SLIGHT if kinds[number] else 0.0))
        first = number + 1
    return extents


def find_passages(text: str, language: Language) -> list[Extent]:
    """The paragraphs, list items, headings, rows and code of `text`, in order. All but prose are guesses."""
    if (stripped := text.strip()) and not any(map(stripped.__contains__, _LINE_ENDS)):
        return [Extent(start := text.index(stripped[0]), start + len(stripped))]
    spans = [line.span() for line in _LINE.finditer(text)]
    lines = [text[start:end] for start, end in spans]
    if turns := find_turns(lines):
        return _speech(text, spans, lines, turns, language)
    # Much text has a paragraph to a line, too long for any margin, and nothing else.
    is_plain = all(map(ends_sentence, lines[:-1])) and columns(max(lines, key=len, default="")) > _WIDEST_WRAP
    extents = [Extent(*span) for span in spans] if is_plain else _joined_lines(text, spans, lines, language)
    texts = [text[extent.start : extent.end] for extent in extents]
    _mark_headings(texts, extents, language)
    # The entries of a list look like headings too, but have no blank line below them.
    is_heading = [
        each.kind is Kind.HEADING and bool(_BLANK_LINE.search(text, each.end, each.end + 9)) for each in extents
    ]
    for number, kind in find_apparatus(texts, is_heading, language).items():
        extents[number] = extents[number]._replace(kind=kind, doubt=SLIGHT)
    for number in outside_licence(texts):
        extents[number] = extents[number]._replace(kind=Kind.ASIDE, doubt=0.0)
    return with_clause_titles(text, extents, language)


def _speech(
    text: str, spans: Sequence[tuple[int, int]], lines: Sequence[str], turns: Sequence[Turn | None], language: Language
) -> list[Extent]:
    """A transcript's turns, without their labels. A line with none goes on from the one above, if it is wrapped."""
    extents: list[Extent] = []
    is_open = False
    for (start, end), above, line, turn in zip(spans, ["", *lines], lines, turns, strict=False):
        is_open = is_open and not (turn and turn.start) and not _BLANK_LINE.search(text, extents[-1].end, start)
        if is_open and not ends_sentence(above) and (columns(above) > _NARROWEST_UTTERANCES or _PAUSE.search(above)):
            extents[-1] = extents[-1]._replace(end=end)
        elif is_open:
            extents.append(extents[-1]._replace(start=start, end=end))
        elif turn and start + turn.start < end:
            extents.append(Extent(start + turn.start, end, Kind.SPEECH, speaker=turn.speaker, time=turn.time))
        elif not turn:
            is_heading = looks_like_heading(line)
            extents.append(Extent(start, end, *((Kind.HEADING, heading_doubt(line, language)) if is_heading else ())))
        is_open = bool(extents) and extents[-1].end == end and extents[-1].kind != Kind.HEADING
    return extents


def plain_passages(text: str, language: Language) -> list[Passage]:
    """The same, for a plain text inside a file of another format."""
    return [
        Passage(text[each.start : each.end], each.kind, each.doubt, each.level, speaker=each.speaker)
        for each in find_passages(text, language)
    ]


def looks_like_heading(line: str) -> bool:
    return (
        not ends_sentence(line)
        and columns(line) <= _LONGEST_HEADING
        and not _PAUSE.search(line[-6:])
        and not (line[0] in "“‘" and "," in line)
        and not line.startswith(("- ", "* ", "+ ", "•", "▪", "●"))
        and "。" not in line
    )


def is_named_heading(line: str, language: Language) -> bool:
    """Whether `line` is a title under a name and a number, as "Item 7. Risk Factors." is, with a stop or without."""
    named = language.numbering.regex.match(line) if len(line) < _LONGEST_NAMED_HEADING else None
    if not named or named.lastgroup not in ("part", "chapter", "section"):
        return False
    title = line[named.end() :].strip(" .:–—-\u3000\u00a0")
    if not title or is_wide(title[0]):
        return not title or looks_like_heading(line)
    return is_written_as_title(title, language)


def looks_like_code(line: str) -> bool:
    """Whether a line that ends in a brace or a semicolon is a statement, and not a clause of a list."""
    return len(line) < _WIDEST_WRAP and (line[-1] == "{" or _STATEMENT_END.search(line) is not None)


def reads_as_prose(text: str, language: Language) -> bool:
    """Whether `text` is a sentence by its stop, its length and its grammar, whatever it is set as."""
    if (
        not ends_sentence(text)
        or 30 * sum(map(text.count, "{}=<>_|\\")) > len(text)
        or text.startswith(("#", "//", "/*"))
    ):
        return False
    if is_wide(text[-1]):
        return count_words(text) >= _SENTENCE_CHARACTERS / 2
    words = text.split()
    return len(words) >= _SENTENCE_WORDS - 2 and sum(map(language.stop_words.__contains__, words)) >= 0.15 * len(words)


def heading_doubt(line: str, language: Language) -> float:
    """A line as long as a sentence, and not in title case, may be one that lacks its stop."""
    is_long = count_words(line) >= (_SENTENCE_WORDS if language.spaced else _SENTENCE_CHARACTERS)
    return FAIR if is_long and not (line.isascii() and is_title_case(line, language)) else SLIGHT


def _mark_headings(texts: Sequence[str], extents: list[Extent], language: Language) -> None:
    """A heading is a short unpunctuated line above prose. Many in a row are a list or verse instead."""
    run: list[int] = []
    introduced = False
    for number, line in enumerate(texts):
        if extents[number].kind:
            introduced = False
        elif line[0] == "#" and number and _ROOT_PROMPT.match(line):
            extents[number] = extents[number]._replace(kind=Kind.CODE, doubt=SLIGHT)
        elif line[0] == "#" and len(line) < _LONGEST_NAMED_HEADING and (marked := _MARKED_HEADING.match(line)):
            extents[number] = extents[number]._replace(kind=Kind.HEADING, level=len(marked[1]))
        elif is_named_heading(line, language) or (line[0].isdigit() and _NUMBERED_QUESTION.match(line)):
            extents[number] = extents[number]._replace(kind=Kind.HEADING, doubt=SLIGHT)
        elif len(line) <= _LONGEST_HEADING and looks_like_heading(line):
            run.append(number)
        else:
            if 0 < len(run) <= 3 and not introduced:
                doubts = [heading_doubt(texts[above], language) for above in run]
                for above, doubt in zip(run, doubts, strict=True) if doubts.count(FAIR) < 2 else ():
                    extents[above] = extents[above]._replace(kind=Kind.HEADING, doubt=doubt)
            run.clear()
            introduced = line.endswith((":", "："))
