"""The markers of list items. One counts only among its siblings: alone, "3." may be part of a sentence."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from string import ascii_lowercase

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + unit for tens in ("", "x", "xx") for unit in _ROMAN_UNITS]


@cache
def list_marker(numerals: str = "") -> re.Pattern[str]:
    """What may be a marker, in a language that has these `Language.numerals`."""
    return re.compile(
        rf"""(?:``|["“](?=\())?(?:
            (?P<bullet>[•▪◦‣●○■·*+–-])(?:\s+|(?<=[•▪◦‣●■]))
          | (?P<circled>[①-⑳])\s*
          | (?P<open>[(（]?)(?P<label>(?:\d{{1,2}}\.)*[\d{numerals}]{{1,3}}|[A-Za-z]{{1,2}}|[ivx]{{3,5}}|[IVX]{{3,5}})
            (?P<close> [)）](?![a-z,.;]) | [、．](?![\d{numerals}])
              | (?:(?<![A-Za-z])|(?<!\w\w)(?<=[a-z])|(?<=[IVX]{{2}}))\.(?=\s|[^\x00-\x7f]) )\s*
        )""",
        re.VERBOSE,
    )


@cache
def _places(numerals: str) -> list[dict[str, int]]:
    tens = ("", *(digit + numerals[9:] for digit in ("", *numerals[1:3])))
    own = [ten + unit for ten in tens for unit in ("", *numerals[:9])]
    return [{label: place for place, label in enumerate(labels)} for labels in (_ROMAN, " " + ascii_lowercase, own)]


def item_starts(text: str, paragraph_starts: Sequence[int], numerals: str) -> dict[int, int]:
    """For each paragraph that is an item of a list, by its offset: where its words begin.

    A list is two bullets in a row, or labels of one style that count up from the first.
    """
    found, match = {}, list_marker(numerals).match
    runs: dict[tuple[object, ...], tuple[int, re.Match[str]]] = {}
    for number, start in enumerate(paragraph_starts):
        # As in "(2)(A)", an item may open with the first of an inner list.
        while marker := match(text, start):
            for style, place in _readings(marker, number, numerals):
                last_place, last = runs.get(style, (-2, marker))
                if place == last_place + 1:
                    found[last.start()], found[start] = last.end(), marker.end()
                if place in (1, last_place + 1) or marker["bullet"]:
                    runs[style] = place, marker
            if text[marker.end() - 1 : marker.end() + 1] != ")(":
                break
            start = marker.end()
    return {start: found.get(end, end) for start, end in found.items()}


def marker_style(opening: str, numerals: str) -> str | None:
    """What the marker that `opening` starts with shares with its siblings."""
    if not (marker := list_marker(numerals).match(opening)):
        return None
    if not (label := marker["label"]):
        return marker["bullet"] or "circled"
    kind = "1" if label[0].isdigit() else "i" if not label.strip("ivx") else "A" if label.isupper() else "a"
    return marker["open"] + kind + marker["close"]


def _readings(marker: re.Match[str], paragraph: int, numerals: str) -> Iterator[tuple[tuple[object, ...], int]]:
    """The style and the place in its list that a marker may have: "(i)" is the first or the ninth."""
    if marker["bullet"]:
        # "- 5" may be a negative number.
        if marker["bullet"] not in "+–-" or not marker.string[marker.end() : marker.end() + 1].isdigit():
            yield (marker["bullet"],), paragraph
    elif marker["circled"]:
        yield ("circled",), ord(marker["circled"]) - ord("①") + 1
    elif (label := marker["label"]).isdecimal():
        yield ("digits", marker["open"], marker["close"]), int(label)
    else:
        for kind, places in enumerate(_places(numerals)):
            if label.lower() in places:
                yield (kind, label.isupper(), marker["open"], marker["close"]), places[label.lower()]
