"""What a reader would object to in a sentence of a summary. Only the sentences about to be chosen are read."""

import re
from collections import deque

from graphsum.text import Document, Kind
from graphsum.text.layout import ends_sentence

from .clauses import is_balanced

UNFIT = 0.0
_FRAGMENT, _FLAWED, _LEANING, _LEANING_FIRST = 0.6, 0.8, 0.95, 0.5
_INCOMPLETE, _DOUBTFUL = 0.3, 0.1
_NEAR_REPEAT = 0.7
# Near repeats score alike, so they come up close together; a bound keeps long summaries linear.
_REMEMBERED = 64

_QUOTE_OPENS, _QUOTE_CLOSES = re.compile(r" (?:['‘]\w|``)"), re.compile(r"[.,!?] ?['’](?!['’\w])")
_OPENERS = "\"'`“‘„«»「《([（【¿¡$£€"
_LONGEST_TITLE, _LONGEST_NOTICE, _FEWEST_SPACES = 100, 130, 5
_INTRODUCES = (":", "：", "--")
_WORD, _NUMBER = re.compile(r"\w{4,}"), re.compile(r"\d+")


class Critic:
    """Judges candidates against the summary so far."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._language = document.pack
        opening = zip(document.starts[:5].tolist(), document.ends[:5].tolist(), strict=True)
        self._is_cased = not all(document.text[start:end].islower() for start, end in opening)
        self._chosen: set[int] = set()
        self._earliest = len(document)
        self._recent: deque[int] = deque(maxlen=_REMEMBERED)
        self._read: dict[int, tuple[float, bool]] = {}
        self._wordings: dict[int, set[str]] = {}

    def fitness(self, index: int) -> float:
        """From `UNFIT` to 1."""
        if index not in self._read:
            self._read[index] = self._first_reading(index)
        fitness, leans = self._read[index]
        if leans and index - 1 not in self._chosen:
            return fitness * (_LEANING_FIRST if index < self._earliest else _LEANING)
        return fitness

    def is_repeat(self, index: int) -> bool:
        """Whether one chosen sentence already has most of this one's words, and all its figures."""
        if not self._recent:
            return False
        wording = self._wording(index)
        most = _NEAR_REPEAT * max(len(wording), 4)
        return any(
            len(wording & self._wording(said)) > most and self._figures(index) <= self._figures(said)
            for said in self._recent
        )

    def accept(self, index: int) -> None:
        self._chosen.add(index)
        self._earliest = min(self._earliest, index)
        self._recent.append(index)

    def _text(self, index: int) -> str:
        return self._document.text[self._document.starts[index] : self._document.ends[index]]

    def _wording(self, index: int) -> set[str]:
        if index not in self._wordings:
            text = self._text(index).lower()
            self._wordings[index] = set(
                _WORD.findall(text) if self._language.spaced else map(str.__add__, text, text[1:])
            )
        return self._wordings[index]

    def _figures(self, index: int) -> set[str]:
        return set(_NUMBER.findall(self._text(index)))

    def _first_reading(self, index: int) -> tuple[float, bool]:
        language = self._language
        text = language.fold(self._text(index))
        if len(text) <= _LONGEST_NOTICE and language.notice.regex.fullmatch(text):
            return UNFIT, False
        starts_late = not (text[0].isalnum() or text[0] in _OPENERS) or (self._is_cased and text[:3].islower())
        fitness = 1.0
        if starts_late or not ends_sentence(text) or text.endswith(_INTRODUCES):
            # In a text without capitals, the sentences are usually someone else's rough split.
            fitness = _FRAGMENT if self._is_cased else _FLAWED
        if language.like_a_notice.regex.match(text):
            fitness *= _DOUBTFUL
        if language.points_ahead.regex.search(text):
            fitness *= _INCOMPLETE
        if text.endswith(("?", "？")) or not is_balanced(text) or _has_open_quote(text):
            fitness *= _FLAWED
        if self._is_cased and len(text) < _LONGEST_TITLE and (text.istitle() or 0 < text.count(" ") < _FEWEST_SPACES):
            fitness *= _FLAWED
        leans = index > 0 and language.anaphor.regex.match(text[:40].lstrip(_OPENERS + " —–-")) is not None
        is_doubted = int(self._document.kinds[index]) > Kind.SPEECH
        return fitness * (float(self._document.doubts[index]) or 1.0 if is_doubted else 1.0), leans


def _has_open_quote(text: str) -> bool:
    """Single quotes double as apostrophes, so only those at the start and after punctuation count."""
    if "'" not in text and "’" not in text and text[0] != "‘":
        return False
    return bool(_QUOTE_CLOSES.search(text)) != (text[0] in "'‘") and not _QUOTE_OPENS.search(text)
