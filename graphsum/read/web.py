"""The article of a web page, told from the site around it."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import replace

from graphsum.errors import InputError
from graphsum.text import Kind, Passage
from graphsum.text.layout import ends_sentence
from graphsum.text.passage import FAIR, SLIGHT

from .content import Content
from .html import html_passages, parse

# Past this length a page is a manual or a book, where boilerplate is negligible and extraction is slow.
_LONGEST_ARTICLE = 100_000
_HEADINGS_ABOVE_PROSE = 3
_CLAUSE_END = re.compile(r"[\n.,;:!?。，；：！？]")
_NOT_LETTERS = re.compile(r"[\W_]+")


def read_page(markup: str, name: str) -> Content:
    """trafilatura says what the main text is. Its own output loses text, so it only weighs our passages."""
    passages = html_passages(parse(markup, name))
    prose = _prose_length(passages)
    if not passages and "<script" in markup.lower():
        raise InputError(f"{name} holds no prose until its scripts run; save its text from a browser")
    if sum(len(each.text) for each in passages if each.kind == Kind.CODE) > 4 * prose > 0:
        # A standard or a mail in <pre>, with a line of the site's links around it.
        return Content(
            [each if each.kind > Kind.SPEECH or _is_paragraph(each.text) else _aside(each, SLIGHT) for each in passages]
        )
    if not 0 < prose < _LONGEST_ARTICLE:
        return Content(passages)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its download code, which is never called, warns about proxies
        from trafilatura import extract

    # With the markup on one line, each line end in trafilatura's text is the end of a block.
    article = set(_clauses(extract(parse(" ".join(markup.split()), name), include_comments=False) or ""))
    is_main = [each.kind <= Kind.SPEECH and _is_among(each.text, article) for each in passages]
    if sum(len(each.text) for each, main in zip(passages, is_main, strict=True) if main) < 0.2 * prose:
        is_main = [each.kind <= Kind.SPEECH and _is_paragraph(each.text) for each in passages]
    return Content(_weighed(passages, _with_sequel(passages, is_main)) if any(is_main) else passages)


def _with_sequel(passages: Sequence[Passage], is_main: list[bool]) -> list[bool]:
    """trafilatura may stop at an advertisement. Two or more paragraphs straight after it are the article's."""
    last = len(is_main) - is_main[::-1].index(True)
    sequel: list[int] = []
    for at, each in enumerate(passages[last:], last):
        if each.kind <= Kind.SPEECH and _is_paragraph(each.text):
            sequel.append(at)
        elif each.kind == Kind.HEADING or at > (sequel[-1] + 2 if sequel else last + 1):
            break
    return [main or (len(sequel) > 1 and at in sequel) for at, main in enumerate(is_main)]


def _weighed(passages: Sequence[Passage], is_main: list[bool]) -> list[Passage]:
    first, last = is_main.index(True), len(is_main) - is_main[::-1].index(True)
    weighed = []
    awaited = 0  # how many more headings may stand above the main text
    above_prose = False
    for at, passage in reversed(list(enumerate(passages))):
        is_inside, is_paragraph = first <= at < last, _is_paragraph(passage.text)
        if passage.kind == Kind.HEADING:
            passage = passage if awaited > 0 or is_inside or passage.level == 1 else _aside(passage, 0.0)
            awaited, above_prose = awaited - 1, False
        # trafilatura tends to miss an opening paragraph that is marked up unlike the rest.
        elif is_main[at] or (above_prose and is_paragraph and passage.kind <= Kind.SPEECH):
            awaited, above_prose = _HEADINGS_ABOVE_PROSE, True
        elif passage.kind <= Kind.SPEECH or passage.kind == Kind.ASIDE:
            doubt = FAIR if is_inside and is_paragraph and passage.kind != Kind.ASIDE else SLIGHT
            # Outside the article, what is no paragraph is the site's own: a menu, a button, a label.
            is_certain = (passage.kind == Kind.ASIDE and not passage.doubt) or not (is_inside or is_paragraph)
            passage, above_prose = (
                _aside(passage, 0.0 if is_certain else doubt),
                above_prose and passage.kind == Kind.ASIDE,
            )
        weighed.append(passage)
    return weighed[::-1]


def _aside(passage: Passage, doubt: float) -> Passage:
    return replace(passage, kind=Kind.ASIDE, doubt=doubt, level=0)


def _prose_length(passages: Sequence[Passage]) -> int:
    return sum(len(passage.text) for passage in passages if passage.kind <= Kind.SPEECH)


def _is_paragraph(text: str) -> bool:
    return ends_sentence(text) and len(text.encode("utf-8", "replace")) > 60


def _clauses(text: str) -> list[str]:
    return [_NOT_LETTERS.sub("", clause) for clause in _CLAUSE_END.split(unicodedata.normalize("NFKC", text))]


def _is_among(text: str, article: set[str]) -> bool:
    clauses = _clauses(text)
    return 3 * sum(len(clause) for clause in clauses if clause in article) > sum(map(len, clauses))
