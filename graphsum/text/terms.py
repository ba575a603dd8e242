"""The terms of a document, which are its words and their adjacent pairs, and the sentences that hold them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Ints
from .characters import is_wide
from .vocabulary import Vocabulary

# A prime that keeps two 32-bit keys within 63 bits.
_PAIR_STRIDE = 1_000_000_007


@dataclass(frozen=True, eq=False)
class Terms:
    """An entry for each term of each sentence, sorted by term and then by sentence. The words come before the pairs."""

    vocabulary: Vocabulary
    term: Ints
    sentence: Ints
    count: Ints
    spread: Ints
    """How many sentences each term is in."""
    pairs: Ints
    """For each pair, `first word * len(vocabulary) + second word`."""

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> Terms:
        words, sentence, size = vocabulary.tokens, vocabulary.sentence, len(vocabulary)
        bits = int(sentence[-1]).bit_length() if size else 0
        adjacent = sentence[1:] == sentence[:-1]
        pairs, distinct = (words[:-1] * size + words[1:])[adjacent], None
        if (size + 1) ** 2 << bits >= 2**63:
            distinct, pairs = np.unique(pairs, return_inverse=True)
        # Term and sentence share one integer, since sorting values is several times faster than argsort.
        packed = np.concatenate((words << bits | sentence, (pairs + size) << bits | sentence[1:][adjacent]))
        packed.sort()
        firsts, count = _runs(packed)
        packed = packed.take(firsts)
        keys = packed >> bits
        firsts, spread = _runs(keys)
        pairs = keys.take(firsts[size:]) - size if distinct is None else distinct
        return cls(vocabulary, np.arange(len(spread)).repeat(spread), packed & ((1 << bits) - 1), count, spread, pairs)

    def __len__(self) -> int:
        return len(self.spread)

    def classes(self) -> tuple[Bools, Bools, Bools]:
        """Which terms are pairs, which are stop words or pairs of two, and which carry a topic.

        Those are the other words, or where there are no spaces, the other pairs.
        """
        language, size, stops = self.vocabulary.language, len(self.vocabulary), self.vocabulary.is_stop
        first = self.pairs // max(size, 1)
        is_stop = np.concatenate((stops, stops.take(first) & stops.take(self.pairs - first * size)))
        is_pair = np.zeros(len(self), dtype=np.bool_)
        is_pair[size:] = True
        is_topical = ~(is_stop | is_pair) if language.spaced else is_pair & ~is_stop
        if language.dictionary:
            is_topical[[word for word in self.vocabulary.find(language.dictionary) if word >= 0]] = True
        return is_pair, is_stop, is_topical

    def labels(self) -> list[str]:
        words = self.vocabulary.spellings
        pairs = (divmod(pair, len(words)) for pair in self.pairs.tolist())
        return [*words, *(words[a] + " " * (not is_wide(words[a][-1])) + words[b] for a, b in pairs)]

    def keys(self) -> Ints:
        """For each term, a number that it has in every document."""
        words = self.vocabulary.lexicon.keys_of(self.vocabulary.places)
        first, second = np.divmod(self.pairs, max(len(words), 1))
        return np.concatenate((words, (words.take(first) + 1) * _PAIR_STRIDE + words.take(second)))

    def mentioned_in(self, text: str) -> Ints:
        """The terms that `text` has too."""
        return self.mentioned_in_each([text])[1]

    def mentioned_in_each(self, texts: Sequence[str]) -> tuple[Ints, Ints]:
        """An entry for each term that each text has too: the text's number, and the term."""
        words, text = self.vocabulary.find_in(texts)
        pairs = self._find_pairs(words[:-1], np.where(text[1:] == text[:-1], words[1:], -1))
        found, text = np.append(words, pairs), np.append(text, text[1:])
        return np.divmod(np.unique((text * len(self) + found)[found >= 0]), max(len(self), 1))

    def _find_pairs(self, first: Ints, second: Ints) -> Ints:
        if not len(self.pairs):
            return np.full(len(first), -1)
        wanted = first * len(self.vocabulary) + second
        nearest = self.pairs[:-1].searchsorted(wanted)
        return np.where((self.pairs[nearest] == wanted) & (second >= 0), nearest + len(self.vocabulary), -1)


def _runs(values: Ints) -> tuple[Ints, Ints]:
    """The start and the length of each run of equal values."""
    changes = np.empty(len(values) + 1, dtype=np.bool_)
    changes[0] = changes[-1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    bounds = changes.nonzero()[0]
    return bounds[:-1], bounds[1:] - bounds[:-1]
