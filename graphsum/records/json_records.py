"""JSON lines, and JSON that is a list of records or an object around one."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from .fields import TEXT_FIELDS, plain_name
from .record import MAX_RECORD_CHARACTERS, TOO_LONG, Record, undecodable

_BLOCK = 1 << 16
_STRING = r'"(?:[^"\\]|\\.)*+"'
_LIST_START = re.compile(
    rf'\s*(?:\{{(?:\s*{_STRING}\s*:\s*(?:{_STRING}|[-+.\w]+)\s*,)*?\s*"(?:data|records|rows|items|documents'
    r'|articles|examples)"\s*:\s*)?\[',
    re.IGNORECASE,
)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
# People's files hold raw tabs and line breaks in strings, and what they mean is plain.
_DECODER = json.JSONDecoder(strict=False)


def json_records(file: TextIO, head: str, suffix: str, text_field: str | None) -> Iterator[Record]:
    """Files named .json often hold JSON lines, so the `head` of the file tells which it is."""
    first, _, rest = head.lstrip().partition("\n")
    if rest.strip() and not _parsed(0, first).error:
        return _lines(file)
    if opening := _LIST_START.match(head):
        file.read(opening.end())
        return _values(file, "]")
    if suffix == ".json" or first.strip() == "{":
        return (inner for record in _values(file, "") for inner in _unwrapped(record, text_field))
    return _lines(file)


def _lines(file: TextIO) -> Iterator[Record]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD_CHARACTERS), ""), start=1):
        if len(line) == MAX_RECORD_CHARACTERS:
            while line and not line.endswith(("\n", "\r")):
                line = file.readline(_BLOCK)
            yield Record(number, {}, TOO_LONG)
        # Joining files leaves a byte order mark at the start of each.
        elif line := line.lstrip("\ufeff").strip():
            yield _parsed(number, line)


def _parsed(number: int, line: str) -> Record:
    try:
        return _record(number, _DECODER.decode(line), line, "line")
    except (ValueError, RecursionError) as error:
        return Record(number, {}, f"{_invalid(error)}; each line must be one JSON object")


def _invalid(error: Exception) -> str:
    cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too deep or long"
    return f"not valid JSON ({cause})"


def _record(number: int, value: Any, source: str, unit: str) -> Record:
    if isinstance(value, dict | str):
        return Record(number, {"text": value} if isinstance(value, str) else value, undecodable(source), unit)
    return Record(number, {}, 'not a JSON object; write it as {"text": "..."}', unit)


def _values(file: TextIO, closer: str) -> Iterator[Record]:
    """The JSON values up to `closer` ("" for the file's end), with about one in memory at a time."""
    text, start, number = "", 0, 1
    while True:
        start = _BETWEEN_VALUES.match(text, start).end()  # type: ignore[union-attr]  # it matches anywhere
        if closer and text.startswith(closer, start):
            if (text[start + 1 :] + file.read(_BLOCK)).lstrip()[:1] in ("[", "{"):
                yield Record(number, {}, "more JSON follows the list; put all records in one list", "record")
            return
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            held = len(text) - start
            may_go_on = held < MAX_RECORD_CHARACTERS and _is_cut_short(error)
            more = file.read(max(_BLOCK, held)) if may_go_on else ""
            if not more:
                if held or closer:
                    yield Record(number, {}, f"{_invalid(error)}, and the rest is unread; mend it", "record")
                return
            text, start = text[start:] + more, 0
        else:
            yield _record(number, value, text[start:end], "record")
            start, number = end, number + 1


def _is_cut_short(error: Exception) -> bool:
    """Whether more text could mend it. An open string is reported at its start, other faults near the end."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated string") or len(error.doc) - error.pos < 20
    )


def _unwrapped(record: Record, text_field: str | None) -> Iterator[Record]:
    """The records inside an object that has no text of its own and one list of objects."""
    own = {*(name for rank in TEXT_FIELDS for name in rank), plain_name(text_field)}
    lists = [v for v in record.fields.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    if record.error or record.number > 1 or len(lists) > 1 or own & set(map(plain_name, record.fields)):
        lists = []
    if not lists:
        yield record
    for values in lists:
        yield from (_record(number, value, "", "record") for number, value in enumerate(values, start=1))
