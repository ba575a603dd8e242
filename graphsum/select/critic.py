"""What a reader would object to in a sentence of a summary. Only the sentences about to be chosen are read."""

import re
from collections import deque

from graphsum.text import Analysed, Kind
from graphsum.text.layout import ends_sentence
from graphsum.text.title_case import is_title_case

from .clauses import is_balanced
from .context import OPENERS, Context

UNFIT, LAST_RESORT = 0.0, 0.02
_FRAGMENT, _FLAWED, _INCOMPLETE, _DOUBTFUL = 0.6, 0.8, 0.2, 0.1
_UNSTATED, _TAKEN_BACK = 0.7, 0.8
_NEAR_REPEAT = 0.7
# Near repeats score alike, so they come up close together; a bound keeps long summaries linear.
_REMEMBERED = 64

_LONGEST_TITLE, _LONGEST_NOTICE, _FEWEST_SPACES = 100, 130, 5
_FEWEST_WORDS, _FEWEST_CHARACTERS = 4, 8
# A transcriber's mark, such as [inaudible], or a word said twice.
_UNSPOKEN = re.compile(r"[\[{<][a-z ]{3,20}[\]}>]|\b([A-Za-z]+) \1\b")
_WORD, _NUMBER = re.compile(r"\w{4,}"), re.compile(r"\d+")


class Critic:
    """Judges candidates against the summary so far."""

    def __init__(self, document: Analysed) -> None:
        self._document = document
        self._language = document.pack
        opening = document.text[document.starts[0] : document.ends[min(4, len(document) - 1)]]
        self._is_cased = not (self._language.spaced and opening.islower())
        self._context = Context(document, self._is_cased)
        self._text = self._context.text
        self._chosen: set[int] = set()
        self._recent: deque[int] = deque(maxlen=_REMEMBERED)
        self._unread: list[int] = []
        self._words_said: set[str] = set()
        self._fitness: dict[int, float] = {}
        self._wordings: dict[int, set[str]] = {}

    def judge(self, index: int, whole: bool = False) -> tuple[float, list[int]]:
        """A fitness from `UNFIT` to 1, and the sentences to take: this one, and the context that it still lacks.

        With `whole`, a piece of a run-on brings the other pieces too.
        """
        if (fitness := self._own_fitness(index)) == UNFIT:
            return UNFIT, [index]
        group = self._context.group(index)
        if group is None or any(map(self._is_no_context, group[1:])):
            fitness, group = fitness * LAST_RESORT, [index]
        if whole:
            group = list(dict.fromkeys(group + self._context.other_pieces(index)))
        return fitness, [member for member in group if member not in self._chosen]

    def has_accepted(self, index: int) -> bool:
        return index in self._chosen

    def is_repeat(self, index: int) -> bool:
        """Whether one chosen sentence already has most of this one's words, all its figures, and as many negations."""
        if not self._recent:
            return False
        while self._unread:
            self._words_said |= self._wording(self._unread.pop())
        wording = self._wording(index)
        most = _NEAR_REPEAT * max(len(wording), 4)
        if len(wording & self._words_said) <= most:
            return False
        return any(
            len(wording & self._wording(said)) > most
            and self._figures(index) <= self._figures(said)
            and self._negations(index) == self._negations(said)
            for said in self._recent
        )

    def accept(self, group: list[int]) -> None:
        self._chosen.update(group)
        self._recent += group
        self._unread += group

    def _wording(self, index: int) -> set[str]:
        if index not in self._wordings:
            text = self._text(index).lower()
            self._wordings[index] = set(
                _WORD.findall(text) if self._language.spaced else map(str.__add__, text, text[1:])
            )
        return self._wordings[index]

    def _negations(self, index: int) -> int:
        return len(self._language.negation.regex.findall(self._language.fold(self._text(index))))

    def _figures(self, index: int) -> set[str]:
        return set(_NUMBER.findall(self._text(index)))

    def _is_no_context(self, index: int) -> bool:
        return self._own_fitness(index) <= LAST_RESORT and self._document.kinds[index] != Kind.ROW

    def _own_fitness(self, index: int) -> float:
        if index not in self._fitness:
            self._fitness[index] = self._first_reading(index)
        return self._fitness[index]

    def _first_reading(self, index: int) -> float:
        language = self._language
        text = language.fold(self._text(index))
        if len(text) <= _LONGEST_NOTICE and language.notice.regex.fullmatch(text):
            return UNFIT
        is_cased = self._is_cased and language.spaced
        starts_late = not (text[0].isalnum() or text[0] in OPENERS) or (is_cased and text[:3].islower())
        fitness, kind = 1.0, int(self._document.kinds[index])
        if starts_late or not ends_sentence(text) or text[-1] == "…":
            # In a text without capitals, the sentences are usually someone else's rough split.
            fitness = _FRAGMENT if self._is_cased and (starts_late or kind != Kind.ITEM) else _FLAWED
        is_scrap = self._document.word_counts[index] < (_FEWEST_WORDS if language.spaced else _FEWEST_CHARACTERS)
        if is_scrap and not text.endswith((":", "：", "--")):
            fitness *= LAST_RESORT
        if language.like_a_notice.regex.match(text):
            fitness *= _DOUBTFUL
        if language.points_ahead.regex.search(text) or (text[-1] in ",，" and kind != Kind.SPEECH):
            fitness *= _INCOMPLETE
        if text.endswith(("?", "？", "!", "！")):
            fitness *= _UNSTATED
        if not language.spaced and text.isascii():  # as of an abstract that is given in two languages
            fitness *= _DOUBTFUL
        if self._context.is_taken_back(index):
            fitness *= _TAKEN_BACK
        if not is_balanced(text):
            fitness *= _FLAWED
        if is_cased and len(text) < _LONGEST_TITLE:
            is_title = ends_sentence(text) and is_title_case(text, language)
            fitness *= _INCOMPLETE if is_title else _FLAWED if 0 < text.count(" ") < _FEWEST_SPACES else 1
        if kind == Kind.SPEECH:
            fitness *= _FRAGMENT ** min(len(_UNSPOKEN.findall(text)), 3)
        return fitness * (float(self._document.doubts[index]) or 1.0 if kind > Kind.SPEECH else 1.0)
