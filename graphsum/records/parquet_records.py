"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from graphsum.errors import InputError, import_extra

from .record import Record

_BATCH_ROWS = 256
_BUFFER_BYTES = 1 << 20


def parquet_records(file: BinaryIO, name: str) -> Iterator[Record]:
    arrow, parquet = import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")
    try:
        # By default a whole row group is read at once, and it may be the whole file.
        table = parquet.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        batches = table.iter_batches(_BATCH_ROWS, use_threads=False)
        rows = (row for batch in batches for row in zip(*(_values(arrow, c) for c in batch.columns), strict=True))
        names = table.schema_arrow.names
        for number, row in enumerate(rows, start=1):
            yield Record(number, dict(zip(names, row, strict=True)), unit="row")
    except (arrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name} is a damaged Parquet file; download or export it again") from error


def _values(arrow: Any, column: Any) -> list[Any]:
    """Python has no value for some valid times: nanoseconds, the year 10000, a zone that this machine lacks."""
    if arrow.types.is_timestamp(column.type) and column.type.unit == "ns":
        column = column.cast(arrow.timestamp("ns")).cast(arrow.string())
    try:
        return list(column.to_pylist())
    except UnicodeError:
        raise
    except (ValueError, OverflowError):
        return [None] * len(column)
