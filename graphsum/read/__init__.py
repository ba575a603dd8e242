"""Files to documents."""

from os import PathLike
from pathlib import Path

from graphsum.text import Document


def read_bytes(
    data: bytes, name: str, *, language: str | None = None, encoding: str | None = None
) -> Document:
    return Document.from_text(data.decode(encoding or "utf-8"), language, name)


def read_file(
    path: str | PathLike[str], *, language: str | None = None, encoding: str | None = None
) -> Document:
    return read_bytes(Path(path).read_bytes(), str(path), language=language, encoding=encoding)
