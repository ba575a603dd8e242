"""The standard streams, which may be closed, or unbuffered."""

import sys
from typing import BinaryIO, cast

from graphsum.errors import InputError


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed; name a file")
    return sys.stdin.buffer


def standard_output() -> BinaryIO:
    if sys.stdout is None:
        raise InputError("standard output is closed; name a file with -o")
    sys.stdout.flush()
    # Bytes that a buffer failed to write would fail again at exit, with a traceback.
    return cast(BinaryIO, getattr(sys.stdout.buffer, "raw", sys.stdout.buffer))


def write_whole(stream: BinaryIO, content: bytes) -> None:
    """An unbuffered write may take only some bytes and raise nothing. The next one then fails."""
    rest = memoryview(content)
    while rest:
        rest = rest[stream.write(rest) :]
    stream.flush()
