"""The terms of a document (stems or Han characters, and their adjacent pairs) as sorted arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Bools, Ints
from .keys import PAIR, STOP, pair_keys
from .language import UNSPACED_LANGUAGES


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
        return (self.keys & PAIR).astype(np.bool_)

    @property
    def is_stop(self) -> Bools:
        return (self.keys & STOP).astype(np.bool_)

    @cached_property
    def is_content(self) -> Bools:
        """The terms that carry a topic: stems that are not stop words, or pairs of Han characters."""
        content: Bools = (self.keys & 3) == (PAIR if self.language in UNSPACED_LANGUAGES else 0)
        return content

    @cached_property
    def postings(self) -> tuple[Ints, Ints, Ints]:
        """The term, sentence and count of each content term in each sentence, sorted by term."""
        content = self.is_content[self.term].nonzero()[0]
        return self.term[content], self.sentence[content], self.count[content]
