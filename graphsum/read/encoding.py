"""Bytes to text."""

import re
import string

from graphsum.errors import InputError

# Offered every code page, chardet reads English with one accent or dash as MacRoman or a DOS page.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "euc_jp", "cp949"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r"),
)
_SAMPLE_BYTES = 200_000
_PLAIN_BYTES = string.printable.encode()
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ue000-\uefff]")


def detect_encoding(sample: bytes, name: str) -> str:
    """The codec of a file that begins with `sample`. ASCII counts as UTF-8, since more may follow."""
    # A long ASCII head says nothing, and would crowd the telling bytes out of what chardet examines.
    head = len(sample) - len(sample.lstrip(_PLAIN_BYTES))
    window = sample[max(0, head - 200) :][:_SAMPLE_BYTES]
    found = "utf-8" if head == len(sample) or _is_mostly_utf8(window) else _guess(window)
    if found is None:
        raise _binary(name)
    _check_text(sample[:_SAMPLE_BYTES].decode(found, "ignore"), name)
    return "utf-8" if found == "ascii" else found


def _is_mostly_utf8(data: bytes) -> bool:
    """One stray byte must be reported. For chardet it turns a whole file into another code page's gibberish."""
    text = data.decode(errors="ignore")
    return len(text) - len(text.encode("ascii", "ignore")) > 3 * (len(data) - len(text.encode()))


def _guess(data: bytes) -> str | None:
    import chardet

    return chardet.detect(data, include_encodings=_CANDIDATES, compat_names=False, no_match_encoding=None)["encoding"]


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
        f"{name} is a binary file; give plain text, Markdown, HTML, PDF or DOCX "
        "(if it is text, name its encoding with --encoding)"
    )
