"""A document's text, made safe to place in XML, HTML and pictures."""

import json
import re

# What XML forbids, what UTF-8 cannot hold, and what commands a terminal or reorders a line.
_ACTIVE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"


def one_line(text: str) -> str:
    """`text` with plain spaces, and U+FFFD for each control character."""
    return re.sub(f"[{_ACTIVE}]", "\ufffd", " ".join(text.split()))


def script_json(data: object) -> str:
    """JSON that loses nothing and cannot end, or open a comment in, the `<script>` around it."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return re.sub(f"[<{_ACTIVE}]", lambda found: f"\\u{ord(found[0]):04x}", text)
