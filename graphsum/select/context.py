"""The sentences that one cannot be read without: its antecedent, its list's opening, the rest of its quotation."""

import re

from graphsum.text import Analysed, Cue, Kind
from graphsum.text.layout import ends_sentence
from graphsum.text.lists import marker_style

OPENERS = "\"'`“‘„«»「《([（【¿¡$£€"
_GOES_ON = re.compile(r"(?:[;；,，]|[;,] [a-z]{1,3})$")
_QUOTES = (("“", "”"), ("「", "」"))
_QUOTE_OPENS, _QUOTE_CLOSES = re.compile(r" ['‘](?!(?:s|re|ve|d|ll|m)\b)[^\W\d]"), re.compile(r"[.,!?] ?['’](?!['’\w])")
_LARGEST_GROUP, _LONGEST_LIST, _LONGEST_MARKER, _LONGEST_QUOTATION = 4, 40, 12, 600
_ABSENT, _ITEM, _SPEECH = -1, int(Kind.ITEM), int(Kind.SPEECH)


class Context:
    def __init__(self, document: Analysed, is_cased: bool) -> None:
        self._document, self._language, self._is_cased = document, document.pack, is_cased
        self._needs: dict[int, list[int]] = {}

    def group(self, index: int) -> list[int] | None:
        """The sentence and all that it needs, or none if some of that is not prose, or it is too much."""
        group = [index]
        for member in group:
            if member not in self._needs:
                self._needs[member] = self._needed_by(member)
            group += [needed for needed in dict.fromkeys(self._needs[member]) if needed not in group]
            if _ABSENT in group or len(group) > _LARGEST_GROUP:
                return None
        return group

    def text(self, index: int) -> str:
        return self._document.text[self._document.starts[index] : self._document.ends[index]]

    def _needed_by(self, index: int) -> list[int]:
        text = self.text(index)
        needed = self._quotation(index, text)
        if index and self._leans(index, self._language.fold(text).lstrip(OPENERS + " —–-")):
            needed.append(self._beside(index, -1))
        if self._lacks_its_speaker(index):
            needed.append(_ABSENT)
        if _introduces(text):
            needed.append(self._beside(index, 1))
        if (opening := self._list_opening(index)) is not None:
            is_incomplete = (self._is_cased and text[0].islower()) or not ends_sentence(text)
            is_incomplete |= _GOES_ON.search(self.text(index - 1)[-6:]) is not None and text[0].isascii()
            needed += [opening] * bool(is_incomplete or self._document.cues[opening] & Cue.CONDITION)
        return needed

    def _leans(self, index: int, text: str) -> bool:
        cues = self._document.cues
        if int(cues[index]) & Cue.THESIS and self._beside(index, -1) == _ABSENT:
            return False  # "This draft describes", under a heading
        if additive := self._language.additive.regex.match(text):
            text = text[additive.end() :]
        return bool(
            self._language.anaphor.regex.match(text)
            or (int(cues[index - 1]) & Cue.OTHERS and self._language.same_work.regex.match(text))
        )

    def _lacks_its_speaker(self, index: int) -> bool:
        """Whether it says "I" with no name before it, in a text where speakers have names."""
        document = self._document
        return bool(document.speakers and not document.speaker_of(index) and int(document.cues[index]) & Cue.PERSONAL)

    def _beside(self, index: int, step: int) -> int:
        """The sentence before or after, unless a heading, a table or the like stands between."""
        document, other = self._document, index + step
        is_there = 0 <= other < len(document) and document.section_ids[other] == document.section_ids[index]
        return other if is_there and abs(document.paragraph_ids[other] - document.paragraph_ids[index]) < 2 else _ABSENT

    def _quotation(self, index: int, text: str) -> list[int]:
        """The neighbours that a quotation runs into. One of them says who speaks."""
        document = self._document
        opens, closes = _single_quote(text)
        if text.count('"') % 2:
            opens = not (closes := text.rfind('"') > 0 and text[text.rfind('"') - 1] not in " (:：，")
        for opener, closer in _QUOTES if not document.text.isascii() else ():
            start = int(document.starts[index])
            before = document.text[max(start - _LONGEST_QUOTATION, 0) : start].rpartition("\n\n")[2]
            closes |= before.rfind(opener) > before.rfind(closer) and not text.startswith(opener)
            opens |= text.rfind(opener) > text.rfind(closer)
        neighbours = [self._beside(index, step) for step, is_open in ((-1, closes), (1, opens)) if is_open]
        paragraph = document.paragraph_ids[index]
        return [other for other in neighbours if other != _ABSENT and document.paragraph_ids[other] == paragraph]

    def _list_opening(self, index: int) -> int | None:
        """The sentence that opens the list of which this is an item, or the run-on of which it is a piece."""
        style, at = self._style(index), index
        while index - at < _LONGEST_LIST and (above := self._beside(at, -1)) != _ABSENT:
            text, own = self.text(above), self._style(at)
            if _introduces(text) and own == style:
                return above
            if own is None and not (_GOES_ON.search(text[-6:]) and self._document.kinds[at] != _SPEECH):
                break
            at = above
        return at if style is None and at < index and self._style(at) is None else None

    def _style(self, index: int) -> str | None:
        """What the items of one list share; none for a sentence that is no item."""
        document = self._document
        start = int(document.starts[index])
        # The marker may have been trimmed off.
        gap = document.text[max(start - _LONGEST_MARKER, document.ends[index - 1] if index else 0) : start]
        opening = (gap.rpartition("\n")[2] + document.text[start : start + _LONGEST_MARKER]).lstrip()
        return marker_style(opening, self._language.numerals) or ("" if document.kinds[index] == _ITEM else None)


def _introduces(text: str) -> bool:
    """A stop before the dash ends a heading that runs into its text."""
    return text.endswith((":", "：", "--", "—")) and not text.endswith((".--", ".—"))


def _single_quote(text: str) -> tuple[bool, bool]:
    """Whether one is left open, and whether one is closed. Most are apostrophes, so only those at a stop count."""
    if "'" not in text and "’" not in text and "‘" not in text:
        return False, False
    opened = len(_QUOTE_OPENS.findall(text)) + (text[0] in "'‘")
    closed = len(_QUOTE_CLOSES.findall(text))
    return opened > closed and not text.count("'") + text.count("’") > opened + closed, closed > opened
