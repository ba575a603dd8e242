"""The spellings of one language that this process has met, so that each is stemmed once."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import count

import numpy as np
import Stemmer

from .arrays import Ints
from .characters import CODE_POINTS, UNSPACED, character_kinds, code_points
from .keys import key_of
from .language import Language

_MOST_SPELLINGS = 300_000


class Lexicon(dict[str, int]):
    """Each spelling's place. That of a lone Han, kana or Thai character is a code point, and words come after those.

    Places depend on what was read before, so no result may depend on their order.
    """

    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, language: Language) -> None:
        self.language = language
        self._places: dict[str, int] = {}
        self._stems: dict[int, str] = {}
        self._free = count(CODE_POINTS)
        try:
            self._stem = Stemmer.Stemmer(language.stemmer or language.code, 0).stemWord
        except KeyError:
            self._stem = str
        self._stops: dict[str, int] = {}
        self._stops = {word: self[word] for word in language.stop_words}
        # Other words of the same stem get another place: "willing" is not "will".
        self._places.clear()
        self.is_stop = np.zeros(next(self._free) + 1, dtype=np.bool_)
        """By place. Its last entry stands for all later ones."""
        self.is_stop[list(self._stops.values())] = True

    def __missing__(self, word: str) -> int:
        if word.isascii():
            folded = word.lower()
        elif len(word) == 1 and character_kinds(code := code_points(word))[0] == UNSPACED:
            return self.setdefault(word, int(self.of_characters(code)[0]))
        else:
            folded = self._fold(word)
        # Each step is atomic, so threads agree without a lock.
        if not (place := self._stops.get(folded)):
            place = self._places.setdefault(stem := self._stem(folded), next(self._free))
            self._stems[place] = stem
        self[word] = place
        return place

    def _fold(self, word: str) -> str:
        return self.language.fold(unicodedata.normalize("NFKC", word)).lower()

    def stem_of(self, word: str) -> str:
        return str(self._stem(self._fold(word)))

    def keys_of(self, places: Ints) -> Ints:
        """Unlike places, these are the same in every process."""
        keys, is_word = places.astype(np.int64), places >= CODE_POINTS
        keys[is_word] = list(map(key_of, map(self._stems.__getitem__, places[is_word].tolist())))
        return keys

    def of_words(self, words: list[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), np.int64, len(words))

    def of_characters(self, codes: Ints) -> Ints:
        """The same for lone characters, for which a Python string each would cost more than the ranking."""
        return _folded(self.language.variants).take(codes)


@cache
def _folded(variants: Callable[[], Mapping[int, str]]) -> Ints:
    table = np.arange(CODE_POINTS, dtype=np.int32)
    known = {code: ord(other) for code, other in variants().items() if max(code, ord(other)) < CODE_POINTS}
    table[list(known)] = list(known.values())
    return table


_current = lru_cache(maxsize=64)(Lexicon)


def forget_spellings() -> None:
    _current.cache_clear()


def lexicon_of(language: Language) -> Lexicon:
    """Memory stays bounded: a full one is left to the documents that use it."""
    if len(_current(language)) > _MOST_SPELLINGS:
        forget_spellings()
    return _current(language)
