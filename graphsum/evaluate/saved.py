"""Summaries that another system saved."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from graphsum.errors import InputError
from graphsum.records import Record, find_field, id_of, read_records
from graphsum.text import unwrap

from .example import one_sentence_a_line
from .folders import read_lines

_RECORD_SUFFIXES = {".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".parquet", ".gz"}
_FIELDS = (("prediction", "hypothesis", "candidate", "output"), ("summary",), ("text",))


@dataclass(frozen=True)
class Saved:
    """Summaries by the id of their document, or without ids, by its position from 1."""

    texts: Mapping[str, str]
    by_id: bool

    @classmethod
    def load(cls, path: str | PathLike[str], encoding: str | None = None) -> Saved:
        """From records such as `graphsum batch` writes, or from a text with one summary a line."""
        path = Path(path)
        if path.suffix.lower() not in _RECORD_SUFFIXES:
            lines = read_lines(path, encoding)
            if not lines or not lines[0].startswith('{"'):
                return cls({str(n): one_sentence_a_line(line) for n, line in enumerate(lines, start=1)}, False)
        texts, keys, by_id = {}, set(), None
        for position, record in enumerate(read_records(path, encoding=encoding, text_field="summary"), start=1):
            try:
                own_id = id_of(record.checked_fields())
                by_id = own_id is not None if by_id is None else by_id
                key = str(own_id if by_id else position)
                if key in keys:
                    raise InputError(f"the id {own_id!r} comes twice; give each summary its own")
                keys.add(key)
                if not record.fields.get("error"):
                    texts[key] = _summary_in(record)
            except InputError as error:
                raise InputError(f"{path}, {record.place}: {error}") from error
        return cls(texts, bool(by_id))

    def get(self, document_id: str | int, position: int) -> str | None:
        return self.texts.get(str(document_id if self.by_id else position))


def _summary_in(record: Record) -> str:
    try:
        summary = record.fields[find_field(record.fields, None, _FIELDS, "")]
    except InputError as error:
        raise InputError("no single field holds the summary; name it 'summary'") from error
    match record.fields.get("sentences"), summary:
        case [{"start": _, "text": _}, *_] as sentences, _:
            return "\n".join(unwrap(sentence["text"]) for sentence in sentences)
        case _, str():
            return one_sentence_a_line(summary)
        case _, list() if all(isinstance(sentence, str) for sentence in summary):
            return "\n".join(summary)
    raise InputError("the summary is not text; give a text or a list of sentences")
