"""Words and Han characters as integers. A key is a hash that does not depend on what was read before."""

import unicodedata
from functools import cache

import numpy as np

from .arrays import Bools, Ints
from .characters import LETTER, UNSPACED, character_kinds, code_points
from .language import spaced_language, stemmer, stop_words

STOP, PAIR = 1, 2
"""The flags in a key's two low bits."""
_MIX, _PRIME = 0x2545F4914F6CDD1D, 0xB504F333F9DE27
_SLOT_BITS, _WORDS_AT_ONCE = 17, 16_000
# What a letter is multiplied by, at each place in its word.
_PLACES = np.array([pow(_MIX, place + 1, 2**63) for place in range(64)])


class _WordKeys:
    """The keys of recent spellings, in a table of fixed size. Only a word that it lacks becomes a Python string."""

    def __init__(self, language: str) -> None:
        self._stem, self._stop_words = stemmer(language), stop_words(language)
        # A check is `spelling ^ key`, so a slot that two threads wrote at once fails it.
        self._keys, self._checks = np.zeros((2, 1 << _SLOT_BITS), dtype=np.int64)

    def find(self, codes: Ints, letters: Bools, starts: Ints, ends: Ints) -> Ints:
        """A long text goes in parts, so that each finds the words of those before it in the table."""
        if len(starts) <= _WORDS_AT_ONCE:
            return self._look_up(codes, letters, starts, ends)
        parts = []
        for first in range(0, len(starts), _WORDS_AT_ONCE):
            own_starts, own_ends = starts[first : first + _WORDS_AT_ONCE], ends[first : first + _WORDS_AT_ONCE]
            span = slice(own_starts[0], own_ends[-1])
            parts.append(self._look_up(codes[span], letters[span], own_starts - span.start, own_ends - span.start))
        return np.concatenate(parts)

    def _look_up(self, codes: Ints, letters: Bools, starts: Ints, ends: Ints) -> Ints:
        lengths = ends - starts
        firsts = lengths.cumsum() - lengths
        places = np.arange(lengths.sum())
        places -= firsts.repeat(lengths)
        places &= len(_PLACES) - 1
        products = _PLACES.take(places)
        products *= codes[letters]
        spellings = np.add.reduceat(products, firsts)
        slots = spellings >> (64 - _SLOT_BITS)
        keys: Ints = self._keys[slots]
        missed = (self._checks[slots] ^ keys != spellings).nonzero()[0]
        if len(missed):
            text, missing = str(codes.data, "utf-32-le", "surrogatepass"), spellings[missed].tolist()
            spans = dict(zip(missing, map(slice, starts[missed].tolist(), ends[missed].tolist()), strict=True))
            found = {spelling: self._key(text[span]) for spelling, span in spans.items()}
            self._keys[slots[missed]] = keys[missed] = np.fromiter(map(found.get, missing), np.int64, len(missed))
            self._checks[slots[missed]] = spellings[missed] ^ keys[missed]
        return keys

    def _key(self, word: str) -> int:
        folded = (word if word.isascii() else unicodedata.normalize("NFKC", word)).lower()
        return (int.from_bytes(self._stem(folded).encode()) * _MIX % _PRIME) << 2 | (folded in self._stop_words)


word_keys_of = cache(_WordKeys)


def tokenize(codes: Ints, kinds: Ints, language: str) -> tuple[Ints, Ints]:
    """The offset and the key of every word and Han character."""
    padded = np.zeros(len(kinds) + 2, dtype=np.bool_)
    letters = np.equal(kinds, LETTER, out=padded[1:-1])
    bounds = (padded[1:] != padded[:-1]).nonzero()[0]
    starts = bounds[::2]
    word_keys = word_keys_of(spaced_language(language)).find(codes, letters, starts, bounds[1::2])
    opens = kinds == UNSPACED
    if not opens.any():
        return starts, word_keys
    opens[starts] = True
    offsets = opens.nonzero()[0]
    keys = codes[offsets].astype(np.int64) << 2
    keys[letters[offsets]] = word_keys
    return offsets, keys


def pair_keys(keys: Ints) -> Ints:
    """The key of each token with the next. A pair of two stop words is a stop term."""
    left, right = keys[:-1], keys[1:]
    pairs: Ints = (left * _MIX + right) << 2 | (left & right & STOP) | PAIR
    return pairs


def phrase_key(phrase: str, language: str) -> int:
    """The key of the term that one or two words or Han characters make."""
    codes = code_points(phrase)
    _, keys = tokenize(codes, character_kinds(codes), language)
    return int((pair_keys(keys) if len(keys) > 1 else keys).item())
