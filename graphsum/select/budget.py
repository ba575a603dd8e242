"""How long a summary may be, and what each sentence costs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from numbers import Integral, Real
from typing import Literal, NamedTuple

import numpy as np

from graphsum.errors import require
from graphsum.text import Document, Ints, Kind, check_language, count_words
from graphsum.text.joining import label_of, separator_after

_LENGTHS = ("sentences", "words", "chars", "ratio", "tokens")


class Limit(NamedTuple):
    """A budget applied to one document: the chosen sentences' `costs` may add up to `total`."""

    costs: Ints
    total: int
    unit: Literal["sentences", "words", "chars", "tokens"]
    fits: Callable[[str], bool]
    """Whether a finished text is within the budget."""
    cost_of_title: Callable[[str], int] = count_words
    """With the line ends around it."""


@dataclass(frozen=True)
class Budget:
    """A ceiling on `Summary.text`, in one unit. With none given, n sentences are summarized in `n ** 0.4`."""

    sentences: int | None = None
    words: int | None = None
    """White-space-separated words; each Han character is one."""
    chars: int | None = None
    ratio: float | None = None
    """A share of the document's words; never less than one whole sentence."""
    tokens: int | None = None
    count_tokens: Callable[[str], int] | None = None
    """How the caller counts `tokens`."""
    languages: Mapping[str, Budget] | None = field(default=None, hash=False)
    """Other lengths for the documents in some languages, by ISO 639-1 code."""

    def __post_init__(self) -> None:
        if self.languages is not None:
            is_flat = all(isinstance(each, Budget) and not each.languages for each in self.languages.values())
            require(is_flat, 'languages must give a Budget for each code, as in {"zh": Budget(sentences=1)}')
            codes = {check_language(name): each for name, each in self.languages.items()}
            object.__setattr__(self, "languages", codes or None)
        given = [name for name in _LENGTHS if getattr(self, name) is not None]
        require(len(given) <= 1, f"{' and '.join(given)} conflict; give only one length")
        for name in given:
            value = getattr(self, name)
            if name == "ratio":
                require(isinstance(value, Real) and 0 < float(value) <= 1, "ratio must be above 0 and at most 1")
            else:
                is_count = isinstance(value, int | Integral) and not isinstance(value, bool)
                require(is_count and value > 0, f"{name} must be a whole number of 1 or more, not {value!r}")
        require(
            (self.tokens is None) == (self.count_tokens is None),
            "tokens and count_tokens go together: give the number, and a function that counts a text's tokens",
        )

    def for_language(self, language: str) -> Budget:
        return self.languages.get(language, self) if self.languages else self

    def describe(self) -> str:
        own = next((f"{value} {unit}" for unit in _LENGTHS if (value := getattr(self, unit))), "default")
        return ", ".join([own, *(f"{code} {each.describe()}" for code, each in (self.languages or {}).items())])

    def limit(self, document: Document, whole: Document | None = None) -> Limit:
        """The limit on `document`, which may be only the prose of `whole`. A sentence pays for its speaker's name."""
        if (own := self.for_language(document.language)) is not self:
            return own.limit(document, whole)
        labels = [label_of(document.speaker_of(index)) for index in range(len(document) if document.speakers else 0)]
        costs: Ints
        if (chars := self.chars) is not None:
            texts, gap = document.sentence_texts, bool(labels) + ("" in labels)
            gaps = np.array([gap or len(separator_after(text)) for text in texts], dtype=np.int64)
            lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + _sizes(len, labels)
            lengths += (document.kinds == Kind.ROW) * (2 - gaps.clip(max=1))  # the line ends around a row
            # The last sentence has no separator after it.
            total = chars + int(gaps.min(initial=1))
            return Limit(lengths + gaps, total, "chars", lambda text: len(text) <= chars, lambda title: len(title) + 3)
        if (tokens := self.tokens) is not None and (count := self.count_tokens) is not None:
            # Marks that a tokenizer puts around every text are paid for once.
            marks = count("")
            require(isinstance(marks, Integral), "count_tokens must return a number, as in len(encode(text))")
            spoken = map(str.__add__, labels, document.sentence_texts) if labels else document.sentence_texts
            costs = np.array([max(count(text) - marks, 1) for text in spoken], dtype=np.int64)
            return Limit(
                costs,
                max(tokens - marks, 1),
                "tokens",
                lambda text: count(text) <= tokens,
                lambda title: count(f"\n\n{title}\n") - marks,
            )
        if self.ratio is not None:
            costs = document.word_counts + _sizes(count_words, labels)
            share = int(self.ratio * (costs.sum() + _other_words(document, whole)) + 1e-9)
            return Limit(costs, max(share, 1), "words", lambda text: True)
        if (words := self.words) is not None:
            costs = document.word_counts + _sizes(count_words, labels) if labels else document.word_counts
            return Limit(costs, words, "words", lambda text: count_words(text) <= words)
        total = self.sentences or max(1, round(len(document) ** 0.4))
        return Limit(np.ones(len(document), dtype=np.int64), total, "sentences", lambda text: True, lambda title: 0)


def _sizes(measure: Callable[[str], int], labels: list[str]) -> Ints | int:
    return np.array(list(map(cache(measure), labels))) if labels else 0


def _other_words(prose: Document, whole: Document | None) -> int:
    """The words of `whole` beyond its prose, but for those that are certainly no part of its text."""
    if whole is None or len(whole) == len(prose):
        return 0
    is_other = (whole.doubts > 0) | (whole.kinds == Kind.HEADING)
    is_other[whole.ends.searchsorted(prose.ends)] = False
    return int(whole.take(is_other.nonzero()[0]).word_counts.sum())
