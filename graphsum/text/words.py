"""Dictionary words and keywords, for graphs whose nodes are words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import log

import numpy as np

from .characters import LETTER, character_kinds, code_points, is_wide
from .language import spaced_language, stemmer, stop_words
from .tables import packaged_table

# Without a Japanese dictionary, a run of kanji or of katakana is a fair word; hiragana is mostly grammar.
_JAPANESE_WORD = re.compile(r"[\u4e00-\u9fff々]+|[\u30a1-\u30fc]+|[A-Za-z\d]+")
_NUMERAL = "\\d〇零一二三四五六七八九十百千万萬亿億两兩"
_WORD_END = re.compile(
    rf"""\S(?=\s)
    | (?![{_NUMERAL}][{_NUMERAL}]|[\u30a1-\u30fc]{{2}})(?:[\u3040-\u9fff] | [^\W\d](?=[\u3040-\u9fff]))
    | [^\W\d](?=[,;:.!?/)，；：。！？、）]\D)""",
    re.VERBOSE,
)
_LONGEST_WORD = 8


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


def word_ends(text: str, start: int, last: int) -> list[int]:
    """The offsets after `start`, up to `last`, where a cut falls inside no word and no number."""
    ends = [end.end() for end in _WORD_END.finditer(text, start, last + 2) if end.end() <= last]
    if not any(is_wide(text[end - 1]) for end in ends):
        return ends
    import rjieba

    words = rjieba.cut(text[start : last + _LONGEST_WORD].encode(errors="replace").decode())
    return sorted(set(ends).intersection(accumulate(map(len, words), initial=start)))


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
