"""From a path or its bytes to a Document."""

from os import PathLike, fspath
from pathlib import Path

from graphsum.errors import InputError
from graphsum.text import Document

from .encoding import decode
from .limits import MAX_BYTES, check_size

SUFFIXES = frozenset({".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".pdf", ".docx", ".gz"})


def read_file(
    path: str | PathLike[str], *, language: str | None = None, encoding: str | None = None
) -> Document:
    name = fspath(path)
    try:
        with Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}; check the path") from error
    return read_bytes(data, name, language=language, encoding=encoding)


def read_bytes(
    data: bytes, name: str, *, language: str | None = None, encoding: str | None = None
) -> Document:
    check_size(len(data), MAX_BYTES, name)
    return Document.from_text(decode(data, name, encoding), language, name)
