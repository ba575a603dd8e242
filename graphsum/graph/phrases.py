"""A graph of the phrases that a document repeats: runs of up to a few content words, within a clause."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from graphsum.text import Bools, Document, Ints, Language
from graphsum.text.characters import is_han, is_wide
from graphsum.text.lexicon import lexicon_of
from graphsum.text.vocabulary import words_of

from .graph import SENTENCE, Edges, Graph
from .ties import WORTH

KEY_PHRASE = "key phrase"
# Accents, and the vowel signs of Indic scripts and Thai, are no letters to `re`.
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0e4e])+"
_TOKEN = re.compile(rf"{_LETTERS}(?:(?:[-.&/]|['’](?=[A-Z])){_LETTERS})*\+*|\S")
_BY_LENGTH = (1.0, 2.3, 2.8, 2.6)
_LONGEST = len(_BY_LENGTH)
# A phrase gives way to a longer one that accounts for this share of its uses.
_SUBSUMED = 0.6
_FEWEST_REPEATED = 10


class _Words(NamedTuple):
    """An entry for each token of the text, with a stop after each sentence."""

    tokens: tuple[str, ...]
    sentence: list[int]
    stems: Ints
    is_content: Bools
    ends_noun: list[bool]
    """Whether it ends a run of content words that follows a word such as "the"."""


class _Level(NamedTuple):
    """The phrases of one length: where each use starts, which phrase it is, and each phrase's uses."""

    starts: Ints
    phrase: Ints
    counts: Ints


@dataclass
class _Uses:
    sentences: list[int] = field(default_factory=list)
    spellings: Counter[tuple[str, ...]] = field(default_factory=Counter)
    as_noun: int = 0


def phrase_graph(document: Document) -> Graph:
    """Each phrase's `worth` is how much it looks like the name of a topic."""
    language = document.pack
    found = _phrases(_words(document))
    spellings = [uses.spellings.most_common(1)[0][0] for uses in found]
    phrase = np.arange(len(found)).repeat([len(uses.sentences) for uses in found])
    worth = [_worth(words, uses, language) for words, uses in zip(spellings, found, strict=True)]
    return Graph(
        {SENTENCE: len(document), KEY_PHRASE: len(found)},
        {(KEY_PHRASE, "in", SENTENCE): Edges.of(phrase, [at for uses in found for at in uses.sentences])},
        labels={SENTENCE: lambda: document.sentence_texts, KEY_PHRASE: lambda: list(map(_joined, spellings))},
        attributes={KEY_PHRASE: {WORTH: np.array(worth)}},
    )


def _phrases(words: _Words) -> list[_Uses]:
    """Those that are repeated, and not mostly as part of a longer one. A short text has only its whole runs."""
    levels = list(_levels(words))
    fewest = 1 + (sum(np.count_nonzero(level.counts > 1) for level in levels) >= _FEWEST_REPEATED)
    is_kept = [level.counts >= fewest for level in levels]
    for length, (shorter, longer) in enumerate(pairwise(levels)):
        uses = longer.counts[longer.phrase]
        for part in (shorter.phrase[shorter.starts.searchsorted(longer.starts + step)] for step in (0, 1)):
            is_kept[length][part[(uses >= fewest) & (uses >= _SUBSUMED * shorter.counts[part])]] = False
    found: dict[tuple[int, int], _Uses] = defaultdict(_Uses)
    kept_uses = (
        (start, length, phrase)
        for length, (level, kept) in enumerate(zip(levels, is_kept, strict=True), start=1)
        for start, phrase in np.column_stack((level.starts, level.phrase))[kept[level.phrase]].tolist()
    )
    for start, length, phrase in sorted(kept_uses):
        each = found[length, phrase]
        each.sentences.append(words.sentence[start])
        each.spellings[words.tokens[start : start + length]] += 1
        each.as_noun += words.ends_noun[start + length - 1]
    return list(found.values())


def _levels(words: _Words) -> Iterator[_Level]:
    """The phrases of one word, of two, and so on."""
    starts = words.is_content.nonzero()[0]
    phrase = np.zeros(len(starts), dtype=np.int64)
    for last in range(_LONGEST):
        goes_on = words.is_content[starts + last]
        starts = starts[goes_on]
        keys = phrase[goes_on] << 32 | words.stems[starts + last]
        _, phrase, counts = np.unique(keys, return_inverse=True, return_counts=True)
        yield _Level(starts, phrase, counts)


def _words(document: Document) -> _Words:
    language = document.pack
    cut = cache(partial(_cut, language=language))
    sentences = [[*chain.from_iterable(map(cut, _TOKEN.findall(text))), "."] for text in document.sentence_texts]
    tokens = tuple(chain.from_iterable(sentences))
    numbers = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
    number = np.fromiter(map(numbers.__getitem__, tokens), np.int64, len(tokens))
    folded = [language.fold(token).lower() for token in numbers]

    def by_token(flags: Iterable[object]) -> Bools:
        return np.fromiter(flags, np.bool_, len(numbers))[number]

    is_title = by_token(map(str.istitle, numbers))
    # A vague word counts only in a name, such as "New Zealand".
    is_vague = by_token(word in language.vague_words for word in folded) & ~(is_title & np.roll(is_title, -1))
    is_content = by_token(_may_be_content(word, language) for word in folded) & ~is_vague
    is_marker = by_token(word in language.noun_markers or not language.noun_markers for word in folded)
    before_run = np.maximum.accumulate(np.where(is_content, -1, np.arange(len(tokens))))
    return _Words(
        tokens,
        np.arange(len(sentences)).repeat(list(map(len, sentences))).tolist(),
        lexicon_of(language).of_words(list(numbers))[number],
        is_content,
        (is_marker[before_run] & ~np.roll(is_content, -1)).tolist(),
    )


def _cut(token: str, language: Language) -> list[str]:
    return words_of(token, language) or [","] if language.segment and not token.isascii() else [token]


def _may_be_content(word: str, language: Language) -> bool:
    if not word[0].isalpha() or word in language.stop_words or word in map(str.lower, language.ignored_words):
        return False
    # A list of stop words has characters that open terms too, as in 大模型.
    return is_han(word) if len(word) == 1 else not language.is_stop_word(word)


def _worth(words: tuple[str, ...], uses: _Uses, language: Language) -> float:
    if len(words[-1]) < 2 and sum(map(len, words)) < 3:
        return 0.0
    is_name = all(word[0].isupper() for spelling in uses.spellings for word in spelling)
    as_noun = 1.0 if is_name else min(0.25 + 3 * uses.as_noun / len(uses.sentences), 1)
    rarity = min(fmean(map(language.idf(), map(language.fold, words))) / 8, 1.3) if language.idf else 1.0
    return float(as_noun * rarity * _BY_LENGTH[len(words) - 1])


def _joined(words: tuple[str, ...]) -> str:
    return words[0] + "".join(
        word if is_wide(word[0]) or is_wide(before[-1]) else f" {word}" for before, word in pairwise(words)
    )
