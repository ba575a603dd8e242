"""The ways ROUGE can cut a sentence into tokens."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np

from graphsum.text import detect_language, language_pack
from graphsum.text.characters import LETTER, UNSPACED, character_kinds, code_points
from graphsum.text.vocabulary import words_of

Tokenizer = Callable[[str], list[str]]

_ASCII_FOLD = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_HAN_CHARACTER = re.compile(f"[{HAN}]")
_HAN_OR_ASCII = re.compile(f"[{HAN}]|[a-z0-9]+")
_CNEWSUM_TOKEN = re.compile(f"[{HAN}]|[^\\s{HAN}]+")


def ascii_tokens(sentence: str) -> list[str]:
    """Runs of ASCII letters and digits, as ROUGE-1.5.5 has it."""
    return sentence.encode("ascii", "replace").translate(_ASCII_FOLD).decode().split()


def character_tokens(sentence: str) -> list[str]:
    """Each Han character, and runs of ASCII letters and digits."""
    return _HAN_OR_ASCII.findall(sentence.lower())


def unicode_tokens(sentence: str) -> list[str]:
    """Each Han, kana or Thai character, and runs of the letters and digits of any other script."""
    codes = code_points(unicodedata.normalize("NFKC", sentence).lower())
    kinds = character_kinds(codes)
    letters = np.where(kinds >= LETTER, codes, np.uint32(32))
    # Three slots a character, of which only a Han character keeps the two spaces.
    padded = np.full((len(codes), 3), 32, dtype=np.uint32)
    padded[:, 1] = letters
    keep = (kinds == UNSPACED)[:, None] | np.array([False, True, False])
    return str(padded[keep].data, "utf-32-le").split()


def word_tokens(sentence: str) -> list[str]:
    """Chinese dictionary words, as jieba cuts them, without punctuation."""
    return words_of(sentence.lower(), language_pack("zh"))


def cnewsum_tokens(sentence: str) -> list[str]:
    """Each Han character, and every other run between spaces, so that punctuation counts (MLROUGE)."""
    return _CNEWSUM_TOKEN.findall(sentence.lower())


TOKENIZERS: dict[str, Tokenizer] = {
    "ascii": ascii_tokens,
    "char": character_tokens,
    "word": word_tokens,
    "cnewsum": cnewsum_tokens,
    "unicode": unicode_tokens,
    "space": str.split,
}
_DROPPED_LETTER: dict[Tokenizer, re.Pattern[str]] = {
    ascii_tokens: re.compile(r"[^\W\d\x00-\x7f]+"),
    character_tokens: re.compile(rf"[^\W\d\x00-\x7fＡ-ｚ{HAN}]+"),
}


def drops_script(tokenizer: Tokenizer, reference: str, share: float = 0.2) -> bool:
    """Whether more than this `share` of the letters of `reference` would be in no token."""
    if reference.isascii() or tokenizer not in _DROPPED_LETTER:
        return False
    dropped = sum(map(len, _DROPPED_LETTER[tokenizer].findall(reference)))
    return dropped > 0 and dropped > share * sum(map(str.isalpha, reference))


def tokenizer_for(reference: str) -> Tokenizer:
    """The usual tokens of English and Chinese, which would erase the letters of any other language."""
    # A text too short to tell counts as English, so its letters have to agree.
    if detect_language(reference) not in ("en", "zh") or drops_script(character_tokens, reference, 0.025):
        return unicode_tokens
    return character_tokens if _HAN_CHARACTER.search(reference) else ascii_tokens
