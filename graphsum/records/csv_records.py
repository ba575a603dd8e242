"""CSV and TSV as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple, TextIO

from .fields import TEXT_FIELDS, plain_name
from .record import MAX_RECORD_CHARACTERS, Record, undecodable

# The last is TSV as scripts write it, where a quotation mark is only text.
_DIALECTS: tuple[dict[str, Any], ...] = (
    *({"delimiter": delimiter, "skipinitialspace": True} for delimiter in ",;\t|"),
    {"delimiter": "\t", "quoting": csv.QUOTE_NONE},
)
_SAMPLE_ROWS = 200


class _Row(NamedTuple):
    line: int
    cells: list[str]
    error: str | None = None


def csv_records(file: TextIO, head: str, text_field: str | None) -> Iterator[Record]:
    dialect, header = _layout(head, text_field)
    names = _distinct(header.cells)
    for row in _rows(file, dialect):
        if row.line > header.line and row.cells != header.cells:
            fields = dict(zip(names, row.cells + [""] * len(names), strict=False))
            error = _fault(row, header) or undecodable("".join(row.cells))
            yield Record(row.line, {} if row.error else fields, error)


def _layout(head: str, text_field: str | None) -> tuple[dict[str, Any], _Row]:
    """The dialect and header that read `head` best. `csv.Sniffer` is misled by the commas of prose."""
    wanted = {plain_name(text_field)} if text_field else {name for rank in TEXT_FIELDS for name in rank}
    layouts = []
    for dialect in _DIALECTS:
        rows = list(islice(_rows(StringIO(head, newline=""), dialect), _SAMPLE_ROWS)) or [_Row(0, [])]
        named = [row for row in rows if not wanted.isdisjoint(map(plain_name, row.cells))]
        short = [row for row in rows[:10] if max(map(len, row.cells), default=0) < 60]
        # A title has fewer cells than the header, even where it is the word "Report".
        header = next((row for row in named if len(row.cells) > 1), None) or max(
            named or short or rows[:1], key=lambda row: len(row.cells)
        )
        # The last row may be cut where the head ends.
        faults = sum(bool(_fault(row, header)) for row in rows[:-1] or rows if row.line > header.line)
        layouts.append(((bool(named), len(header.cells), -faults), dialect, header))
    return max(layouts, key=lambda layout: layout[0])[1:]


def _rows(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[_Row]:
    """The rows that are not empty, without the empty cells at their ends."""
    reader = csv.reader(lines, strict=True, **dialect)
    while True:
        line = reader.line_num + 1
        # The limit belongs to the whole process, so the caller gets theirs back.
        limit = csv.field_size_limit(MAX_RECORD_CHARACTERS)
        try:
            row = _Row(line, next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"not valid CSV up to line {reader.line_num} ({error}); check its quotation marks"
            row = _Row(line, [], cause)
        finally:
            csv.field_size_limit(limit)
        while row.cells and not row.cells[-1].strip():
            row.cells.pop()
        if row.cells or row.error:
            yield row


def _fault(row: _Row, header: _Row) -> str | None:
    if len(row.cells) > len(header.cells):
        return (
            f"the row has {len(row.cells)} cells and the header {len(header.cells)}; "
            "name every column, and quote a text that holds the separator"
        )
    return row.error


def _distinct(cells: list[str]) -> list[str]:
    """Column names. A repeated one gains a space, so that asking for it is ambiguous and loses no column."""
    seen: Counter[str] = Counter()
    names = []
    for name in map(str.strip, cells):
        names.append(name + " " * seen[name])
        seen[name] += 1
    return names
