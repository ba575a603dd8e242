"""A document's text, made safe for a terminal, a line of JSON, XML and a page."""

import json
import re
from typing import Any

# What commands a terminal or reorders a line, what XML forbids, and what UTF-8 cannot hold.
_ACTIVE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_COLOURS = re.compile(r"\x1b\[[\d;]{0,30}m")


def printable(text: str) -> str:
    """`text` with a space or U+FFFD for each such character. Tabs and line feeds stay."""
    return re.sub(f"[{_ACTIVE}]", lambda found: " " if found[0].isspace() else "\ufffd", _COLOURS.sub("", text))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def to_json(data: object, also_escaped: str = "", **options: Any) -> str:
    """JSON that loses nothing, with readable Chinese, and no character that some readers take for a line's end."""
    text = json.dumps(data, ensure_ascii=False, **options)
    return re.sub(f"[{_ACTIVE}\u2028\u2029{also_escaped}]", lambda found: f"\\u{ord(found[0]):04x}", text)
