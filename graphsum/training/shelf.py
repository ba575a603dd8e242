"""Objects kept in a temporary file, so that a corpus of any size takes little memory."""

import os
import pickle
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any

from graphsum.errors import InputError


def packed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


class Shelf:
    """Only this process writes the file, which has no name and goes with the process."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._bounds = file, [0]

    def append(self, content: bytes) -> None:
        """Add a `packed` object."""
        self._file.seek(0, os.SEEK_END)
        self._bounds.append(self._bounds[-1] + self._file.write(content))

    def __getitem__(self, number: int) -> Any:
        self._file.seek(start := self._bounds[number])
        return pickle.loads(zlib.decompress(self._file.read(self._bounds[number + 1] - start)))


@contextmanager
def shelves() -> Iterator[tuple[Shelf, Shelf]]:
    try:
        with TemporaryFile() as first, TemporaryFile() as second:
            yield Shelf(first), Shelf(second)
    except OSError as error:
        raise InputError(f"cannot work in {gettempdir()}: {error.strerror}; make room, or set TMPDIR") from error
