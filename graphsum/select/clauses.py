"""Part of a sentence, for a budget that the whole would exceed."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator

import numpy as np

from graphsum.text import Analysed, Document, Floats, Language, unwrap
from graphsum.text.split import Span
from graphsum.text.vocabulary import word_ends

_CLAUSE_GAP = re.compile(
    r"(?<!\s)\s*+(?:(?!(?<=\d).\d)[，；：,;:](?!//)|——|—|--"
    r"|、(?=[^、。]{0,20}[\u3041-\u309f]))\s*"  # in Japanese a comma, and in Chinese the mark of a list
)
_PAIRS = ("“”", "「」", "『』", "（）", "()", "《》", "[]", "【】")
_MARKS = re.compile(f'["{re.escape("".join(_PAIRS))}]')
_DANGLING = "| \t\r\n\u3000,;:，；：、—-“「『（(《[【"
_LONGEST_RUN = 12
_DEPENDENT, _UNASKED = 0.5, 0.1


def clause_spans(text: str, start: int, end: int) -> list[Span]:
    """The clauses of `text[start:end]`, without the punctuation between them."""
    spans = []
    for gap in _CLAUSE_GAP.finditer(text, start, end):
        if gap.start() > start:
            spans.append((start, gap.start()))
        start = gap.end()
    return [*spans, (start, end)] if start < end else spans


def is_balanced(piece: str) -> bool:
    """Whether every quote and bracket that opens here closes here, and the other way round."""
    marks = "".join(_MARKS.findall(piece)).replace("()", "")
    return not marks or (
        marks.count('"') % 2 == 0
        and all(marks.count(a) == marks.count(b) and marks.find(a) <= marks.find(b) for a, b in map(tuple, _PAIRS))
    )


def cut_to_fit(text: str, start: int, end: int, fits: Callable[[str], bool], language: Language) -> Span:
    """The longest opening of a sentence that fits: to a clause's end, else a word's.

    Only where not even its first word fits is that word cut.
    """

    def fitting(ends: list[int] | range) -> list[int] | range:
        return ends[: bisect_left(ends, True, key=lambda stop: not fits(unwrap(text[start:stop])))]

    if fits(unwrap(text[start:end])):
        return start, end
    characters = fitting(range(start + 1, end))
    longest = characters[-1] if characters else start + 1
    clause_ends = [stop for _, stop in clause_spans(text, start, min(end, longest + 3))[:-1]]
    whole_words = word_ends(text, start, longest, language)
    for ends, must_balance in (
        (clause_ends, True),
        (whole_words, True),
        (whole_words, False),
        ([longest], False),
    ):
        for stop in reversed(ends[-100:]):
            piece = text[start:stop].rstrip(_DANGLING)
            if piece and fits(unwrap(piece)) and (is_balanced(piece) or not must_balance):
                return start, start + len(piece)
    return start, start + 1


def best_clauses(
    document: Document, candidates: list[int], weights: Floats, fits: Callable[[str], bool], query: str | None = None
) -> tuple[int, Span] | None:
    """The run of adjacent clauses, of any candidate sentence, that fits and holds the most salient or asked terms."""
    terms = Analysed.of(document).terms
    salience = np.sqrt(np.bincount(terms.term, weights[terms.sentence], len(terms)) * terms.classes()[2])
    if query:
        asked = terms.mentioned_in(query)
        salience *= _UNASKED / (salience.max(initial=0) or 1)
        salience[asked] += np.log((1 + len(document)) / terms.spread[asked]) * terms.classes()[2][asked]
    best, best_value = None, -1.0
    for index in candidates:
        for start, end, is_dependent in _runs(document, index, fits):
            held = terms.mentioned_in(document.text[start:end])
            value = salience[held].sum() * weights[index] ** 0.5 * (_DEPENDENT if is_dependent else 1)
            if value > best_value:
                best, best_value = (index, (start, end)), value
    return best


def _runs(document: Document, index: int, fits: Callable[[str], bool]) -> Iterator[tuple[int, int, bool]]:
    """From each clause, the longest run that fits and leaves no quote open, and whether it ends in mid-thought."""
    pack = document.pack
    clauses = clause_spans(document.text, int(document.starts[index]), int(document.ends[index]))
    for first, (start, _) in enumerate(clauses):
        for last, end in reversed(clauses[first : first + _LONGEST_RUN]):
            piece = document.text[start:end]
            if fits(unwrap(piece)) and is_balanced(piece):
                yield start, end, bool(pack.subordinate.regex.match(pack.fold(document.text[last:end])))
                break
