"""Bytes to text."""

import re
from codecs import BOM_UTF8, getincrementaldecoder
from typing import TYPE_CHECKING

from graphsum.errors import InputError

if TYPE_CHECKING:
    from email.message import Message

_SAMPLE_BYTES = 200_000
# As in browsers, these labels stand for their supersets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso-8859-1": "cp1252", "us-ascii": None}
# chardet's wrong guesses come with a confidence under this.
_LEAST_CONFIDENCE = 0.1
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ue000-\uefff]")


def detect_encoding(data: bytes, name: str) -> str:
    """The codec of a file that begins with `data`. ASCII counts as UTF-8, since more may follow."""
    found, confidence = ("utf-8-sig" if data.startswith(BOM_UTF8) else "utf-8", 1.0) if _is_utf8(data) else _guess(data)
    if found is None:
        raise _binary(name)
    _check_text(data[:_SAMPLE_BYTES].decode(found, "ignore"), name)
    if confidence < _LEAST_CONFIDENCE:
        raise InputError(
            f"{name} is not valid UTF-8, and its encoding is uncertain (perhaps {found}); "
            "name it with --encoding, or save the file again as UTF-8"
        )
    return found


def _is_utf8(data: bytes) -> bool:
    """Loading chardet takes a quarter of a command's time. UTF-16 and ISO 2022 are valid too, but hold NUL or ESC."""
    try:
        # A sample may stop inside a character, but a lone last byte is some code page's.
        getincrementaldecoder("utf-8")().decode(data, final=data[:-1].isascii())
    except UnicodeDecodeError:
        return False
    return b"\0" not in data and b"\x1b" not in data


def _guess(data: bytes) -> tuple[str | None, float]:
    import chardet

    if not data.isascii() and b"\0" not in data:
        data = b"\n".join([line for line in data.splitlines() if _is_telling(line)])
    guess = chardet.detect(data, max_bytes=len(data), compat_names=False, prefer_superset=True, no_match_encoding=None)
    return guess["encoding"], guess["confidence"]


def _is_telling(line: bytes) -> bool:
    """Lines of ASCII outweigh a few of Chinese for chardet. They say nothing, unless they declare a charset."""
    return not line.isascii() or b"charset" in line.lower() or b"encoding" in line


def stated_encoding(headers: Message) -> str | None:
    """The charset of a mail's part or of a server's answer."""
    label = headers.get_content_charset("")
    return _SUPERSETS.get(label, label) or None


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of `data`, without a byte order mark. Line ends stay as they are."""
    encoding = encoding or detect_encoding(data, name)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not valid {encoding} at byte {error.start:,}; "
            "name its encoding with --encoding, or save it again as UTF-8"
        ) from error
    except (LookupError, ValueError) as error:
        raise InputError(
            f"unknown encoding {encoding!r}; use a name such as utf-8, utf-16, gb18030, big5 or cp1252"
        ) from error
    _check_text(text[:_SAMPLE_BYTES], name)
    return text.removeprefix("\ufeff")


def _check_text(text: str, name: str) -> None:
    """Some binary data decodes without an error, above all as UTF-16."""
    if len(_NOT_TEXT.findall(text)) > 1 + len(text) / 100:
        raise _binary(name)


def _binary(name: str) -> InputError:
    return InputError(
        f"{name} is a binary file; give a document, such as plain text, HTML, PDF or DOCX "
        "(if it is text, name its encoding with --encoding)"
    )
