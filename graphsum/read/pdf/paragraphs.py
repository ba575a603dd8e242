"""Which lines follow each other down a column, as one paragraph."""

import re
from typing import NamedTuple

import numpy as np

from graphsum.text import Bools, Language
from graphsum.text.characters import code_points
from graphsum.text.layout import ends_sentence
from graphsum.text.lists import list_marker

from .lines import Lines, commonest

BULLET = re.compile(r"[•·▪◦‣●○■➢►▶✓❖□]\s*|[–*-]\s+")
_BULLETS = code_points("•·▪◦‣●○■➢►▶✓❖□–*-")


class Body(NamedTuple):
    """How the running text of a document is set."""

    size: float
    is_monospaced: bool
    is_bold: bool

    @classmethod
    def of(cls, lines: Lines) -> Body:
        share = lines.length / lines.length.sum()
        return cls(lines.body_size(), bool(share @ lines.is_monospaced > 0.75), bool(share @ lines.is_bold > 0.3))


class Flow(NamedTuple):
    """For each line."""

    continues: Bools
    """Whether the next line belongs to its paragraph."""
    is_unfinished: Bools
    """Whether it reaches the margin in mid-sentence."""


def flow_of(lines: Lines, body: Body, language: Language, is_slides: bool) -> Flow:
    def following(values: np.ndarray) -> np.ndarray:
        return np.append(values[1:], values[-1:])

    texts, size, left = lines.texts, lines.size, lines.left
    initials = "".join([text[0] for text in texts])
    first = code_points(initials)
    next_is_lower = following(np.fromiter(map(str.islower, initials), np.bool_))
    runs_on = np.array([text[-1].isalpha() or not (ends_sentence(text) or text[-1] in ":：") for text in texts])
    is_full = _is_full(
        lines, following(np.where(first >= 0x2E80, 2, [0.6 * (text + " ").find(" ") + 1 for text in texts]))
    )
    step = (following(lines.baseline) - lines.baseline) / np.maximum(size, following(size))
    is_wrap = runs_on & (size == following(size)) & (step > 0.8) & (step < 3)
    leading = commonest(step[is_wrap].round(1), lines.length[is_wrap]) or 1.2
    is_near = (following(lines.page) == lines.page) & (step > 0.5) & (step < max(1.25 * leading, 1.5))

    def opens_with(pattern: re.Pattern[str], among: Bools) -> Bools:
        found = np.zeros(len(texts), dtype=np.bool_)
        found[[at for at in among.nonzero()[0].tolist() if pattern.match(texts[at])]] = True
        return found

    is_dash = (first == ord("-")) | (first == ord("–"))
    next_is_bullet = following(opens_with(BULLET, np.isin(first, _BULLETS)))
    next_is_bullet &= ~(is_full & following(is_dash) & (left == following(left)))
    is_pause = ~runs_on & is_full & is_near
    is_item = opens_with(list_marker(language.numerals), is_pause | np.append(False, is_pause[:-1]))
    is_indented = (following(left) > left + 0.8 * size) & ~is_item
    wraps = runs_on & is_full
    in_columns, next_in_columns = lines.is_in_columns, following(lines.is_in_columns)
    changes_pitch = lines.is_monospaced != following(lines.is_monospaced)
    is_large = (size > 1.15 * body.size) & (not is_slides)
    # The first that holds decides.
    rules: list[tuple[Bools, Bools | bool]] = [
        (~is_near | next_is_bullet | (lines.aside != following(lines.aside)), False),
        (size > 1.15 * np.maximum(body.size * (not is_slides), following(size)), False),
        (wraps & next_is_lower & ~(in_columns & next_in_columns), True),
        ((np.abs(size - following(size)) >= 0.08 * size) & ~(wraps & changes_pitch), False),
        ((lines.is_bold != following(lines.is_bold)) & (not body.is_bold) & ~(wraps & is_long(lines, body)), False),
        (changes_pitch & (not body.is_monospaced), wraps & following(lines.is_monospaced)),
        (in_columns | next_in_columns, wraps & (in_columns != next_in_columns) & (following(left) < left + size)),
        (~runs_on, is_full & ~is_indented & ~following(is_item)),
        (np.full(len(texts), is_slides), next_is_lower | (is_full & (following(left) > left + 0.2 * size))),
    ]
    otherwise = is_full | is_large | (next_is_lower & (lines.length > 25))
    continues = np.select([rule for rule, _ in rules], [verdict for _, verdict in rules], otherwise)
    return Flow(continues, wraps)


def is_long(lines: Lines, body: Body) -> Bools:
    return lines.right - lines.left > 18 * body.size


def _is_full(lines: Lines, next_word: np.ndarray) -> Bools:
    """Whether the next word, of this many ems, would not have fitted on each line."""
    margin = lines.right.copy()
    for distance in (1, 2, 3):
        above, below = slice(None, -distance), slice(distance, None)
        is_alike = (np.abs(lines.left[above] - lines.left[below]) < 4 * lines.size[above]) & (
            lines.size[above] == lines.size[below]
        )
        for own, other in ((above, below), (below, above)):
            margin[own] = np.where(is_alike, np.maximum(margin[own], lines.right[other]), margin[own])
    width = margin - lines.left
    is_full: Bools = (width > 10 * lines.size) & (margin - lines.right < next_word * lines.size + 0.08 * width)
    return is_full
