"""A corpus as a stream of entries: small things to send to a worker, which makes the Documents."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from numbers import Integral
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from graphsum.errors import GraphsumError, InputError
from graphsum.read import SUFFIXES, read_file
from graphsum.records import Record, RecordOptions, document_of, id_of, text_of
from graphsum.runtime.chunks import chunked
from graphsum.text import Document

_CHARACTERS_PER_ENTRY = 500
_RECORDS_TO_FIND_FIELDS = 1000


class Entry(NamedTuple):
    id: str | int
    content: Mapping[str, Any] | Path | Document | None
    """A record with only its text field, a file, or a finished Document."""
    place: str = ""
    error: str | None = None


class CorpusReader(RecordOptions):
    def entries(self, source: Path | Iterable[Any]) -> Iterator[Entry]:
        if not isinstance(source, Path):
            if hasattr(source, "index") and hasattr(source, "items") and not self.id_field:
                return self._of_series(source.items())
            return (self._of_item(item, position) for position, item in enumerate(source, start=1))
        if os.path.isdir(source):  # noqa: PTH112  # Path's may raise
            if not any(map(is_document, files_under(source))):
                raise InputError(
                    f"{source} holds no text, PDF, DOCX or other document; "
                    "for JSON lines, CSV or Parquet, name the file itself"
                )
            paths = filter(is_document, files_under(source))
            return (
                Entry(path.relative_to(source).as_posix(), source.resolve() / path.relative_to(source))
                for path in paths
            )
        self._check_fields(source)
        return self._of_file(source)

    def chunks(self, source: Path | Iterable[Any], characters: int) -> Iterator[list[Entry]]:
        return chunked(self.entries(source), characters, lambda entry: _CHARACTERS_PER_ENTRY + _size(entry.content))

    def read(self, entry: Entry, language: str | None) -> Document | str:
        """The entry's document, or why it has none."""
        content = entry.content
        if content is None:
            return str(entry.error)
        if isinstance(content, Document):
            return replace(content, language=language or content.language)
        try:
            if isinstance(content, Path):
                return read_file(content, language=language, encoding=self.encoding)
            return document_of(content, next(iter(content)), language)
        except Exception as error:
            return fault_of(error)

    def _check_fields(self, path: Path) -> None:
        """A field that no record has is one mistake in the command, not one in every record."""
        first_error = None
        for record in islice(self.records(path), _RECORDS_TO_FIND_FIELDS):
            try:
                if record.fields:
                    text_of(record.fields, self.text_field)
                    id_of(record.fields, self.id_field)
                    return
            except InputError as error:
                first_error = first_error or f"{path}, {record.place}: {error}"
        if first_error:
            is_one_text = PurePath(path.name.lower()).suffix in SUFFIXES
            raise InputError(first_error + ", or if this is one document, use `graphsum summarize`" * is_one_text)

    def _of_file(self, path: Path) -> Iterator[Entry]:
        position = 0
        try:
            for position, record in enumerate(self.records(path), start=1):
                yield self._of_record(record, position)
        except InputError as error:
            yield Entry(position + 1, None, f"after record {position}", str(error))

    def _of_series(self, labelled: Iterable[tuple[Any, Any]]) -> Iterator[Entry]:
        """The labels of a pandas Series are its ids. JSON has no dates or tuples, so those become strings."""
        for position, (label, item) in enumerate(labelled, start=1):
            yield self._of_item(item, position)._replace(id=int(label) if isinstance(label, Integral) else str(label))

    def _of_item(self, item: Any, position: int) -> Entry:
        if isinstance(item, Document):
            return Entry(item.name or position, item)
        if isinstance(item, Path):
            return Entry(str(item), item.absolute())
        if isinstance(item, Mapping):
            return self._of_record(Record(position, item, unit="record"), position)
        return Entry(position, {"text": item}, f"record {position}")

    def _of_record(self, record: Record, position: int) -> Entry:
        own_id, content, cause = None, None, record.error
        try:
            own_id = id_of(record.fields, self.id_field)
            content = dict([text_of(record.checked_fields(), self.text_field)])
        except InputError as error:
            cause = cause or str(error)
        return Entry(position if own_id is None else own_id, content, record.place, cause)


def fault_of(error: Exception) -> str:
    """One document's fault. A fault of the set-up or the machine would hit all, and is raised."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, GraphsumError | MemoryError | OSError | ImportError) or "OutOfMemory" in repr(error):
        raise error
    return f"cannot be summarized ({type(error).__name__}: {error})"


def is_document(path: Path) -> bool:
    if PurePath(path.name.lower().removesuffix(".gz")).suffix not in SUFFIXES:
        return False
    # A broken link is a bad record, but reading a pipe would never end.
    return os.path.isfile(path) or not os.path.exists(path)  # noqa: PTH110, PTH113  # Path's may raise


def files_under(folder: Path) -> Iterator[Path]:
    """In the same order on every machine, without hidden files and Word's lock files."""

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot list {error.filename}: {error.strerror}; check its permissions") from error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$")))


def _size(content: Any) -> int:
    """About how many characters there are to summarize."""
    if isinstance(content, str):
        return len(content)
    if isinstance(content, Mapping | list | tuple):
        parts = content.values() if isinstance(content, Mapping) else content
        return sum(len(part if isinstance(part, str) else str(part)) for part in parts)
    if isinstance(content, Path):
        return content.stat().st_size if os.access(content, os.R_OK) else 0
    return len(content.text) if isinstance(content, Document) else 0
