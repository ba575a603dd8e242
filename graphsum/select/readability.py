"""What a reader would object to in a sentence of a summary. Only the sentences about to be chosen are read."""

import re
from collections import deque

from graphsum.text import Document
from graphsum.text.language import UNSPACED_LANGUAGES
from graphsum.text.layout import ends_sentence

from .clauses import is_balanced

UNFIT = 0.0
_FRAGMENT, _FLAWED, _LEANING, _LEANING_FIRST = 0.6, 0.8, 0.95, 0.5
_INCOMPLETE, _DOUBTFUL = 0.3, 0.1
_NEAR_REPEAT = 0.7
# Near repeats score alike, so they come up close together; a bound keeps long summaries linear.
_REMEMBERED = 64

# A whole sentence of this form is a notice, and says nothing of the subject.
_NOTICE = re.compile(
    r"""(?i:advertisement|read\ more|scroll\ down(?:\ for[\w\ ]{0,20})?|(?:.{0,60}\W\ ?)?all\ rights\ reserved)\W*
    | .{0,60}contributed\ to\ this\ (?:report|story)\W*
    | (?:By|(?:Photo(?:graph)?|Image)\ ?(?::|by|(?:credit|courtesy)(?::|\ of)))\ (?:[A-Z][\w.-]+[\ /]?){1,4}\W*
    | [(（【]?(?:责任编辑|责编|編輯|编辑|审核|校对|来源|來源|作者|摄影|图片来源|发布日期|发布时间|文|图)
      \s?[:：/|][^，。]{0,50}
    | [(（【]?原标题[:：].* | .{0,6}(?:谢谢|謝謝).{0,4} | .{0,40}(?:\s|记者\w{2,4}|供)[摄图][。)）]?
    | (?:``)?(?:\(\w{1,5}\)\ ?)*[A-Z](?:[^.\s]*+\s++){0,12}[^.\s]*+\.(?:--|—)
    """,
    re.VERBOSE,
)
# Prose can open like this too.
_LIKE_A_NOTICE = re.compile(
    r"""(?i:scroll\ down|click\ here|read\ more\ ?:|sign\ up\ (?:for\ our|here|now)|subscribe\ (?:to\ our|now)
        |this\ (?:site|website)\ uses\ cookies)
    | Follow\ us\ (?:on|at|for)\b | (?:Photo(?:graph)?|Image)\ ?(?::|by\ [A-Z]|credit|courtesy)
    | By\ (?:[A-Z][\w.-]+\ ?){2,4}(?:[|,]\ ?[A-Z]|for\ [A-Z])
    | 资料图|图为|圖為|点击(?:查看|进入|阅读|[上下]方)|扫(?:码|描二维码)关注|未经授权[，不]|版权所有|转载请|欢迎关注
    """,
    re.VERBOSE,
)
_LEANS = re.compile(
    r"""\W{0,3}(?:
        (?i:he|she|they|his|her|their|its|it(?!\ is|\ was|['’]s)|such|those|that|these|but|and|however|also|then|thus|so
          |this(?!\ (?:paper|study|report|article|work|review|act|bill|book|document|chapter|guide
            |week|year|month|is\ the\ moment))
          |therefore|hence|moreover|furthermore|further|instead|nevertheless|similarly|additionally|in\ addition|yet
          |for\ (?:example|instance)|as\ a\ result|in\ contrast|second|third|finally|meanwhile|specifically
          |as\ (?:discussed|noted|mentioned))\b
      | 这|這|该|該|此|其|他|她|它|上述|那|但|而|同时|与此同时|另外|因此|所以|然后|然而
      | 随后|不过|同样|对此|为此|于是|比如|例如
    )""",
    re.VERBOSE,
)
_QUOTE_OPENS, _QUOTE_CLOSES = re.compile(r" (?:['‘]\w|``)"), re.compile(r"[.,!?] ?['’](?!['’\w])")
_OPENERS = "\"'`“‘「《([（【$£€"
_LONGEST_TITLE, _FEWEST_SPACES = 100, 5
_INTRODUCES = (":", "：", "--")
# These announce a list or a command that the summary will not have, unless it comes after a colon.
_POINTS_AHEAD = re.compile(
    r"(?:he following(?! (?:day|week|month|year|morning|season))|as follows|Here (?:is|are) |下面的|下列|如下(?!文))"
    r"[^:：]{0,100}$"
)
_WORD, _NUMBER = re.compile(r"\w{4,}"), re.compile(r"\d+")


class Reader:
    """Judges candidates against the summary so far."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._is_unspaced = document.language in UNSPACED_LANGUAGES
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
            self._wordings[index] = set(map(str.__add__, text, text[1:]) if self._is_unspaced else _WORD.findall(text))
        return self._wordings[index]

    def _figures(self, index: int) -> set[str]:
        return set(_NUMBER.findall(self._text(index)))

    def _first_reading(self, index: int) -> tuple[float, bool]:
        text = self._text(index)
        if _NOTICE.fullmatch(text):
            return UNFIT, False
        starts_late = not (text[0].isalnum() or text[0] in _OPENERS) or (self._is_cased and text[:3].islower())
        fitness = 1.0
        if starts_late or not ends_sentence(text) or text.endswith(_INTRODUCES):
            # In a text without capitals, the sentences are usually someone else's rough split.
            fitness = _FRAGMENT if self._is_cased else _FLAWED
        if _LIKE_A_NOTICE.match(text):
            fitness *= _DOUBTFUL
        if _POINTS_AHEAD.search(text):
            fitness *= _INCOMPLETE
        if text.endswith(("?", "？")) or not is_balanced(text) or _has_open_quote(text):
            fitness *= _FLAWED
        if self._is_cased and len(text) < _LONGEST_TITLE and (text.istitle() or 0 < text.count(" ") < _FEWEST_SPACES):
            fitness *= _FLAWED
        return fitness, index > 0 and _LEANS.match(text) is not None


def _has_open_quote(text: str) -> bool:
    """Single quotes double as apostrophes, so only those at the start and after punctuation count."""
    if "'" not in text and "’" not in text and text[0] != "‘":
        return False
    return bool(_QUOTE_CLOSES.search(text)) != (text[0] in "'‘") and not _QUOTE_OPENS.search(text)
