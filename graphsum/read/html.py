"""The headings and paragraphs of HTML markup. Nothing that it refers to is fetched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from lxml import etree, html

from graphsum.errors import InputError
from graphsum.text import Kind, Passage, word_set
from graphsum.text.layout import ends_sentence, plain_passages

from .prose import OMITTED, is_data_table, language_of, one_line, superscript

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | word_set("""
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure
    footer form header hr li main nav ol p pre section summary table td th tr ul
""")
_NOT_PROSE = word_set("""
    address annotation aside audio button canvas caption del dialog figcaption figure footer iframe label menu
    nav noscript object pre rp rt s script select strike style summary svg template textarea th title video
""")
_NOT_PROSE_ROLES = word_set("""
    banner complementary contentinfo dialog doc-bibliography doc-endnotes doc-index doc-noteref doc-toc menu
    navigation search
""")
_NOT_PROSE_NAMES = word_set("""
    bibliography breadcrumb breadcrumbs caption comments cookie-banner footer footnote footnotes headerlink
    menu mw-editsection nav navbar navfooter navheader navigation references sidebar sr-only toc
""")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\s*(?:\[[\w ,–-]{1,20}\]|[#¶§↩\d]{1,3})\s*")
_BREAK = "\u2028"


@dataclass
class _Run:
    """The text between two block boundaries."""

    parts: list[str] = field(default_factory=list)
    borrowed: int = 0
    """How many of its characters are links or code."""

    def add(self, text: str | None, borrowed: bool) -> None:
        if text:
            self.parts.append(text)
            self.borrowed += len(text.strip()) * borrowed

    def close(self, level: int) -> Iterator[Passage]:
        text, borrowed = "".join(self.parts), self.borrowed
        self.parts, self.borrowed = [], 0
        if not (line := one_line(text)):
            return
        if level:
            yield Passage(line.rstrip("#¶ "), Kind.HEADING, level=level)
        elif borrowed > (0.9 if ends_sentence(line) else 0.6) * len(line):
            yield OMITTED
        else:
            yield from map(Passage, filter(None, map(one_line, _pieces(text))))


def _pieces(text: str) -> Iterator[str]:
    """Old pages part paragraphs with <br> alone: two of them, or one that does not fall inside a sentence."""
    lines = [line.strip() for line in text.split(_BREAK)]
    first = 0
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if not (line and following) or ends_sentence(line) or (len(line) < 40 and not following[0].islower()):
            yield "\n".join(lines[first : number + 1])
            first = number + 1


def parse(markup: str, name: str) -> html.HtmlElement:
    # The text is decoded already, so a charset that it declares must not count.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    root = etree.fromstring(markup.encode("utf-8", "replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(f"{name} is damaged or nested too deeply to read; save it again from a browser")
    return html.Element("html") if root is None else root


def html_passages(root: html.HtmlElement) -> list[Passage]:
    """Every heading and paragraph under `root` that its markup does not mark as something else."""
    blocks: list[Passage] = []
    run = _Run()
    level = borrowed = 0
    length = len(root.text_content())
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, step = element.tag, 1 if event == "start" else -1
        if tag in _BLOCKS:
            blocks += run.close(level)
        if tag in _HEADINGS:
            level = int(tag[1]) if event == "start" else 0
        borrowed += step * (tag == "code" or (tag == "a" and "href" in element.attrib))
        if event == "end":
            run.add(element.tail, borrowed > 0)
        elif tag == "pre" and len(text := element.text_content()) > 0.8 * length:
            walk.skip_subtree()
            blocks += _preformatted(text)
        elif _is_omitted(element, length):
            walk.skip_subtree()
            blocks.append(OMITTED)
        elif tag == "sup":
            walk.skip_subtree()
            run.add(superscript(element.text_content()), borrowed > 0)
        else:
            run.add(_BREAK if tag == "br" else element.text, borrowed > 0)
    blocks += run.close(level)
    return blocks if root.text_content().strip() else []


def _preformatted(text: str) -> Iterator[Passage]:
    """A page that is nearly all one <pre> is a plain text, such as a standard or a mail."""
    for passage in plain_passages(text, language_of([text])):
        line = one_line(passage.text)
        is_prose = passage.kind == Kind.HEADING or (passage.kind == Kind.PROSE and ends_sentence(line))
        yield replace(passage, text=line) if is_prose else OMITTED


def _is_omitted(element: html.HtmlElement, page_length: int) -> bool:
    tag = element.tag
    if tag in _NOT_PROSE:
        return True
    if tag == "table" and _holds_data(element):
        return True
    if tag == "sup" and element.find("a") is not None and _NOTE_MARK.fullmatch(element.text_content()):
        return True
    if tag == "a" and element.find("sup") is not None and _NOTE_MARK.fullmatch(element.text_content()):
        return True
    if not element.attrib:
        return False
    names = element.get("class", "").lower().split()
    if tag == "div":  # on sections and headings, an id is the title's slug
        names.append(element.get("id", "").lower())
    marked = (
        "hidden" in element.attrib
        or element.get("aria-hidden") == "true"
        or element.get("role") in _NOT_PROSE_ROLES
        or not _NOT_PROSE_NAMES.isdisjoint(names)
        or _HIDDEN.search(element.get("style", ""))
    )
    # A wrapper of the whole article may be named for its sidebar, or be hidden until a script runs.
    return bool(marked) and not (
        tag in ("html", "body")
        or element.find(".//main") is not None
        or (len(element.text_content()) > 0.6 * page_length and element.find(".//h1") is not None)
    )


def _holds_data(table: html.HtmlElement) -> bool:
    if next(table.iterdescendants("table", "h1", "h2", "h3"), None) is not None:
        return False
    return is_data_table([[cell.text_content() for cell in row] for row in table.iter("tr")])
