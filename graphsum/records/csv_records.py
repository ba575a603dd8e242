"""CSV and TSV as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple, TextIO

from .fields import TEXT_FIELDS, plain_name
from .record import MAX_RECORD_CHARACTERS, Record, undecodable

_DIALECTS: tuple[dict[str, Any], ...] = (
    *({"delimiter": delimiter, "skipinitialspace": skip} for delimiter in ",;\t|" for skip in (False, True)),
    # TSV as scripts write it, where a quotation mark is only text.
    {"delimiter": "\t", "quoting": csv.QUOTE_NONE},
)
_SAMPLE_ROWS = 200
_LONGEST_NAME = 60


class _Row(NamedTuple):
    line: int
    cells: list[str]
    width: int
    """The number of cells, without the empty ones at the end."""
    error: str | None = None

    def has_prose(self) -> bool:
        return any(len(cell) > _LONGEST_NAME for cell in self.cells)


def csv_records(file: TextIO, head: str, text_field: str | None) -> Iterator[Record]:
    dialect, header = _layout(head, text_field)
    names = _distinct(header.cells[: header.width])
    for row in _rows(file, dialect):
        if row.line > header.line and row.cells != header.cells:
            error = _fault(row, header) or undecodable("".join(row.cells))
            if dialect["delimiter"] == "\t" and _swallows_rows(row, header):
                error = "a quoted cell runs over what look like further rows; check its quotation marks"
            yield Record(row.line, dict(zip(names, row.cells, strict=False)), error)


def _layout(head: str, text_field: str | None) -> tuple[dict[str, Any], _Row]:
    """The dialect and header that read `head` best. `csv.Sniffer` is misled by the commas of prose."""
    layouts = []
    for dialect in _DIALECTS:
        rows = list(islice(_rows(StringIO(head, newline=""), dialect), _SAMPLE_ROWS)) or [_Row(0, [], 0)]
        header, is_named = _header(rows, text_field)
        # The head may end inside a quoted cell.
        body = [row for row in rows if row.line > header.line and "end of data" not in (row.error or "")]
        faults = sum(bool(_fault(row, header)) for row in body)
        padded = sum(cell.startswith(" ") for cell in header.cells)
        layouts.append(((is_named, header.width, -padded, -faults), dialect, header))
    return max(layouts, key=lambda layout: layout[0])[1:]


def _header(rows: list[_Row], text_field: str | None) -> tuple[_Row, bool]:
    """The row of column names, and whether the text's column is among them."""
    wanted = {plain_name(text_field)} if text_field else {name for rank in TEXT_FIELDS for name in rank}

    def is_data(row: _Row) -> bool:
        above = [other for other in rows if other.line < row.line and other.width >= row.width > 1]
        return bool(above) and any(other.has_prose() for other in (row, *above))

    named = [row for row in rows if wanted & set(map(plain_name, row.cells)) and not is_data(row)]
    short = [row for row in rows[:10] if not row.has_prose()]
    # A title has fewer cells than the header, even where it is the word "Report".
    return max(named or short or rows[:1], key=lambda row: row.width), bool(named)


def _rows(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[_Row]:
    """The rows that are not empty."""
    reader = csv.reader(lines, strict=True, **dialect)
    while True:
        line, cells, cause = reader.line_num + 1, [], None
        # The limit belongs to the whole process, so the caller gets theirs back.
        limit = csv.field_size_limit(MAX_RECORD_CHARACTERS)
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"not valid CSV up to line {reader.line_num} ({error}); check its quotation marks"
        finally:
            csv.field_size_limit(limit)
        width = len(cells)
        while width and not cells[width - 1].strip():
            width -= 1
        if width or cause:
            yield _Row(line, cells, width, cause)


def _fault(row: _Row, header: _Row) -> str | None:
    if row.width > header.width:
        return (
            f"the row has {row.width} cells and the header {header.width}; "
            "name every column, and quote a text that holds the separator"
        )
    return row.error


def _swallows_rows(row: _Row, header: _Row) -> bool:
    """Whether each line of a row would be a whole row by itself, as when a script wrote quotation marks as text."""
    lines = "\t".join(row.cells).split("\n")
    tabs = len(header.cells) - 1
    return len(lines) > 1 and tabs > 0 and all(line.count("\t") == tabs and line[0] != "\t" for line in lines)


def _distinct(cells: list[str]) -> list[str]:
    """Column names. A repeated one gains a space, so that asking for it is ambiguous and loses no column."""
    seen: Counter[str] = Counter()
    names = []
    for name in map(str.strip, cells):
        names.append(name + " " * seen[name])
        seen[name] += 1
    return names
