"""From a path to its records: which format it is, and which reader takes it."""

import gzip
import os
import zlib
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from os import PathLike, fspath
from pathlib import Path, PurePath
from typing import BinaryIO, cast

from graphsum.errors import ChangedInputError, InputError
from graphsum.read import detect_encoding

from .arrow_records import ARROW_STREAM, arrow_records, parquet_records
from .csv_records import csv_records
from .json_records import json_records
from .record import Record

_HEAD_BYTES = 1 << 20
_FORMATS = "JSON lines, JSON, CSV or Parquet"


def read_records(
    path: str | PathLike[str], *, encoding: str | None = None, text_field: str | None = None
) -> Iterator[Record]:
    """Stream JSON lines, JSON, CSV or TSV (gzipped or not), or Parquet. Only blank lines are passed over.

    A bad record is yielded with its `error`; a file that cannot be read raises `InputError`. `text_field`
    tells a table's header from a title above it, where the column's name is not a usual one.
    """
    name = fspath(path)
    if name == "-":
        raise InputError("records cannot come from standard input; save them in a file")
    try:
        if Path(name).exists() and not Path(name).is_file():
            raise InputError(f"{name} is not a regular file; give a file of {_FORMATS}")
        # A reader closes the handle that it is given.
        with Path(name).open("rb") as file, open(file.fileno(), "rb", closefd=False) as handle:
            yield from _while_unchanged(file, name, _records(handle, name, encoding, text_field))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file; download or compress it again") from error
    except UnicodeError as error:
        raise InputError(f"{name} is cut short or in another encoding; name it with --encoding") from error
    except OSError as error:
        raise InputError(f"cannot read {name[:300]}: {error.strerror}; check the path") from error


def _while_unchanged(file: BinaryIO, name: str, records: Iterator[Record]) -> Iterator[Record]:
    """A file that shrinks would otherwise seem to end, maybe in mid-record."""
    opened = os.fstat(file.fileno())

    def check() -> None:
        now = os.fstat(file.fileno())
        if (now.st_size, now.st_mtime_ns) != (opened.st_size, opened.st_mtime_ns):
            raise ChangedInputError(f"{name} changed while it was being read; restore it or start over")

    try:
        for record in records:
            check()
            yield record
    except Exception:
        check()
        raise
    check()


def _records(file: BufferedReader, name: str, encoding: str | None, text_field: str | None) -> Iterator[Record]:
    magic = file.peek(4)[:4]
    if magic == b"PAR1" or name.lower().endswith(".parquet"):
        return parquet_records(file, name)
    if magic == ARROW_STREAM:
        return arrow_records(file, name)
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"):
        raise InputError(f"{name} is a workbook, document or archive; save it as {_FORMATS}")
    unpacked = cast(BinaryIO, gzip.GzipFile(fileobj=file)) if magic[:2] == b"\x1f\x8b" else file
    return _text_records(unpacked, name, encoding, text_field)


def _text_records(file: BinaryIO, name: str, encoding: str | None, text_field: str | None) -> Iterator[Record]:
    sample = file.read(_HEAD_BYTES)
    if not sample:
        return
    # A table's first accent may come late. JSON that is ASCII so far has escaped them all.
    is_json = sample.lstrip().startswith((b"{", b"["))
    if sample.isascii() and b"\0" not in sample and not is_json:
        blocks = iter(lambda: file.read(_HEAD_BYTES), b"")
        sample += next((block for block in blocks if not block.isascii()), b"") + file.read(_HEAD_BYTES)
    try:
        encoding = encoding or detect_encoding(sample, name)
    except InputError:
        if not is_json:
            raise
        encoding = "utf-8"  # JSON's own, so that a bad byte spoils only its record
    try:
        "".encode(encoding)
    except LookupError as error:
        raise InputError(f"unknown encoding {encoding!r}; use a name such as utf-8 or gb18030") from error
    file.seek(0)
    with TextIOWrapper(file, encoding, errors="surrogateescape", newline="") as text:
        head = text.read(_HEAD_BYTES)
        text.seek(0)
        if head.startswith("\ufeff"):
            head = head[len(text.read(1)) :]
        suffix = PurePath(name.lower().removesuffix(".gz")).suffix
        is_json = suffix in (".json", ".jsonl", ".ndjson") or head.lstrip().startswith(("{", "["))
        if is_json and suffix not in (".csv", ".tsv"):
            yield from json_records(text, head.replace("\r", "\n"), suffix, text_field)
        else:
            yield from csv_records(text, head, text_field)
