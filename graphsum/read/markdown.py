"""Markdown, read as the HTML that it stands for."""

import re

from markdown_it import MarkdownIt

from graphsum.text import Block

from .html import html_blocks, parse
from .prose import OMITTED

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(?=[\w\"#-]+ ?[:=]).*?\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)
# Common extensions that CommonMark would leave in the text.
_EXTENSIONS = re.compile(
    r"""
      ^\$\$[^$]{1,2000}\$\$              # display mathematics
    | ^\[\^[\w-]{1,40}\]:.*              # a footnote
    | \[\^[\w-]{1,40}\]                  # its mark
    | \[![A-Z]{3,9}\]                    # the label of an alert
    | ^(?::::|!!!).*                     # the fence of a container
    | \{\#[\w-]{1,80}\}$                 # a heading's anchor
    """,
    re.VERBOSE | re.MULTILINE,
)


def markdown_blocks(text: str, name: str) -> list[Block]:
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    markup = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(_EXTENSIONS.sub("", text))
    root = parse(markup, name)
    # Markdown never lays out a page with these.
    for element in list(root.iter("pre", "thead", "tbody")):
        element.tag = "figure"
    return html_blocks(root) or ([OMITTED] if text.strip() else [])
