"""A text with its sentences, paragraphs and sections, all as exact offsets."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import Any, BinaryIO, Self

import numpy as np

from graphsum.errors import GraphsumWarning, InputError

from .arrays import Floats, Ints
from .characters import Characters, unwrap
from .language import Language
from .languages import language_pack, pack_of
from .layout import find_passages
from .passage import Extent, Kind, Passage
from .sections import Heading, Section, levelled, nested
from .sentence_table import COLUMNS, sentence_table
from .titles import find_section, find_title

MAX_CHARACTERS = 30_000_000
_UNSEEN = re.compile(r"^\ufeff|(?<=[\s.!?。！？])[\u200b\ufeff]|[\u200b\ufeff](?=\s)")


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
    kind: Kind
    doubt: float
    speaker: str | None
    time: float | None
    """In seconds."""


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """A text split into sentences. Build one with `from_text`, `from_sentences`, `from_passages` or `from_file`.

    The arrays have one entry per sentence; `sentences` gives the same as objects.
    """

    text: str
    language: str
    starts: Ints
    ends: Ints
    paragraph_ids: Ints
    section_ids: Ints
    pieces: Ints
    """The number of pieces for the first of a run-on, and so 1 for a whole sentence; for the nth after it, -n."""
    kinds: Ints
    doubts: Floats
    """With `kinds`, those of its `Passage`."""
    name: str | None = None
    pages: tuple[tuple[int, int], ...] = ()
    """`(offset, page)` wherever the page changes."""
    sources: tuple[tuple[int, Document], ...] = ()
    """`(offset, document)` for each document that `join` put into this one."""
    headings: Mapping[int, Heading] = field(default_factory=dict)
    """Of each section that has one, by its entry in `section_ids`."""
    own_words: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """The user's dictionary words and stop words."""
    speakers: Mapping[int, str] = field(default_factory=dict)
    """By the entry in `paragraph_ids`."""
    times: tuple[tuple[int, float], ...] = ()
    """`(offset, seconds)` wherever a cue or a timed turn begins."""
    page_labels: Mapping[int, str] = field(default_factory=dict)
    """What is printed on a page, where that is not its number."""
    warnings: tuple[str, ...] = ()
    """What a person sees in the file and a summary cannot draw on."""
    is_slides: bool = False
    """Whether its pages are slides."""
    table_tops: Mapping[int, int] = field(default_factory=dict)
    """`HEADER_ROW` or `FIRST_ROW` for each row that is known to open a table, by its entry in `paragraph_ids`."""

    @classmethod
    def from_text(cls, text: str, language: str | None = None, name: str | None = None) -> Document:
        _check_size(text)
        pack = pack_of(text, language)
        seen = _seen(text)
        return cls(text, pack.code, name=name, **sentence_table(text, seen, find_passages(seen, pack), pack))

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], language: str | None = None, name: str | None = None) -> Document:
        """Keep the caller's own split. Empty sentences are left out."""
        if isinstance(sentences, str):
            raise InputError("from_sentences takes a list of sentences; use from_text for one string")
        return cls.from_passages((Passage(sentence, split=False) for sentence in sentences), language, name)

    @classmethod
    def from_passages(
        cls, passages: Iterable[Passage], language: str | None = None, name: str | None = None
    ) -> Document:
        """Join the passages with blank lines. Each heading opens a section."""
        texts, extents = [], []
        pages: list[tuple[int, int]] = []
        times: list[tuple[int, float]] = []
        offset = 0
        for passage in passages:
            _check_size(passage.text)
            if stripped := passage.text.strip():
                margin = passage.text.index(stripped[0])
                for start, page in passage.pages:
                    pages += [(offset + max(0, start - margin), page)] * (not pages or pages[-1][1] != page)
                for start, time in passage.times:
                    times.append((offset + max(0, start - margin), time))
                end = offset + len(stripped)
                extents.append(
                    Extent(offset, end, passage.kind, passage.doubt, passage.level, passage.split, passage.speaker)
                )
                texts.append(stripped)
                offset = end + 2
        text = "\n\n".join(texts)
        _check_size(text)
        pack = pack_of(text, language)
        document = cls(text, pack.code, name=name, **sentence_table(text, text, extents, pack))
        return replace(document, pages=tuple(pages), times=tuple(times))

    @classmethod
    def from_file(
        cls, path: str | PathLike[str] | BinaryIO, language: str | None = None, encoding: str | None = None
    ) -> Document:
        """Read a path, or an open file, of any format that docs/files.md lists."""
        from graphsum.read import read_file, read_stream

        if isinstance(path, str | PathLike):
            return _warned(read_file(path, language=language, encoding=encoding))
        return _warned(read_stream(path, language=language, encoding=encoding))

    @classmethod
    def from_bytes(
        cls, data: bytes, name: str = "-", language: str | None = None, encoding: str | None = None
    ) -> Document:
        """Read a file's content. The suffix of `name` tells the format where the content cannot, as for Markdown."""
        from graphsum.read import read_bytes

        if not isinstance(data, bytes | bytearray | memoryview):
            raise InputError(f"expected bytes, got {type(data).__name__}; use Document.from_text for a string")
        return _warned(read_bytes(bytes(data), name, language=language, encoding=encoding))

    @classmethod
    def join(cls, documents: Sequence[Document], language: str | None = None) -> Document:
        """Several documents as one, which remembers its `sources`."""
        if not documents:
            return cls.from_text("", language)
        text = "\n\n".join(document.text for document in documents)
        _check_size(text)
        offsets = np.cumsum([0] + [len(document.text) + 2 for document in documents[:-1]])
        shifts = {"starts": offsets, "ends": offsets} | {
            ids: np.cumsum([0] + [getattr(document, ids).max(initial=-1) + 1 for document in documents[:-1]])
            for ids in ("paragraph_ids", "section_ids")
        }
        lengths = list(map(len, documents))
        columns: dict[str, Any] = {
            name: np.concatenate([getattr(document, name) for document in documents]) for name in COLUMNS
        }
        columns |= {name: columns[name] + shift.repeat(lengths) for name, shift in shifts.items()}

        def shifted(name: str, ids: str) -> dict[int, Any]:
            pairs = zip(documents, shifts[ids].tolist(), strict=True)
            return {key + shift: value for document, shift in pairs for key, value in getattr(document, name).items()}

        if not language and len({document.language for document in documents}) == 1:
            language = documents[0].language
        return cls(
            text,
            pack_of(text, language).code,
            **columns,
            sources=tuple(zip(offsets.tolist(), documents, strict=True)),
            headings=shifted("headings", "section_ids"),
            speakers=shifted("speakers", "paragraph_ids"),
            table_tops=shifted("table_tops", "paragraph_ids"),
        )

    def __len__(self) -> int:
        return len(self.starts)

    def __repr__(self) -> str:
        return f"Document({self.text[:40]!r}, language={self.language!r}, sentences={len(self)})"

    @property
    def pack(self) -> Language:
        return language_pack(self.language, *self.own_words)

    def take(self, indices: Ints) -> Self:
        """The same text with only these sentences, each of which now stands by itself."""
        columns = {name: getattr(self, name)[indices] for name in COLUMNS}
        return replace(self, **columns | {"pieces": np.ones_like(columns["pieces"])})

    def section(self, name: str) -> Self:
        """The same document, with all but one section set aside. `name` is its title, its number, or part of either."""
        sentences = find_section(self, name).sentences
        is_outside = np.ones(len(self), dtype=np.bool_)
        is_outside[sentences.start : sentences.stop] = False
        return replace(self, kinds=np.where(is_outside, Kind.ASIDE, self.kinds), doubts=self.doubts * ~is_outside)

    def whole_sentence(self, index: int) -> range:
        """The indices of all the pieces of the sentence that this one belongs to."""
        first = index + min(int(self.pieces[index]), 0)
        return range(first, first + int(self.pieces[first]))

    def page_at(self, offset: int) -> int | None:
        return _at(self.pages, offset)

    def time_at(self, offset: int) -> float | None:
        return _at(self.times, offset)

    def speaker_of(self, index: int) -> str | None:
        return self.speakers.get(int(self.paragraph_ids[index])) if self.speakers else None

    def named_warnings(self) -> list[str]:
        """The `warnings` of this document or of its sources, each after its file's name."""
        documents = [source for _, source in self.sources] or [self]
        return [
            f"{each.name}: {text}" if each.name not in (None, "-") else text
            for each in documents
            for text in each.warnings
        ]

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        rows = np.stack((self.starts, self.ends, self.paragraph_ids, self.section_ids, self.kinds), axis=1).tolist()
        return tuple(
            Sentence(
                self.text[start:end],
                start,
                end,
                index,
                paragraph,
                section,
                self.page_at(start),
                Kind(kind),
                doubt,
                self.speakers.get(paragraph),
                self.time_at(start),
            )
            for index, ((start, end, paragraph, section, kind), doubt) in enumerate(
                zip(rows, self.doubts.tolist(), strict=True)
            )
        )

    @cached_property
    def sentence_texts(self) -> list[str]:
        """Each sentence on one line."""
        text = self.text
        return [unwrap(text[start:end]) for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    @cached_property
    def paragraphs(self) -> tuple[range, ...]:
        """The sentence indices of each paragraph."""
        return _runs(self.paragraph_ids)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """The sections under headings, in a flat list. Each has only its own sentences."""
        return levelled((self.headings.get(int(self.section_ids[run.start])), run) for run in _runs(self.section_ids))

    @cached_property
    def outline(self) -> tuple[Section, ...]:
        """The top of the tree of sections. Where no heading divides the text, they are its semantic blocks."""
        if len(self.sections) > 1:
            return nested(self.sections)
        from graphsum.graph.outline import semantic_sections

        return semantic_sections(self)

    @cached_property
    def title(self) -> str | None:
        """The first heading, if it stands over the whole text and not over one section of it."""
        return find_title(self)

    @property
    def word_counts(self) -> Ints:
        """The length of each sentence, as `words=` counts it."""
        return Characters.between(self.text, self.starts, self.ends).word_counts()

    def prose_weights(self) -> Floats:
        """For each sentence, how likely it is what a summary is made of."""
        return np.where(self.kinds <= int(Kind.SPEECH), 1.0, self.doubts)

    def paragraph_starts(self) -> list[int]:
        """The first sentence of each paragraph."""
        ids = self.paragraph_ids
        return [0, *((ids[1:] != ids[:-1]).nonzero()[0] + 1).tolist()]

    def source_starts(self) -> Ints:
        """For each sentence, the first sentence of its source: 0 unless several documents were joined."""
        if not self.sources:
            return np.zeros(len(self), dtype=np.int64)
        firsts = self.starts.searchsorted([offset for offset, _ in self.sources])
        return firsts.repeat(np.diff(firsts, append=len(self)))


def _seen(text: str) -> str:
    """Marks with no width stay in the text, so that offsets fit the caller's string, but open or end no sentence."""
    return _UNSEEN.sub(" ", text) if "\u200b" in text or "\ufeff" in text else text


def _warned(document: Document) -> Document:
    for message in document.named_warnings():
        warnings.warn(message, GraphsumWarning, stacklevel=3)
    return document


def _at[Value](changes: Sequence[tuple[int, Value]], offset: int) -> Value | None:
    position = bisect_right(changes, offset, key=lambda change: change[0])
    return changes[position - 1][1] if position else None


def _check_size(text: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"expected text, got {type(text).__name__}; use Document.from_file for a file")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the text has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}; divide it")


def _runs(ids: Ints) -> tuple[range, ...]:
    starts = np.flatnonzero(np.diff(ids, prepend=-1)).tolist()
    return tuple(map(range, starts, [*starts[1:], len(ids)]))
