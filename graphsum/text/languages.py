"""The installed language packs, by code and by detection."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

from graphsum import registry
from graphsum.errors import unknown

from .characters import UNSPACED, character_kinds, code_points
from .language import Language, Sample

GENERAL, DEFAULT = "general", "en"
_PIECE = 300
_WORD = re.compile(r"[^\s\d.,;:!?()\"'’“”«»-]+")
# A language with fewer stop words than this cannot win a vote.
_SHORT_LIST = 150


@cache
def _packed() -> list[str]:
    return [code for code in registry.entries("language") if code != GENERAL]


@cache
def _known() -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.langs()).union(_packed())


def check_language(name: str) -> str:
    """The ISO 639-1 code in `name`, which may carry a region ("zh-TW")."""
    code = re.split("[-_]", name.lower())[0]
    if code not in _packed() and code not in _known():
        raise unknown("language", name, _known())
    return code


@lru_cache(maxsize=256)
def language_pack(code: str, dictionary: tuple[str, ...] = (), ignored_words: tuple[str, ...] = ()) -> Language:
    """The pack of a language, or else the general one, with any words of the user's."""
    pack: Language = registry.find("language", code if code in _packed() else GENERAL)
    if pack.code == code and not dictionary and not ignored_words:
        return pack
    ignored_words += pack.ignored_words
    return replace(pack, code=code, dictionary=pack.dictionary + dictionary, ignored_words=ignored_words)


def pack_of(text: str, code: str | None = None) -> Language:
    """The pack of the language that the user named, or else of the one that `text` is in."""
    return language_pack(check_language(code) if code else detect_language(text))


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the main language of `text`; "en" when nothing tells."""
    sample = _sample(text)
    evidence, code = max((weigh(sample), code) for code, weigh in _witnesses().items())
    return code if evidence > 0 else _vote(sample.text)


@cache
def _witnesses() -> dict[str, Callable[[Sample], float]]:
    return {pack.code: pack.evidence for pack in map(language_pack, _packed()) if pack.evidence}


def _sample(text: str) -> Sample:
    """Pieces from all over the text, so that a foreign abstract or title does not decide."""
    if len(text) > 3 * _PIECE:
        step = len(text) // (3 if len(text) < 20_000 else 12)
        text = " ".join(text[start : start + _PIECE] for start in range(step // 3, len(text), step))
    if text.isascii():
        return Sample(text.lower(), "")
    codes = code_points(text)
    unspaced = str(codes[character_kinds(codes) == UNSPACED].data, "utf-32-le")
    return Sample(text if 2 * len(unspaced) > len(text) else text.lower(), unspaced)


def _vote(sample: str) -> str:
    """Each stop word votes for the languages that list it, and chardet's model of letter pairs has its say."""
    votes: Counter[str] = Counter()
    for word, count in Counter(_WORD.findall(sample)).items():
        for code in _languages_by_stop_word().get(word, ()):
            votes[code] += min(count, 3) * (0 if len(word) == 1 and word.isascii() else 2)
    votes[DEFAULT] += 3  # a word or two is no evidence
    if sample.isascii() and votes[DEFAULT] == max(votes.values()):
        return DEFAULT
    import chardet

    if (guess := chardet.detect(sample.encode(errors="ignore"))["language"]) in _known():
        is_foreign = 2 * len(sample.encode("ascii", "ignore")) < len(sample)
        if len(language_pack(guess).stop_words) < _SHORT_LIST and votes[guess] and (is_foreign or len(sample) > _PIECE):
            return str(guess)
        votes[guess] += votes[guess] // 2 + 4 * is_foreign
    return max(sorted(votes), key=lambda code: (votes[code], code == DEFAULT))


@cache
def _languages_by_stop_word() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for pack in map(language_pack, _known()):
        for word in pack.stop_words if pack.spaced else ():
            index.setdefault(word, []).append(pack.code)
    return index
