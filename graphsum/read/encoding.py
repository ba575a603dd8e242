"""Bytes to text."""

import re

from graphsum.errors import InputError

_SAMPLE_BYTES = 200_000
# chardet's wrong guesses come with a confidence under this.
_LEAST_CONFIDENCE = 0.1
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ue000-\uefff]")


def detect_encoding(data: bytes, name: str) -> str:
    """The codec of a file that begins with `data`. ASCII counts as UTF-8, since more may follow."""
    import chardet

    guess = chardet.detect(
        data, max_bytes=len(data) or 1, compat_names=False, prefer_superset=True, no_match_encoding=None
    )
    if (found := guess["encoding"]) is None:
        raise _binary(name)
    _check_text(data[:_SAMPLE_BYTES].decode(found, "ignore"), name)
    if guess["confidence"] < _LEAST_CONFIDENCE:
        raise InputError(
            f"{name} is not valid UTF-8, and its encoding is uncertain (perhaps {found}); "
            "name it with --encoding, or save the file again as UTF-8"
        )
    return "utf-8" if data.isascii() and b"\0" not in data and b"\x1b" not in data else found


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
