"""What a reader finds in a file: stretches of text, each of a kind that is known or guessed."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

SLIGHT, FAIR = 0.1, 0.3
"""Doubts. With a fair one, a passage is ranked among the prose; with less, only when the prose is not enough."""
HEADER_ROW, FIRST_ROW = 1, 2
"""The row that opens a table: the format calls it a header, or does not say."""


class Kind(IntEnum):
    """Up to `SPEECH`, the kinds are what summaries are made of."""

    PROSE = 0
    ITEM = 1
    SPEECH = 2
    HEADING = 3
    ROW = 4
    CODE = 5
    CAPTION = 6
    REFERENCE = 7
    """An entry of a bibliography, an index or a table of contents."""
    ASIDE = 8
    """What stands beside the text: a footnote, a label, a site's menu, a quoted mail, a licence."""


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    kind: Kind = Kind.PROSE
    doubt: float = 0.0
    """How likely it is prose after all. It is 0 where the format states the kind, and weighs the score otherwise."""
    level: int = 0
    """A heading's, from 1, where the format states it. For a row, `HEADER_ROW` or `FIRST_ROW`."""
    pages: tuple[tuple[int, int], ...] = ()
    """`(offset in text, page)` wherever a page begins or the passage does."""
    split: bool = True
    """False when the text is known to be one sentence."""
    speaker: str | None = None
    times: tuple[tuple[int, float], ...] = ()
    """`(offset in text, seconds)` wherever a subtitle's cue begins, or the speech does."""


class Extent(NamedTuple):
    """A passage as offsets into a whole text."""

    start: int
    end: int
    kind: Kind = Kind.PROSE
    doubt: float = 0.0
    level: int = 0
    split: bool = True
    speaker: str | None = None
    time: float | None = None
