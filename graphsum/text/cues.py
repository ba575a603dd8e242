"""Which of its language's cues each sentence holds."""

from functools import lru_cache

import numpy as np

from .arrays import Ints
from .lexicon import Lexicon
from .vocabulary import Vocabulary, words_of


def find_cues(vocabulary: Vocabulary, sentence_count: int) -> Ints:
    """For each sentence, its `Cue`s joined by `|`."""
    rows, flags = _table(vocabulary.lexicon)
    row, sentence = rows.take(vocabulary.places, mode="clip").take(vocabulary.tokens), vocabulary.sentence
    cued = row.nonzero()[0]
    cues = np.zeros(sentence_count, dtype=np.uint8)
    following = np.minimum(cued + 1, len(row) - 1)
    is_paired = (sentence[following] == sentence[cued]) & (following > cued)
    np.bitwise_or.at(cues, sentence[cued], flags[row[cued], row[following] * is_paired])
    return cues


@lru_cache(maxsize=8)
def _table(lexicon: Lexicon) -> tuple[Ints, Ints]:
    """Each lexicon place's row, which is 0 for a word of no cue, and the flags of each row before each other."""
    language = lexicon.language
    cues = [
        (lexicon.of_words(words_of(phrase, language, by_character=True)), flag)
        for flag, phrases in language.cues.items()
        for phrase in phrases.split(",")
    ]
    places = sorted({place for words, _ in cues for place in words.tolist()})
    rows, flags = np.zeros(max(places, default=0) + 2, dtype=np.int16), np.zeros((len(places) + 1,) * 2, dtype=np.uint8)
    rows[places] = np.arange(len(places)) + 1
    for words, flag in cues:
        if len(words):
            flags[tuple(rows[words[:2]])] |= int(flag)
    return rows, flags
