"""What kind each character is, and the counting and joining that follow from it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from .arrays import Ints

SPACE, PUNCTUATION, LETTER, UNSPACED = range(4)

# Scripts written without spaces, in which each character counts as a word: Thai, kana and Han.
_UNSPACED_RANGES = (
    (0x0E01, 0x0E4E),
    (0x3005, 0x3007),
    (0x3041, 0x30FA),
    (0x30FC, 0x30FF),
    (0x3400, 0x4DBF),
    (0x4E00, 0x9FFF),
    (0xF900, 0xFAFF),
    (0x20000, 0x323AF),
)
CODE_POINTS = 0x323B1
_WRAP = re.compile(r"(?<!\s)[^\S\n\r]*+[\n\r]\s*+")


@cache
def _kind_table() -> Ints:
    characters = np.arange(CODE_POINTS, dtype=np.uint32).view("U1")
    table = np.full(CODE_POINTS, PUNCTUATION, dtype=np.uint8)
    table[np.strings.isalnum(characters)] = LETTER
    # Accents, and the vowel signs of Indic scripts, belong to their word.
    table[[code for code in range(0x300, 0xE00) if unicodedata.category(chr(code))[0] == "M"]] = LETTER
    table[np.strings.isspace(characters)] = SPACE
    for first, last in _UNSPACED_RANGES:
        table[first : last + 1] = UNSPACED
    return table


def is_han(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff"


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def character_kinds(codes: Ints) -> Ints:
    return _kind_table().take(codes, mode="clip")


def word_starts(kinds: Ints) -> Ints:
    """Where each counted word begins: every Han character, and every other run between white space."""
    spaced = (kinds != SPACE) & (kinds != UNSPACED)
    spaced[1:] &= ~spaced[:-1]
    starts: Ints = (spaced | (kinds == UNSPACED)).nonzero()[0]
    return starts


class Characters(NamedTuple):
    """Sentences end to end, parted by spaces, as arrays."""

    texts: Sequence[str]
    codes: Ints
    kinds: Ints
    bounds: Ints
    """Where each sentence begins, and where one more would."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> Characters:
        codes = code_points(" ".join(texts))
        bounds = np.fromiter(accumulate(map(len, texts), initial=0), np.int64) + np.arange(len(texts) + 1)
        return cls(texts, codes, character_kinds(codes), bounds)

    @classmethod
    def between(cls, text: str, starts: Ints, ends: Ints) -> Characters:
        return cls.of([text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)])

    def counts(self, offsets: Ints) -> Ints:
        """How many of the sorted `offsets` lie in each sentence."""
        places = offsets.searchsorted(self.bounds)
        counts: Ints = places[1:] - places[:-1]
        return counts

    def word_counts(self) -> Ints:
        return self.counts(word_starts(self.kinds))


def count_words(text: str) -> int:
    """The length of `text` as `words=` counts it."""
    return len(text.split() if text.isascii() else word_starts(character_kinds(code_points(text))))


def is_wide(character: str) -> bool:
    """Whether this is a Chinese or Japanese character or punctuation mark, which needs no space beside it."""
    return (
        "\u2e80" <= character <= "\u9fff"
        or "\uf900" <= character <= "\ufaff"
        or "\uff00" <= character <= "\uffef"
        or "\U00020000" <= character <= "\U000323af"
    )


def unwrap(text: str) -> str:
    """Join hard-wrapped lines: with a space, or with nothing beside a Han character."""
    if "\n" not in text and "\r" not in text:
        return text

    def joint(wrap: re.Match[str]) -> str:
        before, after = text[wrap.start() - 1 : wrap.start()], text[wrap.end() : wrap.end() + 1]
        return "" if is_wide(before) or is_wide(after) else " "

    return _WRAP.sub(joint, text)
