"""Parquet and Arrow files, a few rows at a time."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from graphsum.errors import InputError, import_extra

from .record import Record

ARROW_STREAM = b"\xff\xff\xff\xff"
"""How the files of a Hugging Face data set begin."""
_BATCH_ROWS = 256
_BUFFER_BYTES = 1 << 20


def parquet_records(file: BinaryIO, name: str) -> Iterator[Record]:
    arrow, parquet = import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")
    try:
        # By default a whole row group is read at once, and it may be the whole file.
        table = parquet.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        yield from _records(arrow, table.iter_batches(_BATCH_ROWS, use_threads=False))
    except (arrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name} is a damaged Parquet file; download or export it again") from error


def arrow_records(file: BinaryIO, name: str) -> Iterator[Record]:
    arrow = import_extra("pyarrow", "parquet")
    try:
        yield from _records(arrow, arrow.ipc.open_stream(file))
    except (arrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name} is a damaged Arrow file; download or export it again") from error


def _records(arrow: Any, batches: Iterable[Any]) -> Iterator[Record]:
    rows = (
        dict(zip(batch.schema.names, row, strict=True))
        for batch in batches
        for row in zip(*(_values(arrow, column) for column in batch.columns), strict=True)
    )
    return (Record(number, row, unit="row") for number, row in enumerate(rows, start=1))


def _values(arrow: Any, column: Any) -> list[Any]:
    """Python has no value for some valid times: nanoseconds, the year 10000, a zone that this machine lacks."""
    if arrow.types.is_timestamp(column.type) and column.type.unit == "ns":
        column = column.cast(arrow.timestamp("ns")).cast(arrow.string())
    try:
        return list(column.to_pylist())
    except UnicodeError:
        raise
    except ValueError, OverflowError:
        return [None] * len(column)
