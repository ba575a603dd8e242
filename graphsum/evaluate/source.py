"""Labelled data as a stream: which data set it is, its records, and the Example in each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from os import PathLike
from os.path import isdir
from pathlib import Path
from typing import Any, NamedTuple

from graphsum.errors import InputError, require
from graphsum.records import Record, RecordOptions, document_of, find_field, id_of
from graphsum.runtime.chunks import chunked
from graphsum.select import Budget
from graphsum.text import Document, check_language, detect_language

from . import folders, frames
from .datasets import DATASETS, GENERAL, Dataset, dataset_named, resembled
from .example import Example, references_in
from .rouge import Rouge

type Data = str | PathLike[str] | Iterable[Any]
"""A path, records or Examples, a DataFrame, or a Hugging Face data set, which may have splits."""

SUMMARY_FIELDS = (
    ("summary",),
    ("summarization", "summaries", "reference", "references", "abstract", "highlights", "target", "摘要"),
)
_RECORDS_TO_TELL_DATASET = 20
_CHUNK_CHARACTERS = 100_000
FEW_CHUNKS = 4
"""Fast methods are through this many chunks before a worker has started."""


class BadRecord(NamedTuple):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class Unread(NamedTuple):
    """A record before its text is split, which is work for a worker."""

    position: int
    place: str
    content: Record | Example


@dataclass(frozen=True)
class Reading(RecordOptions):
    """How to read labelled data. What is None is guessed."""

    dataset: str | None = None
    split: str | None = None
    """Of a GovReport folder or a Hugging Face data set."""
    summary_field: str | None = None
    join_references: bool = False
    """Whether a list in the summary field is the sentences of one reference, and not several references."""
    language: str | None = None
    references_only: bool = False
    """Whether the data is a plain text with one reference a line, and no documents."""
    usual_split: str = "test"
    """For data with several splits, if `split` names none."""

    def open(self, data: Data) -> tuple[ExampleReader, Iterator[Unread]]:
        if self.language:
            check_language(self.language)
        dataset = dataset_named(self.dataset) if self.dataset else None
        placed: Iterator[tuple[str, Record | Example]]
        if not isinstance(data, str | PathLike):
            items = frames.items_of(data, self.split, self.usual_split)
            placed = (_placed_item(item, number) for number, item in enumerate(items, start=1))
        elif isdir(data) and frames.is_saved(Path(data)):  # noqa: PTH112
            placed = ((each.place, each) for each in frames.saved_records(Path(data), self.split, self.usual_split))
        elif isdir(data):  # noqa: PTH112  # Path's may raise
            dataset = dataset or DATASETS["govreport" if folders.is_govreport(Path(data)) else "education"]
            placed = self._folder(Path(data), dataset)
        else:
            require(self.split is None, "--split is for a folder of splits; name the split's own file")
            placed = ((record.place, record) for record in self._file(Path(data)))
        head = list(islice(placed, _RECORDS_TO_TELL_DATASET))
        entries = (Unread(position, *pair) for position, pair in enumerate(chain(head, placed), start=1))
        if dataset:
            return ExampleReader(dataset, self, "as named" if self.dataset else "told by the folder"), entries
        return self._recognized(head), entries

    def _folder(self, folder: Path, dataset: Dataset) -> Iterator[tuple[str, Record]]:
        if dataset.name == "govreport":
            return folders.govreport_records(folder, self.split, self.usual_split, self.encoding)
        require(dataset.name == "education", f"{folder} is a folder; name the {dataset.name} file in it")
        require(self.split is None, "Education has no splits; leave out --split")
        return folders.education_records(folder, self.encoding)

    def _file(self, path: Path) -> Iterator[Record]:
        if not self.references_only:
            return self.records(path)
        lines = folders.read_lines(path, self.encoding)
        return (Record(number, {"summary": line}) for number, line in enumerate(lines, start=1))

    def _recognized(self, head: list[tuple[str, Record | Example]]) -> ExampleReader:
        """A user who names the fields has data of their own, whatever else its records hold."""
        if self.text_field or self.summary_field:
            return ExampleReader(GENERAL, self, "since the fields were named")
        records = [content.fields for _, content in head if isinstance(content, Record)]
        for dataset in DATASETS.values():
            if dataset is not GENERAL and any(map(dataset.recognizes, records)):
                return ExampleReader(dataset, self, "told by the fields; --dataset general overrides it")
        if copy := next(filter(None, map(resembled, records)), None):
            return ExampleReader(GENERAL, self, f"if this is a copy of {copy}, name it with --dataset")
        return ExampleReader(GENERAL, self)


def _placed_item(item: Any, number: int) -> tuple[str, Record | Example]:
    if isinstance(item, Mapping):
        item = Record(number, item)
    elif not isinstance(item, Example):
        item = Record(number, {}, 'not a record; give {"text": ..., "summary": ...} or an Example')
    return f"record {number}", item


@dataclass(frozen=True)
class ExampleReader:
    dataset: Dataset = GENERAL
    reading: Reading = field(default_factory=Reading)
    grounds: str = "--dataset names a published one"
    """Why it is this data set, for the user."""

    def read(self, entry: Unread) -> Example | BadRecord:
        if isinstance(entry.content, Example):
            return entry.content
        try:
            return self._example(self._adapted(entry.content.checked_fields()), entry.position)
        except InputError as error:
            return BadRecord(entry.place, str(error))

    def scorable(self, entry: Unread, rouge: Rouge) -> Example | BadRecord:
        """A reference whose script the tokens would drop makes a bad record too."""
        example = self.read(entry)
        try:
            if isinstance(example, Example) and rouge.tokens != "auto":
                rouge.tokenizer(example.references)
        except InputError as error:
            return BadRecord(entry.place, str(error))
        return example

    def protocol(self, budget: Budget | None, rouge: Rouge | None) -> tuple[Budget, Rouge]:
        """The data set's length and tokens, where the caller gave none."""
        budget, rouge = budget or Budget(), rouge or Rouge()
        if replace(budget, languages=None) == Budget():
            budget = replace(self.dataset.budget, languages=budget.languages)
        return budget, replace(rouge, tokens=self.dataset.tokens) if rouge.tokens == "auto" else rouge

    def _adapted(self, fields: Mapping[str, Any]) -> Mapping[str, Any]:
        try:
            return self.dataset.adapt(fields)
        except (KeyError, TypeError, AttributeError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else "a field has another type"
            raise InputError(f"not a record of {self.dataset.name} ({cause}); check --dataset") from error

    def _example(self, fields: Mapping[str, Any], position: int) -> Example:
        reading = self.reading
        if reading.references_only:
            document = Document.from_text("", reading.language or detect_language(fields["summary"]))
        elif not (document := document_of(fields, reading.text_field, reading.language or self.dataset.language)):
            raise InputError("the document is empty; remove the record")
        name = find_field(fields, reading.summary_field, SUMMARY_FIELDS, "--summary-field")
        references = references_in(fields[name], name)
        own_id = id_of(fields, reading.id_field)
        return Example(
            position if own_id is None else own_id,
            document,
            ("\n".join(references),) if reading.join_references else references,
        )


def chunks_of(entries: Iterable[Unread], limit: int | None) -> Iterator[list[Unread]]:
    require(limit is None or limit > 0, "limit must be 1 or more")
    return chunked(islice(entries, limit), _CHUNK_CHARACTERS, _characters)


def _characters(entry: Unread) -> int:
    content = entry.content
    return len(content.document.text if isinstance(content, Example) else str(content.fields))


def read_examples(data: Data, reading: Reading | None = None) -> Iterator[Example | BadRecord]:
    """Stream a data set. Each record gives an `Example`, or a `BadRecord` with its place and cause."""
    reader, entries = (reading or Reading()).open(data)
    return map(reader.read, entries)
