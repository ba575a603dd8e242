"""Dividing a run-on "sentence" (a legal list, a transcript) into pieces that a summary can use."""

import re
from collections.abc import Iterator

from .characters import count_words
from .language import Language
from .split import Span
from .vocabulary import word_ends

LONGEST_WHOLE, LONGEST_SPACED_WHOLE = 150, 319
"""No text of at most this many characters is divided."""
# Best place first, each with the length past which it applies: in words, and in Han characters.
_DIVIDERS = (
    (
        80,
        150,
        re.compile(r"[;；]\s*(?=\S)|(?<=[,:]) (?=\((?:\d{1,2}|[a-z]|[ivx]{1,4})\) )|(?<=\S)\s+(?=•)"),
    ),
    (150, 300, re.compile(r"[,:]\s+|(?!(?<=\d).\d)[，：]\s*|(?<=[\u4e00-\u9fff])(?:,\s*|\s+)")),
    (150, 150, re.compile(r"\s+")),
)
_UNBROKEN_PIECE = 100


def divided(text: str, span: Span, language: Language, level: int = 0) -> Iterator[Span]:
    start, end = span
    piece = text[start:end]
    is_unspaced = not piece.isascii() and len(piece.encode("utf-8", "replace")) > 2 * len(piece)
    spaced_limit, unspaced_limit, divider = _DIVIDERS[min(level, len(_DIVIDERS) - 1)]
    limit = unspaced_limit if is_unspaced else spaced_limit
    words = 0 if len(piece) < (limit if is_unspaced else 4 * limit) else count_words(piece)
    if words <= limit and len(piece) < 20 * limit:
        yield span
    elif level == len(_DIVIDERS):
        yield from _between_words(text, start, end, language)
    else:
        shortest = min(len(piece) // max(words, 1), 10) * (10 if level == 0 else 50)
        for gap in divider.finditer(text, start, end):
            if gap.end() - start >= shortest and end - gap.end() >= shortest // 2:
                yield from divided(text, (start, gap.start() + len(gap[0].rstrip())), language, level + 1)
                start = gap.end()
        yield from divided(text, (start, end), language, level + 1)


def _between_words(text: str, start: int, end: int, language: Language) -> Iterator[Span]:
    """A text with no punctuation or space. Only a stretch with no word's end in it is cut elsewhere."""
    while end - start > LONGEST_WHOLE:
        stop = start + _UNBROKEN_PIECE
        stop = next(
            reversed(word_ends(text, stop - 20, stop, language) or word_ends(text, start, stop, language)), stop
        )
        yield start, start + len(text[start:stop].rstrip())
        start = end - len(text[stop:end].lstrip()) if text[stop].isspace() else stop
    yield start, end
