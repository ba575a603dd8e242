"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from typing import BinaryIO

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
        for number, fields in enumerate((row for batch in batches for row in batch.to_pylist()), start=1):
            yield Record(number, fields, unit="row")
    except (arrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name} is a damaged Parquet file; download or export it again") from error
