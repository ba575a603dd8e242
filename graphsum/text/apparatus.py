"""The apparatus around prose, told from its words alone: captions, contents, indexes and references."""

import re
from collections.abc import Iterator, Sequence

from .language import Language
from .passage import Kind

_LEADERS = re.compile(r"(?:(?:[.·] ?){4}|……)\s*(?:\d{1,4}|[ivx]{1,5})(?:, \d{1,4}){0,3}$")
_NUMBERED_REFERENCE = re.compile(r"\[\d{1,3}\]\s(?:[A-Z]\.|[A-Z][\w-]+,?\s[A-Z][.,\s]|.{1,200}\[[A-Z]{1,2}(?:/OL)?\])")
_LONGEST_LIST_HEADING = 30
_HEADING_NUMBER = re.compile(r"[#\s]*(?:(?:\d{1,3}|[A-Z]{1,3}(?=\W)|\w{1,3}(?=、))[.、]?\s*)?")
_GUTENBERG = re.compile(
    r"(?:\*\*\* ?(?:(?P<start>START)|END) OF (?:THE |THIS )|End of (?:the )?)(?i:project gutenberg)"
)
_CITATION_SIGN = re.compile(r"^\[\w{1,12}\]|(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|https?:|\bpp?\. ?\d|\b[A-Z]\.[ ,]")


def has_leaders(line: str) -> bool:
    """Whether `line` ends as an entry of a table of contents does: "Methods . . . . 12"."""
    return line[-1:] in "0123456789ivx" and _LEADERS.search(line[-32:]) is not None


def list_named(title: str, language: Language) -> str | None:
    """The name in `Language.list_heading` of the list that `title` announces, if any."""
    if len(title) >= _LONGEST_LIST_HEADING or not (number := _HEADING_NUMBER.match(title)):
        return None
    heading = language.list_heading.regex.fullmatch(title.rstrip(":："), number.end())
    return heading.lastgroup if heading else None


def apparatus_kind(text: str, language: Language) -> Kind | None:
    """Whether a paragraph by itself looks like a caption or a list's entry."""
    if len(text) >= 1000:
        return None
    if language.caption.regex.match(text):
        return Kind.CAPTION
    return Kind.REFERENCE if has_leaders(text) or (text[0] == "[" and _NUMBERED_REFERENCE.match(text)) else None


def find_apparatus(paragraphs: Sequence[str], is_heading: Sequence[bool], language: Language) -> dict[int, Kind]:
    """The paragraphs that look like captions or entries of lists, with the lists' headings.

    A list lasts only while its entries look like entries: a chapter of prose may be called "References" too.
    """
    found: dict[int, Kind] = {}
    end = 0
    for first, text in enumerate(paragraphs):
        if first < end:
            continue
        if len(text) < _LONGEST_LIST_HEADING and (named := list_named(text, language)):
            if named == "references":
                end = _end_of_references(paragraphs, is_heading, first + 1, language)
            else:
                end = _end_of_entries(paragraphs, is_heading, first + 1)
            if end > first + 1 or named != "references":
                found.update(dict.fromkeys(range(first, end), Kind.REFERENCE))
        elif kind := apparatus_kind(text, language):
            found[first] = kind
    return found


def _end_of_references(paragraphs: Sequence[str], is_heading: Sequence[bool], first: int, language: Language) -> int:
    end, unlike = first, 0
    for number in range(first, len(paragraphs)):
        entry = paragraphs[number]
        words = entry.split()
        grammar = sum(map(language.stop_words.__contains__, words)) / len(words) + entry.count("，") / 20
        if grammar < 0.3 and _CITATION_SIGN.search(entry):
            end, unlike = number + 1, 0
        elif (unlike := unlike + max(len(entry), 30)) > 300 or (is_heading[number] and end > first):
            break
    return end


def _end_of_entries(paragraphs: Sequence[str], is_heading: Sequence[bool], first: int) -> int:
    end = first
    for number in range(first, len(paragraphs)):
        entry = paragraphs[number]
        if "。" in entry or (entry.rstrip("\"'”’)").endswith((".", "!")) and len(entry.split()) > 4):
            break
        if is_heading[number] and len(entry) > 2:  # an index has a heading for each letter
            break
        end = number + 1
    return end


def outside_licence(paragraphs: Sequence[str]) -> Iterator[int]:
    """The paragraphs that Project Gutenberg puts before and after a book, up to and with its own marks."""
    for number, text in enumerate(paragraphs):
        if text[0] in "*E" and (mark := _GUTENBERG.match(text)):
            yield from range(number + 1) if mark["start"] else range(number, len(paragraphs))
