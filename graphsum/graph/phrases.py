"""A graph of the phrases that a document repeats: runs of up to a few content words, within a clause."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import fmean

import numpy as np

from graphsum.text import Document, Language
from graphsum.text.characters import is_wide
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
_Key = tuple[int, ...]


@dataclass
class _Uses:
    sentences: list[int] = field(default_factory=list)
    spellings: Counter[tuple[str, ...]] = field(default_factory=Counter)
    as_noun: int = 0
    """How often it ends a run that follows a word such as "the"."""


def phrase_graph(document: Document) -> Graph:
    """Each phrase's `worth` is how much it looks like the name of a topic."""
    language = document.pack
    found = _whole_phrases(_uses(document))
    spellings = [uses.spellings.most_common(1)[0][0] for uses in found]
    phrase = np.arange(len(found)).repeat([len(uses.sentences) for uses in found])
    worth = [_worth(words, uses, language) for words, uses in zip(spellings, found, strict=True)]
    return Graph(
        {SENTENCE: len(document), KEY_PHRASE: len(found)},
        {(KEY_PHRASE, "in", SENTENCE): Edges.of(phrase, [at for uses in found for at in uses.sentences])},
        labels={SENTENCE: lambda: document.sentence_texts, KEY_PHRASE: lambda: list(map(_joined, spellings))},
        attributes={KEY_PHRASE: {WORTH: np.array(worth)}},
    )


def _uses(document: Document) -> dict[_Key, _Uses]:
    lexicon = lexicon_of(document.pack)
    found: dict[_Key, _Uses] = defaultdict(_Uses)
    for index, text in enumerate(document.sentence_texts):
        for run, is_marked in _runs(text, document.pack):
            stems = tuple(map(lexicon.__getitem__, run))
            for first in range(len(run)):
                for stop in range(first + 1, min(first + _LONGEST, len(run)) + 1):
                    uses = found[stems[first:stop]]
                    uses.sentences.append(index)
                    uses.spellings[run[first:stop]] += 1
                    uses.as_noun += is_marked and stop == len(run)
    return found


def _runs(text: str, language: Language) -> Iterator[tuple[tuple[str, ...], bool]]:
    """The stretches of content words, and whether a word before each marks it as a noun phrase."""
    tokens = [word for token in _TOKEN.findall(text) for word in _cut(token, language)]
    before = ""
    for is_content, run in groupby(pairwise([*tokens, "."]), lambda pair: _is_content(pair[0], pair[1], language)):
        words = tuple(word for word, _ in run)
        if is_content:
            yield words, before in language.noun_markers or not language.noun_markers
        before = language.fold(words[-1]).lower()


def _cut(token: str, language: Language) -> list[str]:
    return words_of(token, language) or [","] if language.segment and not token.isascii() else [token]


def _is_content(token: str, following: str, language: Language) -> bool:
    word = language.fold(token).lower()
    if not word[0].isalpha() or word in language.stop_words or word in map(str.lower, language.ignored_words):
        return False
    if word in language.vague_words:
        return token.istitle() and following.istitle()  # "New Zealand"
    # A list of stop words has characters that open terms too, as in 大模型.
    return "\u4e00" <= word <= "\u9fff" if len(word) == 1 else not language.is_stop_word(word)


def _whole_phrases(found: dict[_Key, _Uses]) -> list[_Uses]:
    """Those that are repeated, and not mostly as part of a longer one. A short text has only its whole runs."""
    repeated = {key: uses for key, uses in found.items() if len(uses.sentences) > 1}
    kept = repeated if len(repeated) >= _FEWEST_REPEATED else found
    parts = {
        part
        for key, uses in kept.items()
        for part in (key[1:], key[:-1])
        if part and len(uses.sentences) >= _SUBSUMED * len(found[part].sentences)
    }
    return [uses for key, uses in kept.items() if key not in parts]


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
