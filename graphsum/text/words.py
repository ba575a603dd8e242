"""Dictionary words and keywords, for graphs whose nodes are words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log

import numpy as np

from .characters import LETTER, character_kinds, code_points, is_wide
from .language import spaced_language, stemmer, stop_words
from .tables import packaged_table

# Without a Japanese dictionary, a run of kanji or of katakana is a fair word; hiragana is mostly grammar.
_JAPANESE_WORD = re.compile(r"[\u4e00-\u9fff々]+|[\u30a1-\u30fc]+|[A-Za-z\d]+")


def segment(text: str, language: str) -> list[str]:
    """The lower-cased words of `text`, without punctuation."""
    text = text.lower()
    if language == "zh":
        import rjieba

        return [word for word in rjieba.cut(text.encode("utf-8", "replace").decode()) if word[0].isalnum()]
    if language == "ja":
        return _JAPANESE_WORD.findall(text)
    codes = code_points(text)
    return str(np.where(character_kinds(codes) >= LETTER, codes, np.uint32(32)).data, "utf-32-le").split()


def content_words(text: str, language: str) -> list[str]:
    """The stems of the words of `text` that are not stop words, in order."""
    spaced = spaced_language(language)
    stem, stops, spaced_stops = stemmer(spaced), stop_words(language), stop_words(spaced)
    return [
        word if is_wide(word[0]) else stem(word)
        for word in segment(text, language)
        if word not in stops and word not in spaced_stops
    ]


@cache
def _jieba_idf() -> tuple[dict[str, float], float]:
    # Importing jieba takes most of a second and warns about pkg_resources; only its table is needed.
    table = {word: float(idf) for word, idf in packaged_table("jieba", "analyse/idf.txt").items()}
    return table, float(np.median(list(table.values())))


def keywords(sentences: Sequence[Sequence[str]], language: str, count: int) -> list[str]:
    """The `count` words with the highest tf-idf, from the content words of each sentence.

    Chinese takes its IDF from jieba's table, as `jieba.analyse.extract_tags` does; other languages take it
    from the sentences themselves.
    """
    frequency = Counter(word for words in sentences for word in words if len(word) > 1 and not word[0].isdigit())
    if language == "zh":
        idf, default = _jieba_idf()
    else:
        spread = Counter(word for words in sentences for word in set(words))
        idf, default = {word: log(1 + len(sentences) / spread[word]) for word in frequency}, 0.0
    return sorted(frequency, key=lambda word: -frequency[word] * idf.get(word, default))[:count]
