"""From passages to the columns of a `Document`: one row for each sentence."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .characters import unwrap
from .language import Language
from .passage import FAIR, Extent, Kind
from .run_ons import LONGEST_SPACED_WHOLE, LONGEST_WHOLE, divided
from .sections import Heading
from .split import splitter_for

COLUMNS = ("starts", "ends", "paragraph_ids", "section_ids", "pieces", "kinds", "doubts")


def sentence_table(text: str, seen: str, extents: Sequence[Extent], pack: Language) -> dict[str, Any]:
    """The `COLUMNS`, with the headings, speakers, times and tables. `seen` is `text` as the splitter should see it."""
    rows: list[int] = []
    speakers, times, table_tops = {}, [], {}
    headings, longest_whole = {}, LONGEST_WHOLE if not pack.spaced else LONGEST_SPACED_WHOLE
    section, split_sentences = 0, splitter_for(pack).split
    for number, (start, end, named_kind, doubt, level, split, speaker, time) in enumerate(extents):
        if speaker:
            speakers[number] = speaker
        if time is not None:
            times.append((start, time))
        kind = int(named_kind)  # numpy is slow to convert an enum
        if level and kind == Kind.ROW:
            table_tops[number] = level
        if kind == Kind.HEADING:
            section += number > 0
            headings[section] = Heading.of(unwrap(text[start:end]).strip("# "), level, pack)
        if not split or kind == Kind.HEADING or (kind > Kind.SPEECH and doubt < FAIR):
            rows += (start, end, number, section, 1, kind)
            continue
        is_cased = not (pack.spaced and seen[start : min(end, start + 2000)].islower())
        for span in split_sentences(seen, start, end, is_cased):
            if span[1] - span[0] <= longest_whole:
                rows += (*span, number, section, 1, kind)
                continue
            pieces = list(divided(seen, span, pack))
            for place, piece in enumerate(pieces):
                rows += (*piece, number, section, -place or len(pieces), kind)
    starts, ends, paragraph_ids, section_ids, counts, kinds = np.array(rows, dtype=np.int64).reshape(-1, 6).T
    doubts = np.array([extent.doubt for extent in extents])[paragraph_ids]
    columns = dict(zip(COLUMNS, (starts, ends, paragraph_ids, section_ids, counts, kinds, doubts), strict=True))
    return {**columns, "headings": headings, "speakers": speakers, "times": tuple(times), "table_tops": table_tops}
