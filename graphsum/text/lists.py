"""The markers of list items. One counts only among its siblings: alone, "3." or "三、" may be part of a sentence."""

import re
from collections.abc import Iterator, Sequence

_NUMERALS = "一二三四五六七八九十"
_MARKER = re.compile(
    rf"""(?:``|["“](?=\())?(?:
        (?P<bullet>[•▪◦‣●○■·*+–-])(?:\s+(?![\d.])|(?<=[•▪◦‣●■])\s*)  # "- 5" may be a negative number
      | (?P<circled>[①-⑳])\s*
      | (?P<open>[(（]?)(?P<label>\d{{1,3}}|[A-Za-z]|[ivx]{{2,5}}|[IVX]{{2,5}}|[{_NUMERALS}]{{1,3}})
        (?P<close>[)）]|(?<![A-Z])\.(?=\s|[^\x00-\x7f])|[、．](?![\d{_NUMERALS}]))\s*
    )""",
    re.VERBOSE,
)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + unit for tens in ("", "x", "xx") for unit in _ROMAN_UNITS]
_HAN = [tens + unit for tens in ("", "十", "二十", "三十") for unit in ("", *_NUMERALS[:9])]
_PLACES = {
    "roman": {label: place for place, label in enumerate(_ROMAN)},
    "han": {label: place for place, label in enumerate(_HAN)},
    "letter": {chr(ord("a") + place): place + 1 for place in range(26)},
}


def item_starts(text: str, paragraph_starts: Sequence[int]) -> dict[int, int]:
    """For each paragraph that is an item of a list, by its offset: where its words begin.

    A list is two bullets in a row, or labels of one style that count up from the first.
    """
    found = {}
    runs: dict[tuple[object, ...], tuple[int, re.Match[str]]] = {}
    for number, start in enumerate(paragraph_starts):
        # As in "(2)(A)", an item may open with the first of an inner list.
        while marker := _MARKER.match(text, start):
            for style, place in _readings(marker, number):
                last_place, last = runs.get(style, (-2, marker))
                if place == last_place + 1:
                    found[last.start()], found[start] = last.end(), marker.end()
                if place in (1, last_place + 1) or marker["bullet"]:
                    runs[style] = place, marker
            if text[marker.end() - 1 : marker.end() + 1] != ")(":
                break
            start = marker.end()
    return {start: found.get(end, end) for start, end in found.items()}


def _readings(marker: re.Match[str], paragraph: int) -> Iterator[tuple[tuple[object, ...], int]]:
    """The style and the place in its list that a marker may have: "(i)" is the first or the ninth."""
    if marker["bullet"]:
        yield (marker["bullet"],), paragraph
    elif marker["circled"]:
        yield ("circled",), ord(marker["circled"]) - ord("①") + 1
    elif (label := marker["label"]).isdigit():
        yield ("digits", marker["open"], marker["close"]), int(label)
    else:
        for kind, places in _PLACES.items():
            if label.lower() in places:
                yield (kind, label.isupper(), marker["open"], marker["close"]), places[label.lower()]
