"""The article of a web page, without the site around it."""

import re
import warnings

from graphsum.text import Block

from .html import html_blocks, parse
from .prose import OMITTED

# Past this length a page is a manual or a book, where boilerplate is negligible and extraction is slow.
_LONGEST_ARTICLE = 100_000
_CLAUSE_END = re.compile(r"[\n.,;:!?。，；：！？]")
_NOT_LETTERS = re.compile(r"[\W_]+")


def page_blocks(markup: str, name: str) -> list[Block]:
    """The blocks that trafilatura counts as the main text, with their headings.

    Its own output loses the headings of many manuals and mixes code in, so it only chooses among our blocks.
    """
    root = parse(markup, name)
    blocks = html_blocks(root)
    if not 0 < _prose_length(blocks) < _LONGEST_ARTICLE:
        return blocks
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its download code, which is never called, warns about proxies
        from trafilatura import extract

    article = set(_clauses(extract(root, include_comments=False, favor_recall=True, fast=True) or ""))
    chosen = []
    awaited = 0  # how many more headings may stand above the chosen prose
    for block in reversed(blocks):
        if block.heading:
            chosen.append(block if awaited > 0 else OMITTED)
            awaited -= 1
        elif _is_among(block.text, article):
            chosen.append(block)
            awaited = 3
    return chosen[::-1] if _prose_length(chosen) > 0.2 * _prose_length(blocks) else blocks


def _prose_length(blocks: list[Block]) -> int:
    return sum(len(block.text) for block in blocks if not block.heading)


def _clauses(text: str) -> list[str]:
    return [_NOT_LETTERS.sub("", clause) for clause in _CLAUSE_END.split(text)]


def _is_among(text: str, article: set[str]) -> bool:
    clauses = _clauses(text)
    return 3 * sum(len(clause) for clause in clauses if clause in article) > sum(map(len, clauses))
