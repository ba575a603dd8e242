"""The formats that are zip files: which one it is, and how it may be too large or damaged."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from lxml import etree

from graphsum.errors import GraphsumError, InputError

from .limits import check_limit

FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
"""In an Office file, the copy of a drawing for older programs."""
_FORMATS = {"word/": ".docx", "ppt/": ".pptx", "META-INF/container.xml": ".epub"}


def zipped_format(data: bytes, name: str) -> str:
    """The usual suffix of what the archive holds."""
    if data.startswith(b"\xd0\xcf"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name} is encrypted; save a copy without the password")
        raise InputError(f"{name} is in an old binary Office format; save it as DOCX, PPTX or EML")
    with failing_as_damaged(name), ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
    # zipfile never yields more than a member declares.
    check_limit(name, sum(member.file_size for member in members), "bytes when unpacked")
    for start, suffix in _FORMATS.items():
        if any(member.filename.startswith(start) for member in members):
            return suffix
    raise InputError(f"{name} is a binary archive, not a Word document, a presentation or an e-book; unpack it")


def parse_xml(part: bytes) -> Any:
    """Without its entities, which could name other files."""
    return etree.fromstring(part, etree.XMLParser(resolve_entities=False))


@contextmanager
def failing_as_damaged(name: str) -> Iterator[None]:
    """Around all the reading, since a part is parsed when first used. lxml refuses XML over 256 levels deep."""
    try:
        yield
    except GraphsumError:
        raise
    except (
        BadZipFile,
        zlib.error,
        SyntaxError,
        EOFError,
        LookupError,
        ValueError,
        RuntimeError,
        AttributeError,
        TypeError,
        OSError,
    ) as error:
        raise InputError(f"{name} is damaged, nested too deeply, or not of an ordinary kind; save it again") from error
