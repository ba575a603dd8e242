"""The page at `/`, which needs no other file."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template

from graphsum.api import summarize
from graphsum.report import html_page
from graphsum.runtime.inert import to_json

_LANGUAGES = ("en", "zh")


def front_page(methods: Sequence[str], needs_token: bool, most_bytes: int) -> tuple[str, str]:
    """The page, and its content security policy."""
    labels = {language: json.loads(_asset(f"labels.{language}.json")) for language in _LANGUAGES}
    data = {"labels": labels, "methods": methods, "needsToken": needs_token, "mostBytes": most_bytes}
    html = Template(_asset("page.html")).substitute(
        style=_asset("page.css"), script=_asset("page.js"), data=to_json(data, "<")
    )
    # The explanation is shown in a frame, which inherits this policy on top of its own.
    pages = html + html_page(summarize(""))
    styles, scripts = _digests("<style>(.*?)</style>", pages), _digests('<script type="module">(.*?)</script>', pages)
    return html, (
        f"default-src 'none'; style-src {styles}; script-src {scripts}; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _digests(pattern: str, html: str) -> str:
    found = re.findall(pattern, html, re.DOTALL)
    return " ".join(f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'" for inline in found)
