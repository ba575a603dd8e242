"""From a path or its bytes to a Document: which format it is, and which reader takes it."""

import re
from io import BytesIO
from os import PathLike, fspath, fstat
from pathlib import Path, PurePath

from graphsum.errors import InputError
from graphsum.text import Document, Passage

from .encoding import decode
from .limits import MAX_BYTES, check_limit
from .prose import prose_passages

_MARKDOWN = frozenset({".md", ".markdown", ".mdown", ".mkd"})
_HTML = frozenset({".html", ".htm", ".xhtml"})
_CORPORA = frozenset({".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet"})
SUFFIXES = frozenset({".txt", ".text", ".pdf", ".docx"}) | _MARKDOWN | _HTML

_PDF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,999}%PDF-\d")
_OFFICE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HTML_START = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body|meta|title|main|article|div|h1|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)


def read_file(path: str | PathLike[str], *, language: str | None = None, encoding: str | None = None) -> Document:
    """Read plain text, Markdown, HTML, PDF or DOCX, gzipped or not."""
    name = fspath(path)
    try:
        if Path(name).is_dir():
            raise InputError(f"{name} is a folder; name a file in it, or use `graphsum batch` for all of them")
        with Path(name).open("rb") as file:
            check_limit(name, fstat(file.fileno()).st_size, "bytes")
            data = file.read(MAX_BYTES + 1)  # a pipe reports no size
    except OSError as error:
        remedy = "its permissions" if isinstance(error, PermissionError) else "the path"
        raise InputError(f"cannot read {name}: {error.strerror}; check {remedy}") from error
    return read_bytes(data, name, language=language, encoding=encoding)


def read_bytes(data: bytes, name: str, *, language: str | None = None, encoding: str | None = None) -> Document:
    """Read a file's bytes. Their content tells the format; the suffix of `name` decides where it cannot."""
    check_limit(name, len(data), "bytes")
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, name)
    content = _content(data, name, encoding) if data else ""
    if isinstance(content, str):
        return Document.from_text(content, language, name)
    return Document.from_passages(prose_passages(content, name, language), language, name)


def _content(data: bytes, name: str, encoding: str | None) -> str | list[Passage]:
    """Plain text as it was saved, so that offsets fit the file, or the passages of another format.

    Each reader's library loads on first use.
    """
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    if data.startswith(_OFFICE_STARTS) or (suffix == ".docx" and not _PDF_START.match(data)):
        from .docx import docx_passages

        return docx_passages(data, name)
    if _PDF_START.match(data) or suffix == ".pdf":
        from .pdf import pdf_passages

        return pdf_passages(data, name)
    if suffix in _CORPORA:
        raise InputError(f"{name} is a file of records; use `graphsum batch`, or pipe it in to read it as one text")
    text = decode(data, name, encoding)
    check_limit(name, len(text), "characters")

    if text.startswith("{\\rtf"):
        raise InputError(f"{name} is an RTF file; save it as DOCX or plain text")
    if suffix in _MARKDOWN:
        from .markdown import markdown_passages

        return markdown_passages(text, name)
    if suffix in _HTML or _HTML_START.match(text, 0, 5000):
        from .web import page_passages

        return page_passages(text, name)
    return text


def _gunzip(data: bytes, name: str) -> bytes:
    import gzip
    import zlib

    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file; download or compress it again") from error
    check_limit(name, len(unpacked), "bytes when unpacked")
    return unpacked
