"""The apparatus around prose, told from its words alone: captions, contents, indexes and references."""

import re
from collections.abc import Sequence

from .english import FUNCTION_WORDS

_LEADERS = re.compile(r"(?:(?:[.·] ?){4}|……)\s*(?:\d{1,4}|[ivx]{1,5})(?:, \d{1,4}){0,3}$")
_APPARATUS = re.compile(
    r"""(?:Table|TABLE|Figure|FIGURE|Fig\.|FIG\.|Listing)\s[A-Z]?[\d.IVX-]{0,7}[\dIVX](?:[.:]|\s[—–|])\s
      | [图圖表]\s?\d[\d.-]{0,7}[.:：\s]\s*(?!是|为|中|显示|给出|列出|所示|展示)[^。]{1,60}$
      | (?i:key\s?words|index\ terms|关键词|關鍵詞)\s?[:：—]
      | \[\d{1,3}\]\s(?:[A-Z]\.|[A-Z][\w-]+,?\s[A-Z][.,\s])
      | (?:Copyright|版权)\s(?:©|\([cC]\)|\d{4}) | ©
    """,
    re.VERBOSE,
)
_LIST_HEADING = re.compile(
    r"""[#\s]*(?:[\dA-Z一二三四五六七八九十]{1,3}[.、]?\s*)??(?:
        (?P<references>references?(?:\ list|\ cited|\ and\ notes)?|bibliography|(?:works|literature)\ cited
          |参\s*考\s*文\s*献|參考文獻|参考资料|literaturverzeichnis|références|bibliographie|referencias)
      | (?:table\ of\ )?contents|(?:\w+\ )?index|list\ of\ (?:tables|figures|examples)|目\s*[录錄次]|索\s*引
      | (?:表格|插图|附表)清单
    )[:：]?""",
    re.VERBOSE | re.IGNORECASE,
)
_CITATION_SIGN = re.compile(r"^\[\w{1,12}\]|(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|https?:|\bpp?\. ?\d|\b[A-Z]\.[ ,]")


def has_leaders(line: str) -> bool:
    """Whether `line` ends as an entry of a table of contents does: "Methods . . . . 12"."""
    return line[-1:] in "0123456789ivx" and _LEADERS.search(line[-32:]) is not None


def is_apparatus(paragraph: str) -> bool:
    """Whether `paragraph` is a caption, keywords, a copyright line, a reference or a contents entry."""
    return len(paragraph) < 1000 and (_APPARATUS.match(paragraph) is not None or has_leaders(paragraph))


def is_list_heading(line: str) -> bool:
    """Whether `line` announces references, a table of contents or an index."""
    return len(line) < 30 and _LIST_HEADING.fullmatch(line) is not None


def listed_under_headings(paragraphs: Sequence[str], is_heading: Sequence[bool]) -> set[int]:
    """The paragraphs of reference lists, tables of contents and indexes, with their headings.

    A list lasts only while its entries look like entries: a chapter of prose may be called "References" too.
    """
    listed: set[int] = set()
    end = 0
    for first, title in enumerate(paragraphs):
        if first >= end and len(title) < 30 and (heading := _LIST_HEADING.fullmatch(title)):
            find_end = _end_of_references if heading["references"] else _end_of_entries
            end = find_end(paragraphs, is_heading, first + 1)
            if end > first + 1 or not heading["references"]:
                listed.update(range(first, end))
    return listed


def _end_of_references(paragraphs: Sequence[str], is_heading: Sequence[bool], first: int) -> int:
    end, unlike = first, 0
    for number in range(first, len(paragraphs)):
        entry = paragraphs[number]
        words = entry.split()
        grammar = sum(map(FUNCTION_WORDS.__contains__, words)) / len(words) + entry.count("，") / 20
        if grammar < 0.3 and _CITATION_SIGN.search(entry):
            end, unlike = number + 1, 0
        elif (unlike := unlike + max(len(entry), 30)) > 300 or (is_heading[number] and end > first):
            break
    return end


def _end_of_entries(paragraphs: Sequence[str], is_heading: Sequence[bool], first: int) -> int:
    end = first
    for number in range(first, len(paragraphs)):
        entry = paragraphs[number]
        if "。" in entry or (entry.rstrip("\"'”’)").endswith(".") and len(entry.split()) > 4):
            break
        if is_heading[number] and len(entry) > 2:  # an index has a heading for each letter
            break
        end = number + 1
    return end
