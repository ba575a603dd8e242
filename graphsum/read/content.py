"""What every reader gives, and the few things that several need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from graphsum.text import Kind, Passage, count_words, unwrap
from graphsum.text.layout import ends_sentence
from graphsum.text.passage import FAIR, FIRST_ROW, HEADER_ROW, SLIGHT

_PLAIN, _RAISED = "0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_SENTENCE_BYTES, _PARAGRAPH_BYTES = 30, 120
_MOST_RANGES = 12


class Content(NamedTuple):
    passages: Sequence[Passage]
    warnings: Sequence[str] = ()
    """What a person sees in the file and could not be read, and where."""
    page_labels: Mapping[int, str] = {}
    is_slides: bool = False


def one_line(text: str) -> str:
    """`text` as it is displayed: wraps joined and runs of white space collapsed."""
    return " ".join((text if text.isascii() else unwrap(text.translate(_INVISIBLE))).split())


def superscript(text: str) -> str:
    """An exponent or a note's number in raised digits. Plain ones would turn ten to the sixth into 106."""
    return text if text.strip(_PLAIN + ", ") else text.translate(str.maketrans(_PLAIN, _RAISED))


def is_wordy_cell(text: str) -> bool:
    """Whether a table's cell may hold a sentence, as in minutes, and not a value."""
    return (
        len(text) >= _SENTENCE_BYTES // 3
        and len(text.encode(errors="replace")) >= _SENTENCE_BYTES
        and count_words(text) >= 5
    )


def row_passages(cells: Iterable[Sequence[Passage]]) -> Iterator[Passage]:
    """A table's row. A cell of words keeps its own passages, and the values beside it are one passage."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and (len(filled[0]) > 1 or is_wordy_cell(filled[0][0].text)):
        yield from filled[0]  # it only frames its text
        return
    for is_wordy, run in groupby(filled, lambda cell: any(each.kind or is_wordy_cell(each.text) for each in cell)):
        if not is_wordy:
            yield values_passage(" ".join(each.text for each in cell) for cell in run)
            continue
        for cell in run:
            is_brief = sum(len(each.text.encode(errors="replace")) for each in cell) < _PARAGRAPH_BYTES
            yield from (
                replace(each, kind=Kind.ROW, doubt=FAIR) if is_brief and not each.kind else each for each in cell
            )


def as_table(passages: Iterable[Passage], has_header: bool = False) -> list[Passage]:
    """A table's passages, with the row that opens it marked. A row of one cell above that is a title."""
    table = list(passages)
    first = next((at for at, each in enumerate(table) if each.kind == Kind.ROW and "|" in each.text), None)
    if first is not None:
        table[first] = replace(table[first], level=table[first].level or (HEADER_ROW if has_header else FIRST_ROW))
    return table


def values_passage(values: Iterable[str]) -> Passage:
    texts = list(filter(None, values))
    is_framed = len(texts) == 1 and ends_sentence(texts[0])
    return Passage(texts[0]) if is_framed else Passage(" | ".join(texts), Kind.ROW, SLIGHT)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """As "pages 2-4, 9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    ranges = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    more = sum(map(len, runs[_MOST_RANGES:]))
    return f"{noun}{'s' * (len(numbers) > 1)} {', '.join(ranges[:_MOST_RANGES])}{f' and {more:,} more' * bool(more)}"
