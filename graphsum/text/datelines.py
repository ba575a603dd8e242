"""What stands before a sentence without being part of it: datelines, bylines, list markers and run-in headings."""

import re
from dataclasses import replace

import numpy as np

from .document import Document
from .layout import LIST_MARKER

_BYLINE = r"[(（][^()（）]{0,60}[)）]"
_DATELINE = re.compile(
    rf"""(?:
        # 中新网海口10月12日电(记者 某某), 本报讯
        (?: [^，。,：“"]{{0,14}}?[网網社报報台线線端闻聞][^，。,：“"]{{0,20}}?(?:[\da-z]日?|日)\s*[专專]?[电電讯訊]
          | [^，。,：“"]{{0,14}}?(?:[网網社报報台线線端闻聞]|科技|娱乐|体育|财经|数码)\s*[快简]?[讯訊](?![问問息号號])
          | [^，。,：“"据]{{2,10}}?(?:专稿|网消息)(?=[:：(（]) | 发布(?:日期|时间)[:：][\da-z\s:/-]*+
          | 资料图片?(?![片书])
          | 【[^】]{{0,30}}(?:报道|報導|[讯訊电電]|消息|记者[^】]{{0,12}})】
        ) [\s，,：:]* (?:{_BYLINE})? (?:(?:(?:[见实]习)?记者|通讯员|实习生)\s+\w{{2,3}}\s+)*
      | (?=[(（](?:本报|总台|央视)?(?:记者|記者|通讯员|文/)){_BYLINE}
        # LONDON (Reuters) -, (CNN), WASHINGTON —
      | (?:[A-Z][\w.'/-]*+\ ?,?\ ){{0,4}}\(\ ?(?:AP|AFP|UPI|Reuters|CNN\w*|Xinhua|Bloomberg)\ ?\)[\s—–-]*(?=[^a-z\s,.])
      | [A-Z][A-Z.]{{3,20}}(?:\ [A-Z]{{2,20}}){{0,2}}(?:,\ [A-Z][\w.]{{1,15}})?\ (?:—|--)\ (?=[A-Z])
    ) [\s，,：:]*""",
    re.VERBOSE,
)
# 据某某网消息，记者从某某局获悉，
_SOURCE_CREDIT = re.compile(
    r"""(?:根?[据據][^，。,]{0,30}?(?:消息|报道|報導|報道)|[^，。,“"]{0,12}?[记記]者[^，。,]{0,50}?(?:获悉|獲悉|了解到)|据悉|据了解)
    \s*[，,：:]\s*""",
    re.VERBOSE,
)
_ITEM_OPENING = re.compile(
    rf"(?:{LIST_MARKER.pattern}\s*){{1,3}}(?:[A-Z][^.]{{1,150}}\.(?:--|—)\s*)?",
    re.VERBOSE,
)
_OPENING_SENTENCES = 5
_SHORTEST_REST = 8


def without_datelines(document: Document) -> Document:
    """The same sentences, each starting where its own words do."""
    text, starts, ends = document.text, document.starts.tolist(), document.ends.tolist()
    source_starts = document.source_starts()
    near_start = (np.arange(len(starts)) - source_starts < _OPENING_SENTENCES).nonzero()[0]
    paragraph_starts = [
        0,
        *((document.paragraph_ids[1:] != document.paragraph_ids[:-1]).nonzero()[0] + 1).tolist(),
    ]
    changed = False
    for pattern, indices in (
        (_DATELINE, near_start.tolist()),
        (_SOURCE_CREDIT, near_start.tolist()),
        (_ITEM_OPENING, paragraph_starts),
    ):
        for index in indices:
            opening = pattern.match(text, starts[index], ends[index])
            if opening and ends[index] - opening.end() >= _SHORTEST_REST:
                starts[index], changed = opening.end(), True
    return replace(document, starts=np.array(starts)) if changed else document
