"""From a path or its bytes to a Document: which format it is, and which reader takes it."""

import re
from dataclasses import replace
from io import BytesIO
from os import PathLike, fspath, fstat
from pathlib import Path, PurePath
from typing import IO, Any

import numpy as np

from graphsum.errors import InputError
from graphsum.text import Document, Kind
from graphsum.text.languages import pack_of
from graphsum.text.passage import FAIR

from .content import Content, numbered
from .doubts import reconsidered
from .encoding import decode
from .limits import MAX_BYTES, check_limit

_MARKDOWN = frozenset({".md", ".markdown", ".mdown", ".mkd"})
_HTML = frozenset({".html", ".htm", ".xhtml"})
_ZIPPED, _SUBTITLES, _MAIL = (
    frozenset({".docx", ".pptx", ".epub"}),
    frozenset({".srt", ".vtt"}),
    frozenset({".eml", ".mbox"}),
)
_CORPORA = frozenset({".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet"})
SUFFIXES = frozenset({".txt", ".text", ".pdf"}) | _MARKDOWN | _HTML | _ZIPPED | _SUBTITLES | _MAIL

_PDF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,999}%PDF-\d")
_OFFICE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAIL_START = re.compile(
    rb"(?:From \S+ [^\n]*\n)?(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*+){0,200}?(?i:mime-version|message-id):"
)
_SUBTITLES_START = re.compile(r"WEBVTT\b|\s*\d+\s+\d\d:\d\d:\d\d,\d+ -->")
_HTML_START = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body|meta|title|main|article|div|h1|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_FEWEST_UNUSED_CHARACTERS = 500


def read_file(path: str | PathLike[str], *, language: str | None = None, encoding: str | None = None) -> Document:
    """Read a file of any of the formats of docs/files.md, gzipped or not."""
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


def read_stream(
    file: IO[Any], name: str | None = None, *, language: str | None = None, encoding: str | None = None
) -> Document:
    """Read an open file from where it stands. One in text mode is decoded already."""
    name = name or (own if isinstance(own := getattr(file, "name", None), str) else "-")
    try:
        data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot read {'standard input' if name == '-' else name}: {error}; open it for reading bytes"
        ) from error
    if isinstance(data, str):
        data, encoding = data.encode(errors="replace"), "utf-8"
    return read_bytes(data, name, language=language, encoding=encoding)


def read_bytes(
    data: bytes, name: str, *, language: str | None = None, encoding: str | None = None, suffix: str | None = None
) -> Document:
    """Read a file's bytes. Their content tells the format; `suffix`, or that of `name`, decides where it cannot."""
    check_limit(name, len(data), "bytes")
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, name)
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix if suffix is None else suffix.lower()
    content = _content(data, name, suffix, language, encoding) if data else ""
    if isinstance(content, str):
        document = Document.from_text(content, language, name)
        return replace(document, warnings=_unused(document))
    if content.warnings and not content.passages:
        raise InputError(f"{name} has no text that can be read: {content.warnings[0]}")
    main = [each.text for each in content.passages if each.kind <= Kind.SPEECH] or [
        each.text for each in content.passages
    ]
    pack = pack_of(" ".join(main), language)
    document = Document.from_passages(reconsidered(content.passages, pack), pack.code, name)
    warnings = (*content.warnings, *_unused(document))
    return replace(document, warnings=warnings, page_labels=content.page_labels, is_slides=content.is_slides)


def _unused(document: Document) -> tuple[str, ...]:
    """A warning, if most of the text is of kinds that a summary does not draw on."""
    lengths = document.ends - document.starts
    is_ranked = document.prose_weights() >= FAIR
    is_unused = ~is_ranked & np.isin(document.kinds, (Kind.ROW, Kind.CODE, Kind.REFERENCE))
    unused, used = int(lengths[is_unused].sum()), int(lengths[is_ranked].sum())
    if unused < max(2 * used, _FEWEST_UNUSED_CHARACTERS):
        return ()
    pages = sorted({page for start in document.starts[is_unused].tolist() if (page := document.page_at(start))})
    where = f"on {numbered('page', pages)}" if pages else "`graphsum text` shows where"
    return (f"{unused / (unused + used):.0%} of the text is tables, code or lists of references, not prose ({where})",)


def _content(data: bytes, name: str, suffix: str, language: str | None, encoding: str | None) -> str | Content:
    """Plain text as it was saved, so that offsets fit the file, or the passages of another format.

    Each reader's library loads on first use.
    """
    if data.startswith(_OFFICE_STARTS) or (suffix in _ZIPPED and not _PDF_START.match(data)):
        return _zipped_content(data, name)
    if _PDF_START.match(data) or suffix == ".pdf":
        from .pdf import read_pdf

        return read_pdf(data, name, language)
    if suffix in _CORPORA:
        raise InputError(f"{name} is a file of records; use `graphsum batch`, or pipe it in to read it as one text")
    if suffix in _MAIL or _MAIL_START.match(data, 0, 50_000):
        from .mail import read_mail

        return read_mail(data, name, encoding)
    text = decode(data, name, encoding)
    check_limit(name, len(text), "characters")
    if text.startswith("{\\rtf"):
        raise InputError(f"{name} is an RTF file; save it as DOCX or plain text")
    if suffix in _MARKDOWN:
        from .markdown import read_markdown

        return read_markdown(text, name)
    if suffix in _SUBTITLES or _SUBTITLES_START.match(text):
        from .subtitles import read_subtitles

        return read_subtitles(text, name)
    if suffix in _HTML or _HTML_START.match(text, 0, 5000):
        from .web import read_page

        return read_page(text, name)
    return text


def _zipped_content(data: bytes, name: str) -> Content:
    from .archives import failing_as_damaged, zipped_format

    suffix = zipped_format(data, name)
    with failing_as_damaged(name):
        if suffix == ".docx":
            from .docx import read_docx

            return read_docx(data)
        if suffix == ".pptx":
            from .pptx import read_pptx

            return read_pptx(data, name)
        from .epub import read_epub

        return read_epub(data, name)


def _gunzip(data: bytes, name: str) -> bytes:
    import gzip
    import zlib

    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file; download or compress it again") from error
    check_limit(name, len(unpacked), "bytes when unpacked")
    return unpacked
