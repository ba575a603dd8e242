"""What certainly stands before a sentence without being part of it: a dateline, or the marker of a list's item."""

import re
from dataclasses import replace

import numpy as np

from .document import Document
from .lists import item_starts

_BYLINE = r"[(（][^()（）]{0,60}[)）]"
_DAY = r"\d{1,2}月\d{1,2}日"
# After 据 a source is an attribution, which is part of the claim.
_OUTLET = r"(?!.{0,3}[据據])[^\W\d]{1,9}[网網社报報台线線端闻聞]"
_DATELINE = re.compile(
    rf"""
      # 中新网海口10月12日电(记者 某某), 本报讯
      (?: {_OUTLET}(?:[^\W\d]{{0,10}}{_DAY}\s?[专專]?[电電讯訊] | [快简簡]?[讯訊])
        | [^\W\d]{{1,6}}(?:科技|娱乐|体育|财经)[讯訊]
      ) (?:\s*{_BYLINE}[\s，：:]* | (?<=日电)(?=据|[“《\d]) | [\s，：:]++(?!\W*(?:本报|见习)?(?:记者|記者|通讯员)\s))
    | 【[^】]{{0,30}}(?:报道|報導|[网網社报報日][讯訊电電])】\s*(?:(?=[(（].{{0,4}}[记記]者){_BYLINE}\s*)?
    | (?=[(（](?:本报|总台|央视)?(?:记者|記者|通讯员)){_BYLINE}\s*
      # LONDON (Reuters) -, (CNN)
    | (?: [A-Z][A-Z.'/\ -]{{2,30}}(?:,\ [A-Z][\w.\ ]{{1,20}}){{0,2}}\ (?=\(\w+\)\ [—–-])
        | (?:[A-Z][a-z]+\ ){{1,2}}(?=\(CNN\)[A-Z]) )?
      \(\ ?(?:AP|AFP|UPI|Reuters|CNN\w*|Xinhua|Bloomberg)\ ?\)(?:\s*[—–-]+\s)?+\s*(?=[^a-z\s,.])(?![^—–]*\s[—–]\s[a-z])
    """,
    re.VERBOSE,
)
_OPENING_SENTENCES = 5
_SHORTEST_REST = 4


def trimmed(document: Document) -> Document:
    """The same sentences, each starting where its own words do."""
    text, starts, ends = document.text, document.starts.tolist(), document.ends.tolist()
    opens = np.diff(document.paragraph_ids, prepend=-1).nonzero()[0].tolist()
    items = item_starts(text, [starts[index] for index in opens])
    later = {index: items[starts[index]] for index in opens if starts[index] in items}
    for index in (np.arange(len(starts)) - document.source_starts() < _OPENING_SENTENCES).nonzero()[0].tolist():
        if dateline := _DATELINE.match(text, starts[index], ends[index]):
            later[index] = dateline.end()
    for index, start in later.items():
        if ends[index] - start >= _SHORTEST_REST:
            starts[index] = start
    return replace(document, starts=np.array(starts)) if later else document
