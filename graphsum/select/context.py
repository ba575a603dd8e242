"""The sentences that one cannot be read without: its antecedent, its list's opening, its quotation, its header."""

import re

from graphsum.text import Analysed, Cue, Kind
from graphsum.text.layout import ends_sentence
from graphsum.text.lists import marker_style
from graphsum.text.rows import header_rows

OPENERS = "\"'`“‘„«»「《([（【¿¡$£€"
_GOES_ON = re.compile(r"(?:[;；,，]|[;,] [a-z]{1,3})$")
_QUOTES = (("“", "”"), ("「", "」"))
_QUOTE_OPENS, _QUOTE_CLOSES = re.compile(r" ['‘](?!(?:s|re|ve|d|ll|m)\b)[^\W\d]"), re.compile(r"[.,!?] ?['’](?!['’\w])")
_LARGEST_GROUP, _LONGEST_LIST, _LONGEST_MARKER, _LONGEST_QUOTATION = 4, 40, 12, 600
_CONDITION, _OTHERS, _PERSONAL, _THESIS = map(int, (Cue.CONDITION, Cue.OTHERS, Cue.PERSONAL, Cue.THESIS))
_ITEM, _ROW, _SPEECH = map(int, (Kind.ITEM, Kind.ROW, Kind.SPEECH))
_ABSENT = -1


class Context:
    def __init__(self, document: Analysed, is_cased: bool) -> None:
        self._document, self._language, self._is_cased = document, document.pack, is_cased
        # These give Python's own numbers, which are much the quicker one at a time.
        self._starts, self._ends, self._kinds = document.starts.item, document.ends.item, document.kinds.item
        self._paragraphs, self._sections = document.paragraph_ids.item, document.section_ids.item
        self._cues = document.cues.item
        self._quotes = [(opener, closer) for opener, closer in _QUOTES if opener in document.text]
        self._needs: dict[int, list[int]] = {}

    def group(self, index: int) -> list[int] | None:
        """The sentence and all that it needs, or none if some of that is not prose, or it is too much."""
        group = [index]
        for member in group:
            if member not in self._needs:
                self._needs[member] = self._needed_by(member)
            # A list's opening needs some item, and not its first.
            met = member + 1 if member < index and _introduces(self.text(member)) else None
            group += [needed for needed in dict.fromkeys(self._needs[member]) if needed not in (met, *group)]
            if _ABSENT in group or len(group) > _LARGEST_GROUP:
                return None
        return group

    def text(self, index: int) -> str:
        return self._document.text[self._starts(index) : self._ends(index)]

    def other_pieces(self, index: int) -> list[int]:
        """The nearest few, if this is a piece of a run-on."""
        pieces: list[int] = []
        for step in (-1, 1):
            at = index
            while len(pieces) <= _LARGEST_GROUP and (other := self._beside(at, step)) != _ABSENT:
                if self._paragraphs(other) != self._paragraphs(at) or self.text(min(at, other))[-1] not in ";,:；，":
                    break
                pieces.append(at := other)
        return pieces

    def is_taken_back(self, index: int) -> bool:
        """Whether the next sentence of its paragraph begins with "But": alone, this one would mislead."""
        after = index + 1
        if after == len(self._document) or self._paragraphs(after) != self._paragraphs(index):
            return False
        return self._language.contrast.regex.match(self._document.text, self._starts(after)) is not None

    def _needed_by(self, index: int) -> list[int]:
        if self._kinds(index) == _ROW:
            return [header] if (header := int(self._document.once(header_rows)[index])) >= 0 else []
        text = self.text(index)
        needed = self._quotation(index, text)
        if index and self._leans(index, text):
            needed.append(self._beside(index, -1))
        # "I" with no name before it, in a text where speakers have names.
        if self._document.speakers and self._cues(index) & _PERSONAL and not self._document.speaker_of(index):
            needed.append(_ABSENT)
        if _introduces(text):
            needed.append(self._beside(index, 1))
        if index and (opening := self._list_opening(index)) is not None:
            goes_on = text[0].isascii() and _GOES_ON.search(self.text(index - 1)[-6:])
            is_incomplete = (self._is_cased and text[0].islower()) or goes_on or not ends_sentence(text)
            needed += [opening] * bool(is_incomplete or self._cues(opening) & _CONDITION)
        return needed

    def _leans(self, index: int, text: str) -> bool:
        language = self._language
        if self._cues(index) & _THESIS and self._beside(index, -1) == _ABSENT:
            return False  # "This draft describes", under a heading
        text = language.fold(text).lstrip(OPENERS + " —–-")
        if additive := language.additive.regex.match(text):
            text = text[additive.end() :]
        is_about_others = self._cues(index - 1) & _OTHERS and language.same_work.regex.match(text)
        return bool(is_about_others or language.anaphor.regex.match(text))

    def _beside(self, index: int, step: int) -> int:
        """The sentence before or after, unless a heading, a table or the like stands between."""
        other = index + step
        is_there = 0 <= other < len(self._document) and self._sections(other) == self._sections(index)
        return other if is_there and abs(self._paragraphs(other) - self._paragraphs(index)) < 2 else _ABSENT

    def _quotation(self, index: int, text: str) -> list[int]:
        """The neighbours in its paragraph that a quotation runs into. One of them says who speaks."""
        opens, closes = _single_quote(text)
        if text.count('"') % 2:
            last = text.rfind('"')
            closes = last > 0 and text[last - 1] not in " (:：，"
            opens = not closes
        whole, start = self._document.text, self._starts(index)
        near = max(start - _LONGEST_QUOTATION, 0)
        for opener, closer in self._quotes:
            closes |= whole.rfind(opener, near, start) > whole.rfind(closer, near, start) and text[0] != opener
            opens |= text.rfind(opener) > text.rfind(closer)
        if not (opens or closes):
            return []
        neighbours = (self._beside(index, step) for step in [-1] * closes + [1] * opens)
        return [at for at in neighbours if at != _ABSENT and self._paragraphs(at) == self._paragraphs(index)]

    def _list_opening(self, index: int) -> int | None:
        """The sentence that opens the list of which this is an item, or the run-on of which it is a piece."""
        at = index
        own = style = self._style(index)
        while index - at < _LONGEST_LIST and (above := self._beside(at, -1)) != _ABSENT:
            ending = self.text(above)[-6:]
            if _introduces(ending) and own == style:
                return above
            if own is None and not (_GOES_ON.search(ending) and self._kinds(at) != _SPEECH):
                break
            at, own = above, self._style(above)
        return at if at < index and style is own is None else None

    def _style(self, index: int) -> str | None:
        """What the items of one list share; none for a sentence that is no item."""
        text, start = self._document.text, self._starts(index)
        # The marker may have been trimmed off.
        gap = text[max(start - _LONGEST_MARKER, self._ends(index - 1) if index else 0) : start]
        opening = (gap.rpartition("\n")[2] + text[start : start + _LONGEST_MARKER]).lstrip()
        return marker_style(opening, self._language.numerals) or ("" if self._kinds(index) == _ITEM else None)


def _introduces(text: str) -> bool:
    """A stop before the dash ends a heading that runs into its text."""
    return text.endswith((":", "：", "--", "—")) and not text.endswith((".--", ".—"))


def _single_quote(text: str) -> tuple[bool, bool]:
    """Whether one is left open, and whether one is closed. Most are apostrophes, so only those at a stop count."""
    if not (marks := text.count("'") + text.count("’")) and "‘" not in text:
        return False, False
    opened = len(_QUOTE_OPENS.findall(text)) + (text[0] in "'‘")
    closed = len(_QUOTE_CLOSES.findall(text))
    return opened > closed and marks <= opened + closed, closed > opened
