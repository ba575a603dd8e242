"""The terms of a document (stems or Han characters, and their adjacent pairs) as sorted arrays."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from .arrays import Bools, Ints
from .characters import LETTER, UNSPACED, character_kinds, code_points
from .language import UNSPACED_LANGUAGES, spaced_language, stemmer, stop_words

# A term's key is a hash that does not depend on what was read before, with two flags in its low bits.
_STOP, _PAIR = 1, 2
_MIX, _PRIME = 0x2545F4914F6CDD1D, 0xB504F333F9DE27
_REMEMBERED_WORDS = 50_000


class _WordKeys(dict[str, int]):
    """Word to key. Bounded, so that memory stays flat over a corpus."""

    def __init__(self, language: str) -> None:
        self.stem = stemmer(language)
        self.stop_words = stop_words(language)

    def __missing__(self, word: str) -> int:
        if len(self) >= _REMEMBERED_WORDS:
            self.clear()
        folded = (word if word.isascii() else unicodedata.normalize("NFKC", word)).lower()
        key = (int.from_bytes(self.stem(folded).encode()) * _MIX % _PRIME) << 2 | (folded in self.stop_words)
        if len(word) < 40:
            self[word] = key
        return key


word_keys_of = cache(_WordKeys)


def tokenize(codes: Ints, kinds: Ints, language: str) -> tuple[Ints, Ints]:
    """The offset and the key of every word and Han character."""
    letters = kinds == LETTER
    opens = kinds == UNSPACED
    opens[:1] |= letters[:1]
    opens[1:] |= letters[1:] > letters[:-1]
    offsets = opens.nonzero()[0]
    words = str(np.where(letters, codes, np.uint32(32)).data, "utf-32-le").split()
    keys = np.fromiter(map(word_keys_of(spaced_language(language)).__getitem__, words), np.int64, len(words))
    if len(words) < len(offsets):
        word_keys, keys = keys, codes[offsets].astype(np.int64) << 2
        keys[letters[offsets]] = word_keys
    return offsets, keys


def pair_keys(keys: Ints) -> Ints:
    """The key of each token with the next. A pair of two stop words is a stop term."""
    left, right = keys[:-1], keys[1:]
    pairs: Ints = (left * _MIX + right) << 2 | (left & right & _STOP) | _PAIR
    return pairs


def phrase_key(phrase: str, language: str) -> int:
    """The key of the term that one or two words or Han characters make."""
    codes = code_points(phrase)
    _, keys = tokenize(codes, character_kinds(codes), language)
    return int((pair_keys(keys) if len(keys) > 1 else keys).item())


def _run_starts(values: Ints) -> Bools:
    starts = np.empty(len(values), dtype=np.bool_)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def _run_lengths(starts: Ints, end: int) -> Ints:
    lengths = np.empty_like(starts)
    lengths[:-1] = starts[1:]
    lengths[-1:] = end
    lengths -= starts
    return lengths


@dataclass(frozen=True)
class Terms:
    """The word-sentence edges: one for each term of each sentence, sorted by term and then by sentence."""

    term: Ints
    sentence: Ints
    count: Ints
    """How often the edge's term occurs in its sentence."""
    term_starts: Ints
    """Where each term's edges begin."""
    keys: Ints
    sentence_count: int
    language: str

    @classmethod
    def of(cls, keys: Ints, sentence: Ints, sentence_count: int, language: str) -> "Terms":
        """Index tokens, given in reading order with their sentences."""
        bits = sentence_count.bit_length()
        adjacent = sentence[1:] == sentence[:-1]
        # Key and sentence share one integer, since sorting values is several times faster than argsort.
        packed = np.concatenate((keys << bits | sentence, (pair_keys(keys) << bits | sentence[1:])[adjacent]))
        packed.sort()
        firsts = _run_starts(packed).nonzero()[0]
        count = _run_lengths(firsts, len(packed))
        packed = packed[firsts]
        sorted_keys = packed >> bits
        starts = _run_starts(sorted_keys).nonzero()[0]
        term = np.arange(len(starts)).repeat(_run_lengths(starts, len(packed)))
        packed &= (1 << bits) - 1
        return cls(term, packed, count, starts, sorted_keys[starts], sentence_count, language)

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Ints) -> Ints:
        """The term with each key, or -1."""
        if not len(self):
            return np.full(len(keys), -1)
        bits = self.sentence_count.bit_length()
        stored = keys << bits >> bits
        nearest = self.keys[:-1].searchsorted(stored)
        return np.where(self.keys[nearest] == stored, nearest, -1)

    @cached_property
    def spread(self) -> Ints:
        """How many sentences each term occurs in."""
        return _run_lengths(self.term_starts, len(self.term))

    @property
    def is_pair(self) -> Bools:
        return (self.keys & _PAIR).astype(np.bool_)

    @property
    def is_stop(self) -> Bools:
        return (self.keys & _STOP).astype(np.bool_)

    @cached_property
    def is_content(self) -> Bools:
        """The terms that carry a topic: stems that are not stop words, or pairs of Han characters."""
        content: Bools = (self.keys & 3) == (_PAIR if self.language in UNSPACED_LANGUAGES else 0)
        return content

    @cached_property
    def postings(self) -> tuple[Ints, Ints, Ints]:
        """The term, sentence and count of each content term in each sentence, sorted by term."""
        content = self.is_content[self.term].nonzero()[0]
        return self.term[content], self.sentence[content], self.count[content]
