"""The article of a web page, without the site around it."""

import re
import unicodedata
import warnings

from graphsum.text import Kind, Passage
from graphsum.text.layout import ends_sentence

from .html import html_passages, parse
from .prose import OMITTED

# Past this length a page is a manual or a book, where boilerplate is negligible and extraction is slow.
_LONGEST_ARTICLE = 100_000
_CLAUSE_END = re.compile(r"[\n.,;:!?。，；：！？]")
_NOT_LETTERS = re.compile(r"[\W_]+")


def page_passages(markup: str, name: str) -> list[Passage]:
    """The passages that trafilatura counts as the main text, with their headings.

    Its own output loses the headings of many manuals and mixes code in, so it only chooses among our passages.
    """
    passages = html_passages(parse(markup, name))
    if not 0 < _prose_length(passages) < _LONGEST_ARTICLE:
        return passages
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its download code, which is never called, warns about proxies
        from trafilatura import extract

    # With the markup on one line, each line end in trafilatura's text is the end of a passage.
    page = parse(" ".join(markup.split()), name)
    article = set(_clauses(extract(page, include_comments=False) or ""))
    chosen = []
    awaited = 0  # how many more headings may stand above the chosen prose
    above_prose = False
    for passage in reversed(passages):
        if passage.kind == Kind.HEADING:
            chosen.append(passage if awaited > 0 else OMITTED)
            awaited -= 1
            above_prose = False
        # trafilatura tends to miss an opening paragraph that is marked up unlike the rest.
        elif _is_among(passage.text, article) or (above_prose and _is_paragraph(passage.text)):
            chosen.append(passage)
            awaited, above_prose = 3, True
        elif passage.text:
            above_prose = False
    return chosen[::-1] if _prose_length(chosen) > 0.2 * _prose_length(passages) else passages


def _prose_length(passages: list[Passage]) -> int:
    return sum(len(passage.text) for passage in passages if passage.kind != Kind.HEADING)


def _is_paragraph(text: str) -> bool:
    return ends_sentence(text) and len(text.encode("utf-8", "replace")) > 80


def _clauses(text: str) -> list[str]:
    return [_NOT_LETTERS.sub("", clause) for clause in _CLAUSE_END.split(unicodedata.normalize("NFKC", text))]


def _is_among(text: str, article: set[str]) -> bool:
    clauses = _clauses(text)
    return 3 * sum(len(clause) for clause in clauses if clause in article) > sum(map(len, clauses))
