"""Which of its language's cues each sentence holds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .arrays import Ints
from .characters import is_wide
from .lexicon import Lexicon
from .vocabulary import Vocabulary, words_of

_NOWHERE, _START = 0, 1


class _Trie(NamedTuple):
    columns: Ints
    """By lexicon place; 0 for a word of no cue."""
    steps: Ints
    """The state that follows a state and a column."""
    flags: Ints
    """By state, the cues whose phrase ends there."""


def find_cues(vocabulary: Vocabulary, sentence_count: int) -> Ints:
    """For each sentence, its `Cue`s joined by `|`. All phrases are followed at once, a term at a time."""
    columns, steps, flags = _trie(vocabulary.lexicon)
    sentence = vocabulary.sentence
    # An empty place after each sentence ends every phrase.
    text = np.zeros(len(sentence) + sentence_count, dtype=np.int16)
    text[np.arange(len(sentence)) + sentence] = columns.take(vocabulary.places, mode="clip").take(vocabulary.tokens)
    state = steps[_START].take(text)
    found, at = flags.take(state), state.nonzero()[0]
    state = state.take(at)
    while True:
        at += 1
        state = steps[state, text.take(at)]
        if not len(alive := state.nonzero()[0]):
            break
        at, state = at.take(alive), state.take(alive)
        found[at] |= flags.take(state)
    numbers = np.arange(sentence_count)
    cues: Ints = np.bitwise_or.reduceat(found, sentence.searchsorted(numbers) + numbers)
    return cues


@lru_cache(maxsize=8)
def _trie(lexicon: Lexicon) -> _Trie:
    language = lexicon.language
    column_of: dict[int, int] = {}
    moves: dict[tuple[int, int], int] = {}
    ends = []
    for flag, listing in language.cues.items():
        for phrase in listing.split(","):
            state = _START
            for word in _terms(phrase, lexicon):
                column = column_of.setdefault(lexicon[word], len(column_of) + 1)
                state = moves.setdefault((state, column), len(moves) + _START + 1)
            ends.append((state, int(flag)))
    columns = np.zeros(max(column_of, default=0) + 2, dtype=np.int16)
    columns[list(column_of)] = list(column_of.values())
    steps = np.full((len(moves) + _START + 1, len(column_of) + 1), _NOWHERE, dtype=np.int16)
    flags = np.zeros(len(steps), dtype=np.uint16)
    for move, state in moves.items():
        steps[move] = state
    for state, bit in ends:
        flags[state] |= bit
    return _Trie(columns, steps, flags)


def _terms(phrase: str, lexicon: Lexicon) -> list[str]:
    """Most phrases are plain enough to be cut without arrays, which counts at start-up."""
    words = phrase.split()
    if lexicon.language.own_words or not "".join(words).isalnum():
        return words_of(phrase, lexicon.language, by_character=True)
    return [term for word in words for term in (word if is_wide(word[0]) else [word])]
