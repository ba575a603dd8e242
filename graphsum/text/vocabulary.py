"""The words of a document, numbered: the one place where text is cut into words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, chain

import numpy as np

from .arrays import Bools, Floats, Ints
from .characters import LETTER, UNSPACED, Characters, is_wide
from .language import Language
from .lexicon import Lexicon

_NUMERAL = "\\d〇零一二三四五六七八九十百千万萬亿億两兩"
_WORD_END = re.compile(
    rf"""\S(?=\s)
    | (?![{_NUMERAL}][{_NUMERAL}]|[\u30a1-\u30fc]{{2}})(?:[\u3040-\u9fff] | [^\W\d](?=[\u3040-\u9fff]))
    | [^\W\d](?=[,;:.!?/)，；：。！？、）]\D)""",
    re.VERBOSE,
)
_LONGEST_WORD = 8


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words that share a stem share a number."""

    lexicon: Lexicon
    tokens: Ints
    """The number of each word of the text, in reading order. Words are numbered as they first come."""
    sentence: Ints
    """The sentence of each token."""
    places: Ints
    """By number, the word's place in the lexicon."""
    written: Callable[[], Iterable[str]]
    """Gives each token as it is written."""

    @classmethod
    def of_characters(cls, characters: Characters, lexicon: Lexicon) -> Vocabulary:
        """Words between spaces, and each Han, kana or Thai character by itself. This needs no dictionary."""
        language, codes, kinds = lexicon.language, characters.codes, characters.kinds
        if language.own_words:
            return cls.of_lists([words_of(text, language, by_character=True) for text in characters.texts], lexicon)
        is_letter, is_alone = kinds == LETTER, kinds == UNSPACED
        opens = is_letter.copy()
        opens[1:] &= ~is_letter[:-1]
        offsets = (opens | is_alone).nonzero()[0]
        places = lexicon.of_words(_runs(codes, is_letter))
        if len(places) < len(offsets):
            words, is_word = places, is_letter[offsets]
            places = np.empty(len(offsets), dtype=np.int64)
            places[is_word], places[~is_word] = words, lexicon.of_characters(codes[is_alone])
        written = partial(_plain_words, " ".join(characters.texts), language, by_character=True)
        return cls._of_places(lexicon, places, characters.counts(offsets), written)

    @classmethod
    def of_lists(cls, sentences: Sequence[Sequence[str]], lexicon: Lexicon) -> Vocabulary:
        words = list(chain.from_iterable(sentences))
        counts = np.array(list(map(len, sentences)), dtype=np.int64)
        return cls._of_places(lexicon, lexicon.of_words(words), counts, words.copy)

    @classmethod
    def _of_places(cls, lexicon: Lexicon, places: Ints, counts: Ints, written: Callable[[], list[str]]) -> Vocabulary:
        order = np.arange(len(places), dtype=np.int32)
        table = np.empty(np.maximum.reduce(places, initial=0) + 1, dtype=np.int32)
        table[places] = len(places)
        np.minimum.at(table, places, order)
        distinct = places[table.take(places) == order]
        table[distinct] = order[: len(distinct)]
        return cls(
            lexicon, table.take(places).astype(np.int64), np.arange(len(counts)).repeat(counts), distinct, written
        )

    def __len__(self) -> int:
        return len(self.places)

    @property
    def language(self) -> Language:
        return self.lexicon.language

    @property
    def is_stop(self) -> Bools:
        return self.lexicon.is_stop.take(self.places, mode="clip")

    @cached_property
    def spellings(self) -> list[str]:
        """The commonest form of each word."""
        commonest: dict[int, str] = {}
        for (number, form), _ in Counter(zip(self.tokens.tolist(), self.written(), strict=True)).most_common():
            commonest.setdefault(number, form)
        return [commonest[number] for number in range(len(self))]

    def find(self, words: Iterable[str]) -> list[int]:
        """The number of each word, or -1."""
        return [self._numbers.get(self.lexicon[word], -1) for word in words]

    def find_in(self, texts: Sequence[str]) -> tuple[Ints, Ints]:
        """For each word of other texts, cut as `of_characters` does: its number here or -1, and its text."""
        other = self.of_characters(Characters.of(texts), self.lexicon)
        numbers = np.array([self._numbers.get(place, -1) for place in other.places.tolist()], dtype=np.int64)
        return numbers[other.tokens], other.sentence

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {place: number for number, place in enumerate(self.places.tolist())}

    def keywords(self, most: int, sentences: range | None = None) -> list[int]:
        """The words with the highest tf-idf. Of some `sentences`, only words that the document uses again count."""
        part = slice(*self.sentence.searchsorted([sentences.start, sentences.stop])) if sentences else slice(None)
        words, frequency = np.unique(self.tokens[part], return_counts=True)
        weights = frequency * self._idf[words] * (self._uses[words] > bool(sentences))
        best = (-weights).argsort(kind="stable")[: min(most, np.count_nonzero(weights))]
        return list(map(int, words[best]))

    @cached_property
    def _uses(self) -> Ints:
        return np.bincount(self.tokens, minlength=len(self))

    @cached_property
    def _idf(self) -> Floats:
        """0 for what is no keyword: a stop word, a number, or a single character."""
        stems = list(map(self.lexicon.stem_of, self.spellings))
        if self.language.idf:
            idf = np.array(list(map(self.language.idf(), stems)))
        else:
            spread = np.bincount(np.unique(self.sentence * len(self) + self.tokens) % max(len(self), 1))
            idf = np.log(1 + (self.sentence.max(initial=0) + 1) / spread)
        weights: Floats = idf * ~self.is_stop * [len(stem) > 1 and not stem[0].isdigit() for stem in stems]
        return weights


def _runs(codes: Ints, is_inside: Bools) -> list[str]:
    return str(np.where(is_inside, codes, np.uint32(32)).data, "utf-32-le").split()


def words_of(text: str, language: Language, by_character: bool = False) -> list[str]:
    """The words of one text, without punctuation or the user's ignored words."""
    if not language.own_words:
        return _plain_words(text, language, by_character)
    ignored = {language.fold(word).lower() for word in language.ignored_words}
    words, start = [], 0
    for own in language.own_words.finditer(language.fold(text)):
        words += _plain_words(text[start : own.start()], language, by_character)
        words += [text[own.start() : own.end()]] * (own[0].lower() not in ignored)
        start = own.end()
    return words + _plain_words(text[start:], language, by_character)


def _plain_words(text: str, language: Language, by_character: bool) -> list[str]:
    if language.segment and not by_character:
        bounds = list(accumulate(map(len, language.segment(language.fold(text))), initial=0))
        return [word for word in map(text.__getitem__, map(slice, bounds, bounds[1:])) if word[0].isalnum()]
    characters = Characters.of([text])
    is_alone = (characters.kinds == UNSPACED) & by_character
    # A space on each side of a character that stands alone.
    copies = 1 + 2 * is_alone
    is_inside = (characters.kinds >= LETTER).repeat(copies)
    ends = copies.cumsum()[is_alone]
    is_inside[ends - 1] = is_inside[ends - 3] = False
    return _runs(characters.codes.repeat(copies), is_inside)


def word_ends(text: str, start: int, last: int, language: Language) -> list[int]:
    """The offsets after `start`, up to `last`, where a cut falls inside no word and no number."""
    ends = [end.end() for end in _WORD_END.finditer(text, start, last + 2) if end.end() <= last]
    if not language.segment or not any(is_wide(text[end - 1]) for end in ends):
        return ends
    words = language.segment(language.fold(text[start : last + _LONGEST_WORD]))
    return sorted(set(ends).intersection(accumulate(map(len, words), initial=start)))
