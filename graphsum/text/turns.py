"""The labels of a chat log or a transcript: who speaks, and when."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

NAME = r"(?:[^\W\d_a-z][\w.'’-]{0,24}(?: [^\Wa-z][\w.'’-]{0,24}){0,3}?(?: \([^()]{1,30}\))?)"
_CLOCK = r"(?P<clock>\d{1,2}:\d\d(?::\d\d)?)(?:[.,]\d{1,3})?(?:\s?[AaPp]\.?[Mm]\.?)?"
_DATE = r"(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T])?"
_STAMP = rf"[\[(]?{_DATE}{_CLOCK}[\])]?"
_FORMS = [
    re.compile(form)
    for form in (
        # [10:01] Anna: ...    10:01<tab>Anna<tab>...    3/2/26, 10:01 - Anna: ...    [10:01] <anna> ...
        rf"{_STAMP}\s+(?:[-–]\s)?<?(?P<name>[^\s:：<>][^\t:：<>.,!?。，]{{0,30}})(?:>\s+|:\s+|：|\t+)",
        # Anna (10:01): ...    Anna 10:01, above the words
        rf"(?P<name>{NAME})\s+{_STAMP}(?:[:：]\s*|\s*$)",
        rf"(?=\[|\(|[\d:.]+$){_STAMP}(?:\s+|$)",
        rf"(?P<name>{NAME})(?::\s+|：\s*)(?=\S)",
    )
]
_FEWEST_TURNS, _LABEL_REACH = 3, 70


class Turn(NamedTuple):
    start: int
    """Where the words begin, after the label."""
    speaker: str | None
    time: float | None
    """In seconds, of the day or of the recording. Two numbers are read as minutes and seconds."""


def find_turns(lines: Sequence[str]) -> list[Turn | None] | None:
    """Each line's turn, if enough lines have labels for this to be a transcript. A label alone serves the next line."""
    colons = [":" in line[:_LABEL_REACH] or "：" in line[:_LABEL_REACH] for line in lines]
    if sum(colons) < max(_FEWEST_TURNS, 0.2 * len(lines)):
        return None
    labels = [
        next(filter(None, (form.match(line) for form in _FORMS)), None) if colon else None
        for line, colon in zip(lines, colons, strict=True)
    ]
    found = [label.groupdict() for label in labels if label]
    names = Counter(label.get("name") for label in found if not label.get("clock"))
    # With no time to vouch for it, a label is a speaker's only where speakers come back, unlike a form's fields.
    is_dialogue = len(names) > 1 and 2 * len(names) <= names.total()
    count = len(found) - names.total() * (not is_dialogue)
    if count < max(_FEWEST_TURNS, 0.2 * len(lines)):
        return None
    turns: list[Turn | None] = []
    above = None
    for line, label in zip(lines, labels, strict=True):
        fields = label.groupdict() if label else {}
        if label and (is_dialogue or fields.get("clock")):
            turn = Turn(label.end(), (fields.get("name") or "").strip() or None, _seconds(fields.get("clock")))
            above = turn._replace(start=0) if turn.start == len(line) else None
            turns.append(turn)
        else:
            turns.append(above)
    return turns


def _seconds(clock: str | None) -> float | None:
    return sum(60.0**power * int(part) for power, part in enumerate(reversed(clock.split(":")))) if clock else None
