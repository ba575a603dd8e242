"""What certainly stands before a sentence without being part of it: a dateline, a label, or a list's marker."""

from dataclasses import replace

import numpy as np

from .document import Document
from .lists import item_starts
from .roles import OPENING_PARAGRAPHS

_OPENING_SENTENCES = 5
_SHORTEST_REST, _LONGEST_ADDITIVE = 4, 20


def trimmed(document: Document) -> Document:
    """The same sentences, each starting where its own words do."""
    text, starts, ends = document.text, document.starts.tolist(), document.ends.tolist()
    pack, opens = document.pack, document.paragraph_starts()
    items = item_starts(text, [starts[index] for index in opens], pack.numerals)
    later = {index: items[starts[index]] for index in opens if starts[index] in items}
    firsts = sorted(set(document.source_starts().tolist())) if document.sources else [0]
    for index in (at for first in firsts for at in range(first, min(first + _OPENING_SENTENCES, len(starts)))):
        if dateline := pack.dateline.regex.match(text, starts[index], ends[index]):
            later[index] = dateline.end()
    abstract_label, signpost = pack.abstract_label.regex.match, pack.signpost.regex.match
    for number, index in enumerate(opens if pack.signpost.named else opens[:OPENING_PARAGRAPHS]):
        span = text, starts[index], ends[index]
        if number < OPENING_PARAGRAPHS and (label := abstract_label(*span)):
            later[index] = label.end()
        elif (point := signpost(*span)) and point.lastgroup == "spoken":
            later[index] = point.end()
    for index, start in later.items():
        if ends[index] - start >= _SHORTEST_REST:
            starts[index] = start
    return replace(document, starts=np.array(starts)) if later else document


def without_additive(document: Document, start: int, end: int) -> int:
    """Where a sentence starts if the one before it is left out, and with it what "Besides," adds to."""
    pack = document.pack
    additive = (
        pack.additive.regex.match(pack.fold(document.text[start : min(end, start + _LONGEST_ADDITIVE)]))
        if pack.additive.named
        else None
    )
    return start + additive.end() if additive and end - start - additive.end() >= _SHORTEST_REST else start
