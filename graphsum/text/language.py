"""All that graphsum knows of one language. The packs are in the entry-point group `graphsum.languages`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntFlag
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from .patterns import Patterns

_NONE = Patterns()


class Cue(IntFlag):
    """What a word or two tell of the sentence that they stand in."""

    CLAIM = 1
    DETAIL = 2
    PERSONAL = 4
    PLEASANTRY = 8
    THESIS = 16
    """The text says what it does or offers."""
    FINDING = 32
    """A result or a decision."""
    DEFINITION = 64
    ROUTINE = 128
    """The set words of a standard notice."""
    FILLER = 256
    OTHERS = 512
    """Someone else's work."""
    AMOUNT = 1024
    """With a number, a sum or a share."""
    MEASURE = 2048
    """What a report of figures leads with."""
    HEADLINE = 4096
    """The bottom line among those measures."""
    CONDITION = 8192


class Sample(NamedTuple):
    """Pieces from all over a text, lower-cased unless most of it has no case."""

    text: str
    unspaced: str
    """Its Han, kana and Thai characters."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Language:
    """Make one with `dataclasses.replace` on the general pack. Sets hold lower-case words, with no final stop."""

    code: str
    """ISO 639-1."""
    evidence: Callable[[Sample], float] | None = None
    """Above 0 if a text is plainly in this language; the highest wins. If none does, stop words decide."""

    spaced: bool = True
    """False if words are written without spaces. The terms are then characters, and their pairs."""
    segment: Callable[[str], list[str]] | None = None
    """Cuts such a text into words and all that lies between them."""
    stemmer: str | None = None
    """A Snowball stemmer's name; by default `code`."""
    function_words: frozenset[str] = frozenset()
    """With none, those of stopwords-iso."""
    is_stop_word: Callable[[str], object] = lambda word: False
    """For what `segment` cuts: whether it is one of a longer list, which is loaded only then."""
    vague_words: frozenset[str] = frozenset()
    """Content words that are no part of a key phrase, such as "using"."""
    noun_markers: frozenset[str] = frozenset()
    """Words that a noun phrase follows, such as "the"."""
    variants: Callable[[], Mapping[int, str]] = dict
    """Characters that count as others, as for `str.translate`."""
    idf: Callable[[], Callable[[str], float]] | None = None
    """Loads the words' inverse document frequencies. Without them, a document's sentences give them."""
    dictionary: tuple[str, ...] = ()
    ignored_words: tuple[str, ...] = ()
    """With `dictionary`, the user's own: words that are no terms at all, and words that stay whole."""

    stops: str = ""
    """Marks that end a sentence in this language alone."""
    unmarked_end: Patterns = _NONE
    """White space that ends a sentence with no mark."""
    prefix_abbreviations: frozenset[str] = frozenset()
    """A sentence never ends with one of these, nor with one of the `titles` that is written as a title."""
    titles: frozenset[str] = frozenset()
    number_abbreviations: frozenset[str] = frozenset()
    """Abbreviations only before a number or a label: "No. 5", but "She said no." """
    abbreviations: frozenset[str] = frozenset()
    """These may end a sentence too; a function word with a capital tells."""
    ordinal_stop: bool = False
    """Whether "3." is an ordinal."""
    lettered_nouns: frozenset[str] = frozenset()
    """A single letter after one of these is a label, not someone's initial."""
    exclaimed_names: tuple[str, ...] = ()
    ends_before_name: Patterns = _NONE
    """From the start of an abbreviation: it ends its sentence though a name follows."""
    label: Patterns = _NONE
    """All that precedes a stop which ends no sentence, such as "Step 2"."""
    speaker: Patterns = _NONE
    """What carries a sentence on after a quotation's own stop."""
    speech_verbs: str = ""
    """Characters after which a quotation is speech, and not a name inside a sentence."""

    numbering: Patterns = _NONE
    """The opening of a heading. From the top down, the names are part, chapter, section, major and minor."""
    numerals: str = ""
    """The characters for 1 to 10, if lists count with them."""
    caption: Patterns = _NONE
    """The opening of a caption, a line of keywords or a copyright line."""
    list_heading: Patterns = _NONE
    """A whole heading, named `references` or `contents`."""
    page_label: Patterns = _NONE
    """The words around a printed page number."""
    citations: tuple[str, str] = ("p. {}", "slide {}")
    """How a page and a slide are cited."""
    compound: Patterns = _NONE
    """A word whose hyphen is its own, wherever the line breaks; named `open`, one that awaits a second half."""

    cues: Mapping[Cue, str] = field(default_factory=dict)
    """Phrases between commas, matched by their stems."""
    main_section: Patterns = _NONE
    """A whole title without its number, named `abstract`, `conclusion` or `preface`."""
    abstract_label: Patterns = _NONE
    """What opens an abstract that has no heading."""
    signpost: Patterns = _NONE
    """The opening of a paragraph whose first sentence is one of a series of points. One named `spoken` is trimmed."""
    side_section: Patterns = _NONE
    """In the title of definitions, appendices and their like."""
    dateline: Patterns = _NONE
    notice: Patterns = _NONE
    """A whole sentence that says nothing of the subject."""
    like_a_notice: Patterns = _NONE
    """An opening that prose can have too, or with which a text speaks of its own layout."""
    anaphor: Patterns = _NONE
    """From a sentence's start: words that lean on the one before."""
    contrast: Patterns = _NONE
    """An opening that takes back the sentence before."""
    additive: Patterns = _NONE
    """An opening, such as "Besides,", that adds nothing and can go where the sentence before is left out."""
    same_work: Patterns = _NONE
    """An opening, such as "The model", that means someone else's work after a sentence about theirs."""
    points_ahead: Patterns = _NONE
    """Words that announce a list or a command."""
    negation: Patterns = _NONE
    question_words: Patterns = _NONE
    """Those of a question that its answer will not have."""
    asks_number: Patterns = _NONE
    """In a question whose answer is a number or a date."""
    name: Patterns = _NONE
    """That of a person, a place or a work, which a question's walk follows to other sentences."""
    subordinate: Patterns = _NONE
    """The opening of a clause that needs a main one."""

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return self.function_words or listed_stop_words(self.code)

    @cached_property
    def own_words(self) -> re.Pattern[str] | None:
        """Finds the user's words, as the pattern's one group."""
        words = sorted(filter(None, map(self.fold, (*self.dictionary, *self.ignored_words))), key=len, reverse=True)
        edge = r"(?:(?<![^\W\u0e00-\u9fff])|(?![^\W\u0e00-\u9fff]))"
        return re.compile(f"{edge}({'|'.join(map(re.escape, words))}){edge}", re.IGNORECASE) if words else None

    def fold(self, text: str) -> str:
        """`text` without variant characters, and of the same length."""
        return text.translate(table) if not text.isascii() and (table := _fold_table(self.variants)) else text


@cache
def _fold_table(variants: Callable[[], Mapping[int, str]]) -> str:
    """`str.translate` is three times as fast on a table that lacks no character."""
    known = variants()
    table = np.arange(max(known, default=-1) + 1, dtype=np.uint32)
    table[list(known)] = list(map(ord, known.values()))
    return str(table.data, "utf-32-le", "surrogatepass")


@cache
def listed_stop_words(code: str) -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(code))
