"""Markdown, read as the HTML that it stands for."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from graphsum.text import Passage

from .html import html_passages, parse
from .prose import OMITTED

_FORMATTING_TAG = re.compile(
    r"<!--|</?(?:[abipsu]|abbr|br|code|del|div|em|font|img|ins|kbd|mark|small|span|strong|su[bp]|tt|var)[\s/>]",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(?=[\w\"#-]+ ?[:=]).*?\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)
# Common extensions that CommonMark would leave in the text.
_EXTENSIONS = re.compile(
    r"""
      ^\$\$[^$]{1,2000}\$\$              # display mathematics
    | ^\[\^[\w-]{1,40}\]:.*              # a footnote
    | \[\^[\w-]{1,40}\]                  # its mark
    | \[![A-Z]{3,9}\]                    # the label of an alert
    | (?<=[-*+]\ )\[[\ xX]\]\ +          # the box of a task
    | ^(?::::|!!!).*                     # the fence of a container
    | \{\#[\w-]{1,80}\}$                 # a heading's anchor
    """,
    re.VERBOSE | re.MULTILINE,
)


def _inline_tag(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """Any other tag inside a sentence is meant as text, such as <script> or <name>."""
    tag = tokens[index].content
    return tag if _FORMATTING_TAG.match(tag) else escape(tag)


def markdown_passages(text: str, name: str) -> list[Passage]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.add_render_rule("html_inline", _inline_tag)
    root = parse(parser.render(_EXTENSIONS.sub("", text)), name)
    # Markdown never lays out a page with these.
    for element in list(root.iter("pre", "thead", "tbody")):
        element.tag = "figure"
    return html_passages(root) or ([OMITTED] if text.strip() else [])
