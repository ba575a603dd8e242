"""The labels of a chat log or a transcript: who speaks, and when."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

NAME = r"(?:[^\W\d_a-z][\w.'’-]{0,24}(?: [^\Wa-z][\w.'’-]{0,24}){0,3}?(?: \([^()]{1,30}\))?)"
_HALF_DAY = r"[AaPp]\.?[Mm]\.?|[上下中]午|[早晚]上|凌晨"
_CLOCK = rf"(?:{_HALF_DAY})?(?P<clock>\d{{1,2}}:\d\d(?::\d\d)?)(?:[.,]\d{{1,3}})?(?:\s?(?:{_HALF_DAY}))?"
_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T]"
_STAMP = rf"(?P<stamp>[\[(]?(?:{_DATE})?{_CLOCK}[\])]?)"
# More than a bare 3:16, which may be a verse or an item of an agenda.
_FULL = rf"(?=[\[(]|{_DATE}|\d+:\d\d(?::|\s?(?:{_HALF_DAY})(?!\w)))"
_LOG_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)\b"
_FORMS = [
    "\u200e?" + form
    for form in (
        # 10:01:02 From Anna to Everyone: ...
        rf"{_STAMP}\s+From\s+(?P<name>[^:]{{1,40}}?)\s+[Tt]o\s[^:]{{1,60}}:\s*",
        # [10:01] Anna: ...    10:01<tab>Anna<tab>...    3/2/26, 10:01 - Anna: ...    [10:01] <anna> ...
        rf"{_STAMP}\s+(?:[-–]\s)?(?!{_LOG_LEVEL})<?(?P<name>[^\s:：<>][^\t:：<>.,!?。，]{{0,30}})(?:>\s+|:\s+|：|\t+)",
        # Anna (10:01): ...    Anna  10:01, above the words
        rf"\[?(?P<name>{NAME})\]?(?:\s{{2,}}|\t|\s{_FULL}){_STAMP}(?:[:：]\s*|\s*$)",
        # [10:01 AM] Anna, above the words
        rf"(?=\[[^\]]*[Mm]\]){_STAMP}\s+(?P<name>{NAME}(?:, {NAME})?)(?<!\.)$",
        rf"(?=[\[(]|[\d:.]+(?:\s?[AP]M)?$|{_DATE}[^-]{{4,12}} - ){_STAMP}(?:\s+(?:- )?|$)(?!{_LOG_LEVEL})",
        # Anna: ...    Anna (a long affiliation): ...
        rf"(?P<name>{NAME})(?:\ ?[(（][^:：]{{1,100}}[)）])?(?::\s+|：\s*)(?=\S)",
    )
]
_IS_FULL, _NAME = re.compile(_FULL), re.compile(NAME)
_TIME_OF_DAY, _AFTERNOON = re.compile(rf"{_DATE}|({_HALF_DAY})"), re.compile(r"[Pp下中晚]")
_FEWEST_TURNS, _LABEL_REACH = 3, 140
# One label that has nearly all the turns is a field, such as "Reason:".
_MONOLOGUE = 0.85


class Turn(NamedTuple):
    start: int
    """Where the words begin, after the label."""
    speaker: str | None
    time: float | None
    """In seconds, of the day or of the recording. With no date or half of the day, 10:01 is minutes and seconds."""


def find_turns(lines: Sequence[str]) -> list[Turn | None] | None:
    """Each line's turn, if enough lines have labels for this to be a transcript. A label alone serves the next line."""
    colons = [":" in line[:_LABEL_REACH] or "：" in line[:_LABEL_REACH] for line in lines]
    if sum(colons) < max(_FEWEST_TURNS, 0.2 * len(lines)):
        return None
    forms = list(map(re.compile, _FORMS))  # only now, since few texts get here and compiling takes 4 ms
    labels = [
        next(filter(None, (form.match(line) for form in forms)), None) if colon else None
        for line, colon in zip(lines, colons, strict=True)
    ]
    fields = [label.groupdict() if label else {} for label in labels]
    # With no full time to vouch for it, a name is a speaker's only where speakers come back, unlike a form's fields.
    is_vouched = [bool(each and (not each.get("name") or _IS_FULL.match(each.get("stamp", "")))) for each in fields]
    names = Counter(each["name"] for each, vouched in zip(fields, is_vouched, strict=True) if each and not vouched)
    is_dialogue = (
        len(names) > 1 and max(names.values()) < _MONOLOGUE * names.total() and 2 * len(names) <= names.total()
    )
    if sum(is_vouched) + names.total() * is_dialogue < max(_FEWEST_TURNS, 0.2 * len(lines)):
        return None
    turns: list[Turn | None] = []
    above = None
    for at, (line, label, found) in enumerate(zip(lines, labels, fields, strict=True)):
        if not (label and (is_dialogue or is_vouched[at])):
            turns.append(above)
            continue
        speaker, is_alone = found.get("name", "").strip() or None, label.end() == len(line)
        if is_alone and not speaker:
            # A name may have a line to itself, above its time of day.
            if at and line.endswith("M") and not labels[at - 1] and _NAME.fullmatch(lines[at - 1]):
                turns[-1] = above = Turn(len(lines[at - 1]), lines[at - 1], None)
            speaker = above.speaker if above else None
        turns.append(turn := Turn(label.end(), speaker, _seconds(found) if "clock" in found else None))
        above = turn._replace(start=0) if is_alone else None
    return turns


def _seconds(label: Mapping[str, str]) -> float:
    parts, marks = list(map(int, label["clock"].split(":"))), _TIME_OF_DAY.findall(label["stamp"])
    hours, minutes, seconds = [*parts, 0][:3] if marks else [0, *parts][-3:]
    if half := "".join(marks):
        hours = hours % 12 + 12 * bool(_AFTERNOON.match(half))
    return 3600.0 * hours + 60 * minutes + seconds
