"""From the characters that a PDF gives to those that a person reads."""

import re
import unicodedata
from functools import cached_property

from graphsum.text import Language
from graphsum.text.characters import is_wide

# Radicals that fonts draw with the same glyph as a character, and that Unicode does not normalise.
_RADICALS = str.maketrans(
    "⺁⺎⺏⺐⺒⺓⺛⺝⺞⺟⺠⺽⻁⻃⻄⻅⻆⻉⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
    "厂兀尣尢巳幺旡月歺母民臼虎覀西见角贝车長长门雨青韦页风飞食首马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
)
# TeX draws an accent as a glyph of its own, before its letter.
_ACCENTS = dict(zip("´`ˆ˜¨¸ˇ˚˘˝", "\u0301\u0300\u0302\u0303\u0308\u0327\u030c\u030a\u0306\u030b", strict=True))
_ODD = re.compile(
    r"""[\x00\x01\x03-\x09\x0b-\x1f\x7f-\xa0´`ˆ˜¨¸ˇ˚˘˝\u2000-\u200b\u2028\u2029\u2e80-\u2fd5\ud800-\uf8ff\ufb00-\ufb06\ufffd-\uffff]
        (?: (?<=[´ˆ˜¨¸ˇ˚˘˝])[A-Za-zı] | (?<=`)[aeiouAE](?![^\n`'’]{0,60}[`'’](?!\w))
          | (?<=[\ud800-\udbff])[\udc00-\udfff] )?""",
    re.VERBOSE,
)
_BROKEN_WORD = re.compile(r"(?<![\w-])([^\W\d_][\w-]*)[-‐\x02]$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def readable(text: str) -> str:
    """Lines with accents composed, ligatures and radicals as their characters, and plain spaces."""
    return re.sub("  +", " ", _ODD.sub(_mended, text))


def _mended(odd: re.Match[str]) -> str:
    first, rest = odd[0][0], odd[0][1:]
    if first in _ACCENTS:
        return unicodedata.normalize("NFC", rest.replace("ı", "i") + _ACCENTS[first]) if rest else first
    if rest:
        return odd[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    if first.isspace():
        return " "
    if "\u2e80" <= first <= "\u2fd5" or "\ufb00" <= first <= "\ufb06":
        return unicodedata.normalize("NFKC", first).translate(_RADICALS)
    # Word draws its bullets in a symbol font.
    return "•" if odd.string[max(odd.start() - 1, 0) : odd.end() + 1] in (f"\n{first} ", f"{first} ") else ""


class Joiner:
    """Joins a line to the next. A hyphen between them goes, unless the document's own spelling or its parts keep it."""

    def __init__(self, lines: list[str], language: Language) -> None:
        self._lines, self._compound = lines, language.compound.regex.fullmatch

    @cached_property
    def _words(self) -> set[str]:
        words = set(" ".join(self._lines).replace("\x02 ", "\x02").split())
        return {word.strip('.,;:()"“”').lower() for word in words}

    def before(self, text: str, following: str) -> str:
        """`text` as it must end for `following` to come straight after it."""
        last = text[-1]
        if last in "-‐\x02" and (broken := _BROKEN_WORD.search(text[text.rfind(" ") + 1 :][-60:])):
            rest = _WORD.match(following)
            compound = rest and self._compound(f"{broken[1]}-{rest[0]}")
            if compound and compound.lastgroup == "open":  # "short- and long-term"
                return text + " "
            return text[:-1] if rest and self._is_one_word(broken[1], rest[0], bool(compound)) else text
        if last in "\u00ad/—" or is_wide(last) or is_wide(following[0]) or (last in "-–\x02" and text[-2:-1] != " "):
            return text
        return text + " "

    def _is_one_word(self, head: str, tail: str, is_compound: bool) -> bool:
        is_solid, is_hyphenated = (f"{head}{joint}{tail}".lower() in self._words for joint in ("", "-"))
        if is_solid or is_hyphenated:
            return is_solid
        if is_compound or head.isupper() != tail.isupper() or tail.istitle() or "-" in head + tail:
            return False
        return not (min(len(head), len(tail)) > 3 and {head.lower(), tail.lower()} <= self._words)
