"""A document at work. What is computed from its words lives as long as this copy, and never on the caller's."""

from collections.abc import Callable
from dataclasses import fields
from functools import cached_property
from operator import attrgetter

import numpy as np

from .arrays import Bools, Floats, Ints
from .characters import PUNCTUATION, Characters
from .cues import find_cues
from .document import Document
from .language import Cue
from .lexicon import lexicon_of
from .sections import Section, levelled, nested
from .terms import Terms
from .vocabulary import Vocabulary, words_of

_BRIEF_WORDS = 1000
_IS_SIGN = np.zeros(0x10000, dtype=np.bool_)
_IS_SIGN[list(map(ord, "%％$€£¥￥₹"))] = True
_FIELDS = attrgetter(*(field.name for field in fields(Document)))


class Analysed(Document):
    @classmethod
    def of(cls, document: Document) -> Analysed:
        """`document` itself if it is one. A pipeline's parts are all given the same."""
        return document if isinstance(document, cls) else cls(*_FIELDS(document))

    @cached_property
    def _characters(self) -> Characters:
        return Characters.between(self.text, self.starts, self.ends)

    @cached_property
    def word_counts(self) -> Ints:
        return self._characters.word_counts()

    @cached_property
    def terms(self) -> Terms:
        return Terms.of(Vocabulary.of_characters(self._characters, lexicon_of(self.pack)))

    @cached_property
    def words(self) -> Vocabulary:
        """Words as a dictionary has them, without its stop words. Between spaces, they are the terms' own."""
        if self.pack.spaced:
            return self.terms.vocabulary
        pack = self.pack
        cut = (words_of(text, pack) for text in self.sentence_texts)
        return Vocabulary.of_lists(
            [[w for w in words if not pack.is_stop_word(pack.fold(w))] for words in cut], lexicon_of(pack)
        )

    @cached_property
    def cues(self) -> Ints:
        return find_cues(self.terms.vocabulary, len(self))

    @cached_property
    def tree(self) -> tuple[Section, ...]:
        """The sections under all the headings. One whose sentences were all left out is there, and empty."""
        count = max(int(self.section_ids[-1]), *self.headings, 0) + 1
        bounds = self.section_ids.searchsorted(np.arange(count + 1)).tolist()
        return nested(levelled(zip(map(self.headings.get, range(count)), map(range, bounds, bounds[1:]), strict=True)))

    @cached_property
    def brevity(self) -> float:
        """Near 1 for a news item and near 0 for a report."""
        return 1 / (1 + int(self.word_counts.sum()) / max(len(self.sources), 1) / _BRIEF_WORDS)

    @property
    def is_brief(self) -> bool:
        return self.brevity > 1 / 2

    def has_cue(self, cue: Cue) -> Bools:
        return (self.cues & cue.value).astype(np.bool_)

    def once[Result](self, compute: Callable[[Analysed], Result]) -> Result:
        """`compute(self)`, kept for the next part that asks."""
        kept = vars(self).setdefault("_kept", {})
        if compute not in kept:
            kept[compute] = compute(self)
        result: Result = kept[compute]
        return result

    def words_before(self) -> Ints:
        """For each sentence, how many words of its source come before it."""
        before: Ints = self.word_counts.cumsum() - self.word_counts
        return before - before[self.source_starts()] if self.sources else before

    @cached_property
    def _digits(self) -> Ints:
        return (self._characters.codes - np.uint32(ord("0")) < 10).nonzero()[0]

    def has_digits(self) -> Bools:
        return self._characters.counts(self._digits) > 0

    def has_amounts(self) -> Bools:
        """Which sentences give a share or a sum: a number with a sign such as % or $, or a word such as "million"."""
        codes, digits = self._characters.codes, self._digits
        beside = np.concatenate((codes.take(digits - 1), codes.take(digits + 1, mode="clip")))
        is_signed = _IS_SIGN.take(beside, mode="clip").reshape(2, -1).any(axis=0)
        return (self._characters.counts(digits[is_signed]) > 0) | (self.has_cue(Cue.AMOUNT) & self.has_digits())

    def symbol_shares(self) -> Floats:
        """For each sentence, the share of its characters that are digits, punctuation or symbols."""
        characters = self._characters
        symbols = characters.counts((characters.kinds == PUNCTUATION).nonzero()[0]) + characters.counts(self._digits)
        shares: Floats = symbols / (self.ends - self.starts)
        return shares
