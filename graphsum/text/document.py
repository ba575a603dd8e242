"""A text with its sentences, paragraphs and sections, all as exact offsets."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike

import numpy as np

from graphsum.errors import InputError

from .arrays import Floats, Ints
from .characters import LETTER, PUNCTUATION, character_kinds, code_points, unwrap, word_starts
from .cues import find_cues
from .keys import pair_keys, tokenize
from .language import UNSPACED_LANGUAGES, check_language, detect_language
from .layout import BODY, HEADING, Paragraph, find_paragraphs
from .run_ons import LONGEST_WHOLE, divided
from .split import split_sentences
from .terms import Terms

MAX_CHARACTERS = 30_000_000


@dataclass(frozen=True, slots=True)
class Sentence:
    """`document.text[start:end]`. Paragraphs and sections count from 0, pages from 1."""

    text: str
    start: int
    end: int
    index: int
    paragraph: int
    section: int
    page: int | None


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and the sentences under it. Text before the first heading has an empty title."""

    title: str
    sentences: range


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or heading, as a file reader finds it."""

    text: str
    heading: bool = False
    pages: tuple[tuple[int, int], ...] = ()
    """`(offset in text, page)` wherever a page begins or the block does."""
    split: bool = True
    """False when the text is known to be one sentence."""


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """A text split into sentences. Build one with `from_text`, `from_sentences`, `from_blocks` or `from_file`.

    The arrays have one entry per sentence; `sentences` gives the same as objects.
    """

    text: str
    language: str
    starts: Ints
    ends: Ints
    paragraph_ids: Ints
    roles: Ints
    """`BODY`, `HEADING` or `TABLE` of `graphsum.text.layout`."""
    section_ids: Ints
    whole_starts: Ints
    """Where the sentence began before it was divided, if it is a piece of a run-on; else -1."""
    name: str | None = None
    pages: tuple[tuple[int, int], ...] = ()
    """`(offset, page)` wherever the page changes."""
    sources: tuple[tuple[int, Document], ...] = ()
    """`(offset, document)` for each document that `join` put into this one."""
    titles: Mapping[int, str] = field(default_factory=dict)
    """The heading of each section that has one, by its entry in `section_ids`."""

    @classmethod
    def from_text(cls, text: str, language: str | None = None, name: str | None = None) -> Document:
        _check_size(text)
        # A byte order mark stays in `text`, so that offsets fit the caller's string, but in no sentence.
        paragraphs = find_paragraphs(" " + text[1:] if text.startswith("\ufeff") else text)
        return cls._split(text, [(paragraph, True) for paragraph in paragraphs], language, name)

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], language: str | None = None, name: str | None = None) -> Document:
        """Keep the caller's own split. Empty sentences are left out."""
        if isinstance(sentences, str):
            raise InputError("from_sentences takes a list of sentences; use from_text for one string")
        return cls.from_blocks((Block(sentence, split=False) for sentence in sentences), language, name)

    @classmethod
    def from_blocks(cls, blocks: Iterable[Block], language: str | None = None, name: str | None = None) -> Document:
        """Join paragraphs and headings with blank lines. Each heading opens a section."""
        texts, paragraphs = [], []
        pages: list[tuple[int, int]] = []
        offset = 0
        for block in blocks:
            _check_size(block.text)
            if stripped := block.text.strip():
                margin = len(block.text) - len(block.text.lstrip())
                pages.extend((offset + max(0, start - margin), page) for start, page in block.pages)
                paragraph = Paragraph(offset, offset + len(stripped), HEADING if block.heading else BODY)
                paragraphs.append((paragraph, block.split))
                texts.append(stripped)
                offset = paragraph.end + 2
        text = "\n\n".join(texts)
        _check_size(text)
        return cls._split(text, paragraphs, language, name, tuple(pages))

    @classmethod
    def from_file(cls, path: str | PathLike[str], language: str | None = None, encoding: str | None = None) -> Document:
        """Read plain text, Markdown, HTML, PDF or DOCX."""
        from graphsum.read import read_file

        return read_file(path, language=language, encoding=encoding)

    @classmethod
    def _split(
        cls,
        text: str,
        paragraphs: Sequence[tuple[Paragraph, bool]],
        language: str | None,
        name: str | None,
        pages: tuple[tuple[int, int], ...] = (),
    ) -> Document:
        rows: list[int] = []
        titles = {}
        section = 0
        for number, ((start, end, role), split) in enumerate(paragraphs):
            cased = not text[start : min(end, start + 2000)].islower()
            if role == HEADING:
                section += number > 0
                titles[section] = unwrap(text[start:end])
            if not split or role != BODY:
                rows += (start, end, number, role, section, -1)
                continue
            for span in split_sentences(text, start, end, cased):
                if span[1] - span[0] <= LONGEST_WHOLE:
                    rows += (*span, number, role, section, -1)
                    continue
                for piece in divided(text, span):
                    rows += (*piece, number, role, section, -1 if piece == span else span[0])
        starts, ends, paragraph_ids, roles, section_ids, wholes = np.array(rows, dtype=np.int64).reshape(-1, 6).T
        language = check_language(language) if language else detect_language(text)
        return cls(text, language, starts, ends, paragraph_ids, roles, section_ids, wholes, name, pages, (), titles)

    @classmethod
    def join(cls, documents: Sequence[Document], language: str | None = None) -> Document:
        """Several documents as one, which remembers its `sources`."""
        if not documents:
            return cls.from_text("", language)
        text = "\n\n".join(document.text for document in documents)
        _check_size(text)
        offsets = np.cumsum([0] + [len(document.text) + 2 for document in documents[:-1]])

        def stacked(column: str, shifts: Ints) -> Ints:
            columns = (getattr(document, column) for document in documents)
            return np.concatenate([values + shift for values, shift in zip(columns, shifts, strict=True)])

        def id_shifts(column: str) -> Ints:
            return np.cumsum([0] + [getattr(document, column).max(initial=-1) + 1 for document in documents[:-1]])

        if not language and len({document.language for document in documents}) == 1:
            language = documents[0].language
        section_shifts = id_shifts("section_ids")
        return cls(
            text,
            check_language(language) if language else detect_language(text),
            stacked("starts", offsets),
            stacked("ends", offsets),
            stacked("paragraph_ids", id_shifts("paragraph_ids")),
            stacked("roles", 0 * offsets),
            stacked("section_ids", section_shifts),
            np.where(stacked("whole_starts", 0 * offsets) < 0, -1, stacked("whole_starts", offsets)),
            sources=tuple(zip(offsets.tolist(), documents, strict=True)),
            titles={
                section + shift: title
                for document, shift in zip(documents, section_shifts.tolist(), strict=True)
                for section, title in document.titles.items()
            },
        )

    def __len__(self) -> int:
        return len(self.starts)

    def __repr__(self) -> str:
        return f"Document({self.text[:40]!r}, language={self.language!r}, sentences={len(self)})"

    def take(self, indices: Ints) -> Document:
        """The same text with only these sentences."""
        return replace(
            self,
            starts=self.starts[indices],
            ends=self.ends[indices],
            paragraph_ids=self.paragraph_ids[indices],
            roles=self.roles[indices],
            section_ids=self.section_ids[indices],
            whole_starts=self.whole_starts[indices],
        )

    def page_at(self, offset: int) -> int | None:
        position = bisect_right(self.pages, offset, key=lambda change: change[0])
        return self.pages[position - 1][1] if position else None

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        columns = (self.starts, self.ends, self.paragraph_ids, self.section_ids)
        return tuple(
            Sentence(self.text[start:end], start, end, index, paragraph, section, self.page_at(start))
            for index, (start, end, paragraph, section) in enumerate(np.stack(columns, axis=1).tolist())
        )

    @cached_property
    def paragraphs(self) -> tuple[range, ...]:
        """The sentence indices of each paragraph."""
        return _runs(self.paragraph_ids)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return tuple(
            Section(self.titles.get(int(self.section_ids[run.start]), ""), run) for run in _runs(self.section_ids)
        )

    @cached_property
    def sentence_texts(self) -> list[str]:
        """Each sentence on one line."""
        text = self.text
        return [unwrap(text[start:end]) for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    @cached_property
    def piece_counts(self) -> Counter[int]:
        """The number of pieces of each run-on, by its entry in `whole_starts`."""
        return Counter(self.whole_starts.tolist())

    @cached_property
    def _characters(self) -> tuple[Ints, Ints]:
        codes = code_points(self.text)
        return codes, character_kinds(codes)

    @cached_property
    def word_counts(self) -> Ints:
        """The length of each sentence, as `words=` counts it."""
        opens = word_starts(self._characters[1])
        counts: Ints = opens.searchsorted(self.ends) - opens.searchsorted(self.starts, "right") + 1
        return counts

    def source_starts(self) -> Ints:
        """For each sentence, the first sentence of its source: 0 unless several documents were joined."""
        if not self.sources:
            return np.zeros(len(self), dtype=np.int64)
        firsts = self.starts.searchsorted([offset for offset, _ in self.sources])
        return firsts.repeat(np.diff(firsts, append=len(self)))

    def words_before(self) -> Ints:
        """For each sentence, how many words of its source come before it."""
        before: Ints = self.word_counts.cumsum() - self.word_counts
        return before - before[self.source_starts()] if self.sources else before

    def tokens(self) -> tuple[Ints, Ints, Ints]:
        """The offset, term key and sentence of each word and Han character of the sentences."""
        offsets, keys = tokenize(*self._characters, self.language)
        firsts = offsets.searchsorted(self.starts)
        counts = offsets.searchsorted(self.ends) - firsts
        sentence = np.arange(len(self)).repeat(counts)
        if len(sentence) < len(keys):
            inside = np.arange(len(sentence)) + (firsts + counts - counts.cumsum()).repeat(counts)
            offsets, keys = offsets[inside], keys[inside]
        return offsets, keys, sentence

    @cached_property
    def terms(self) -> Terms:
        _, keys, sentence = self.tokens()
        return Terms.of(keys, sentence, len(self), self.language)

    @cached_property
    def cues(self) -> Ints:
        """For each sentence, the `graphsum.text.cues` flags of the cue words in it."""
        return find_cues(self.terms)

    def symbol_shares(self) -> Floats:
        """For each sentence, the share of its characters that are digits, punctuation or symbols."""
        codes, kinds = self._characters
        symbols = ((kinds == PUNCTUATION) | (codes - np.uint32(ord("0")) < 10)).nonzero()[0]
        shares: Floats = (symbols.searchsorted(self.ends) - symbols.searchsorted(self.starts)) / (
            self.ends - self.starts
        )
        return shares

    def terms_in(self, other: Document) -> Ints:
        """Which terms of `other` occur here, by their numbers in `other.terms`."""
        keys = self.tokens()[1]
        found = other.terms.find(np.concatenate((keys, pair_keys(keys))))
        return np.unique(found[found >= 0])

    def content_spellings(self) -> list[str]:
        """Each content term, in the order of `terms`, as it is first written."""
        offsets, keys, sentence = self.tokens()
        is_paired = self.language in UNSPACED_LANGUAGES
        term = self.terms.find(pair_keys(keys) if is_paired else keys)
        if is_paired:
            term[sentence[1:] != sentence[:-1]] = -1
        found, first = np.unique(term, return_index=True)
        first = first[(found >= 0) & self.terms.is_content[found]] if len(self.terms) else first[:0]
        kinds = self._characters[1]
        not_letters = np.append((kinds != LETTER).nonzero()[0], len(kinds))
        last = offsets[first + is_paired]
        ends = np.maximum(not_letters[not_letters.searchsorted(last)], last + 1)
        return [unwrap(self.text[start:end]) for start, end in zip(offsets[first], ends, strict=True)]


def _check_size(text: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"expected text, got {type(text).__name__}; use Document.from_file for a file")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the text has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}; divide it")


def _runs(ids: Ints) -> tuple[range, ...]:
    starts = np.flatnonzero(np.diff(ids, prepend=-1)).tolist()
    return tuple(map(range, starts, [*starts[1:], len(ids)]))
