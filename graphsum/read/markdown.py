"""Markdown, read as the HTML that it stands for."""

import re

import pyromark
from pyromark import Options

from .content import Content
from .html import html_passages, parse

# Without its strike-through, which takes "3~5" for some, and its mathematics, which takes prices.
_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_GFM
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(?=[\w\"#-]+ ?[:=]).*?\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)
_DISPLAY_MATHEMATICS = re.compile(r"^\$\$([^$]{1,2000})\$\$ *$", re.MULTILINE)
_CONTAINER_FENCE = re.compile(r"^(?::::|!!!) ?[\w-]* ?", re.MULTILINE)
# CommonMark leaves emphasis as text where Chinese punctuation stands inside it.
_LEFT_OVER = re.compile(r"<code.*?</code>|\*\*(?P<bold>[^*\s][^*\n]*)\*\*|~~(?P<struck>[^~\s][^~\n]*)~~", re.DOTALL)
_TAG = re.compile(r"<(/?)([a-z][\w-]*)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_FORMATTING = re.compile(
    r"[abipu]|abbr|br|code|div|em|font|img|ins|kbd|mark|small|span|strong|su[bp]|tt|var", re.IGNORECASE
)


def read_markdown(text: str, name: str) -> Content:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    text = _CONTAINER_FENCE.sub("", _DISPLAY_MATHEMATICS.sub(r"```\n\1\n```", text))
    markup = pyromark.html(_with_named_tags_as_text(text.encode(errors="replace")), options=_OPTIONS)
    return Content(html_passages(parse(_LEFT_OVER.sub(_emphasis, markup), name), is_whole_page=False))


def _emphasis(found: re.Match[str]) -> str:
    return f"<b>{found['bold']}</b>" if found["bold"] else "" if found["struck"] else found[0]


def _with_named_tags_as_text(source: bytes) -> str:
    """In a sentence, a tag that formats nothing and is never closed is meant as text, such as <script> or <name>."""
    if not _TAG.search(text := source.decode()):
        return text
    pieces, start = [], 0
    for event, span in pyromark.events_with_range(text, options=_OPTIONS):
        tag = _TAG.fullmatch(event["InlineHtml"]) if isinstance(event, dict) and "InlineHtml" in event else None
        if tag and not tag[1] and not _FORMATTING.fullmatch(tag[2]):
            paragraph = source[span["end"] : span["end"] + 2000].partition(b"\n\n")[0]
            if f"</{tag[2]}>".encode().lower() not in paragraph.lower():
                pieces += [source[start : span["start"]], b"&lt;"]
                start = span["start"] + 1
    return b"".join([*pieces, source[start:]]).decode()
