"""Language detection, and the stemmer and stop words of each language."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
import Stemmer

from graphsum.errors import unknown

from .characters import UNSPACED, character_kinds, code_points
from .english import FUNCTION_WORDS

UNSPACED_LANGUAGES = frozenset({"zh", "ja", "th"})

_SAMPLE = 300
_WORD = re.compile(r"[^\s\d.,;:!?()\"'’“”«»-]+")
# Common in English and in no other language.
_ENGLISH_MARKERS = frozenset({"the", "and", "that", "with", "this", "which", "from", "have", "were", "shall"})


def _sample(text: str) -> str:
    """Pieces from all over the text, so that a foreign abstract or title does not decide."""
    if len(text) <= 4 * _SAMPLE:
        return text
    pieces = 3 if len(text) < 20_000 else 12
    step = len(text) // pieces
    return " ".join(text[start : start + _SAMPLE] for start in range(step // 3, len(text), step))


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the main language of `text`; "en" when nothing tells."""
    sample = _sample(text).lower()
    if not sample.isascii():
        codes = code_points(sample)
        unspaced = codes[character_kinds(codes) == UNSPACED]
        if len(unspaced) and _is_mainly_unspaced(len(unspaced), sample):
            if np.count_nonzero(unspaced < 0x3100) < len(unspaced) / 8:
                return "zh"
            return "th" if np.count_nonzero(unspaced < 0x1000) > len(unspaced) / 2 else "ja"
    words = sample.split()
    if sum(map(_ENGLISH_MARKERS.__contains__, words)) >= 0.04 * len(words):
        return "en"
    return _vote(_WORD.findall(sample))


def _is_mainly_unspaced(characters: int, sample: str) -> bool:
    """Chinese technical prose is full of Latin names and commands, but has little English grammar."""
    words = re.findall("[a-zа-я가-힣]{2,}", sample)
    return 2 * characters >= len(words) and characters > 2 * sum(map(FUNCTION_WORDS.__contains__, words))


def _vote(words: list[str]) -> str:
    """Each stop word votes for the languages that list it."""
    votes: Counter[str] = Counter()
    for word, count in Counter(words).items():
        languages = _languages_by_stop_word().get(word, ())
        for language in languages:
            votes[language] += min(count, 3) * (0 if len(word) == 1 and word.isascii() else 2)
    votes["en"] += 3  # a word or two is no evidence
    best = max(sorted(votes), key=lambda language: (votes[language], language == "en"))
    if best == "en" and sum("가" <= word[0] <= "힣" for word in words) > len(words) / 2:
        return "ko"
    return best


@cache
def _known_languages() -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.langs())


@cache
def _languages_by_stop_word() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for language in _known_languages() - UNSPACED_LANGUAGES:
        for word in stop_words(language):
            index.setdefault(word, []).append(language)
    return index


def check_language(name: str) -> str:
    """The ISO 639-1 code in `name`, which may carry a region ("zh-TW")."""
    code = re.split("[-_]", name.lower())[0]
    if code not in ("en", "zh") and code not in _known_languages():
        raise unknown("language", name, _known_languages())
    return code


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return FUNCTION_WORDS
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))


def spaced_language(language: str) -> str:
    """The language of the space-separated words in a text: inside Chinese or Japanese, they are English."""
    return "en" if language in UNSPACED_LANGUAGES else language


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """The Snowball stemmer of `language`; words stay whole where there is none."""
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord
    except KeyError:
        return str
    return stem
