"""Sentence vectors kept between calls, in SQLite, whose transactions survive crashes and concurrent writers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from hashlib import blake2b
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from graphsum.errors import InputError
from graphsum.runtime.chunks import chunked
from graphsum.runtime.progress import tracked
from graphsum.text import Floats

if TYPE_CHECKING:
    import sqlite3

CACHE_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"gsum")
_LOCK_SECONDS = 120

_active: ContextVar[sqlite3.Connection | None] = ContextVar("graphsum_vector_cache", default=None)


@contextmanager
def vector_cache(path: str | PathLike[str] | None = None) -> Iterator[None]:
    """Inside this block a transformer encodes each sentence once: into the file `path`, or into a temporary one."""
    import sqlite3

    try:
        # With an empty name SQLite keeps a private database that spills to disk, so memory stays bounded.
        connection = sqlite3.connect(path or "", timeout=_LOCK_SECONDS)
    except sqlite3.Error as error:
        raise _unusable(path, error) from error
    with closing(connection):
        try:
            _claim(connection)
        except sqlite3.Error as error:
            raise _unusable(path, error) from error
        token = _active.set(connection)
        try:
            yield
        finally:
            _active.reset(token)


def _unusable(path: object, cause: object) -> InputError:
    return InputError(f"cannot use {path} as a vector cache ({cause}); name another file")


def _claim(connection: sqlite3.Connection) -> None:
    """Mark an empty database as a cache, and refuse anyone else's."""
    import sqlite3

    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            connection.execute("CREATE TABLE vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)")
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {CACHE_VERSION}")
        marks = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if marks != (_APPLICATION_ID, CACHE_VERSION):
        raise sqlite3.DatabaseError("another program or a newer graphsum wrote it")


def cached(texts: Sequence[str], identity: str, encode: Callable[[Sequence[str]], Floats], step: int = 8000) -> Floats:
    """`encode(texts)`, skipping what the active cache holds for the encoder that `identity` describes.

    The vectors of each `step` characters are committed together, and an interruption loses no more.
    """
    connection = _active.get()
    if connection is None or not texts:
        return encode(texts)
    import sqlite3

    keys = [blake2b(f"{identity}\0{text}".encode(errors="surrogatepass"), digest_size=16).digest() for text in texts]
    try:
        stored = [connection.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone() for key in keys]
        missing = [number for number, row in enumerate(stored) if row is None]
        # Texts of like length share a step, and so a batch, with little padding.
        missing.sort(key=lambda number: len(texts[number]))
        for numbers in tracked(list(chunked(missing, step, lambda number: len(texts[number]))), "Encoding"):
            for number, vector in zip(numbers, encode([texts[number] for number in numbers]), strict=True):
                stored[number] = (vector.astype("<f4").tobytes(),)
            with connection:
                rows = [(keys[number], stored[number][0]) for number in numbers]
                connection.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
    except sqlite3.Error as error:
        raise InputError(f"the vector cache failed ({error}); free some disk space or delete the cache") from error
    return np.frombuffer(bytearray().join(row[0] for row in stored), dtype="<f4").reshape(len(texts), -1)
