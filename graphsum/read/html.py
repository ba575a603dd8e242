"""The passages of HTML markup: all that a browser would show. Nothing that it refers to is fetched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree, html

from graphsum.errors import InputError
from graphsum.text import Kind, Passage, word_set
from graphsum.text.layout import ends_sentence, looks_like_heading
from graphsum.text.passage import SLIGHT

from .content import as_table, is_wordy_cell, one_line, row_passages, superscript, values_passage

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = _LEVELS.keys() | word_set("""
    address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer
    form header hr legend li main menu nav ol p pre section summary table td th tr ul
""")
# What is not shown, is struck out, or is filled in by the reader.
_UNSEEN = word_set("""
    annotation audio canvas datalist del head iframe noscript object rp rt s script select strike style svg
    template textarea title video
""")
_STATED = {
    "caption": Kind.CAPTION,
    "figcaption": Kind.CAPTION,
    "nav": Kind.ASIDE,
    "menu": Kind.ASIDE,
    "dialog": Kind.ASIDE,
}
_STATED_ROLES = dict.fromkeys(
    ("banner", "contentinfo", "dialog", "menu", "navigation", "search", "doc-pagebreak"), Kind.ASIDE
) | dict.fromkeys(("doc-bibliography", "doc-index", "doc-toc"), Kind.REFERENCE)
_ASIDE_TAGS = word_set("address aside footer")
_ASIDE_NAMES = word_set("""
    bibliography breadcrumb breadcrumbs comments complementary cookie-banner doc-endnotes footer footnote
    footnote-definition footnotes hatnote infobox menu nav navbar navfooter navheader navigation references sidebar toc
""")
_UNSEEN_NAMES = word_set("doc-noteref headerlink mw-editsection sr-only")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)|font\s*:\s*bold", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\s*(?:\[[\w ,–-]{1,30}\]|[#¶§↩*†\d]{1,3})\s*")
_BREAK = "\u2028"
_CELLS = ("td", "th")


class _Context(NamedTuple):
    """What the elements around a text say of it."""

    kind: Kind = Kind.PROSE
    doubt: float = 0.0
    level: int = 0
    is_borrowed: bool = False
    """Inside a link, a button or code."""
    is_bold: bool = False


@dataclass
class _Run:
    """The text between two block boundaries."""

    parts: list[str] = field(default_factory=list)
    borrowed: int = 0
    plain: int = 0

    def add(self, text: str | None, context: _Context) -> None:
        if text:
            self.parts.append(text)
            self.borrowed += len(text.strip()) * context.is_borrowed
            self.plain += not context.is_bold and not text.isspace()

    def close(self, context: _Context) -> Iterator[Passage]:
        if not self.parts:
            return
        text, borrowed, is_bold = "".join(self.parts), self.borrowed, not self.plain
        self.parts, self.borrowed, self.plain = [], 0, 0
        if not (line := one_line(text)):
            return
        if context.kind > Kind.SPEECH:
            yield Passage(line.rstrip("#¶ ") or line if context.level else line, *context[:3])
        elif borrowed > (0.9 if ends_sentence(line) else 0.6) * len(line):
            yield Passage(line, Kind.ASIDE, SLIGHT)
        elif is_bold and context.kind == Kind.PROSE and looks_like_heading(line):
            yield Passage(line, Kind.HEADING, SLIGHT)
        else:
            pieces = map(one_line, _pieces(text)) if _BREAK in text else [line]
            yield from (Passage(piece, context.kind) for piece in pieces if piece)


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
    # lxml's own HTML classes cost a Python call for each element that is visited.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=html.HtmlElement))
    # Browsers read on after these, and libxml2 does not.
    root = etree.fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", markup).encode("utf-8", "replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(f"{name} is damaged or nested too deeply to read; save it again from a browser")
    return html.Element("html") if root is None else root


def html_passages(root: html.HtmlElement, is_whole_page: bool = True) -> list[Passage]:
    passages: list[Passage] = []
    run, contexts = _Run(), [_Context()]
    # Where each cell of each open row begins among the passages.
    rows: list[list[int]] = []
    tables: list[int] = []
    shown = _Shown(root, is_whole_page)
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS:
            passages += run.close(contexts[-1])
        if event == "end":
            contexts.pop()
            if tag == "tr" and (bounds := rows.pop()) and contexts[-1].kind <= Kind.SPEECH:
                cells = [passages[start:end] for start, end in zip(bounds, [*bounds[1:], None], strict=True)]
                passages[bounds[0] :] = _row(cells)
            elif tag == "table":
                start, top = tables.pop(), element.find(".//tr")
                has_header = top is not None and top.find("td") is None
                passages[start:] = as_table(passages[start:], has_header)
            run.add(element.tail, contexts[-1])
            continue
        contexts.append(context := _inside(element, contexts[-1], shown))
        if tag == "tr":
            rows.append([])
        elif tag == "table":
            tables.append(len(passages))
        if not shown.has(element):
            walk.skip_subtree()
        elif tag == "tr" and context.kind <= Kind.SPEECH and (values := _plain_values(element)):
            walk.skip_subtree()
            passages.append(values_passage(values))
        elif tag == "pre":
            walk.skip_subtree()
            passages.append(_preformatted(shown.text(element), context))
        elif tag == "sup":
            walk.skip_subtree()
            run.add(superscript(shown.text(element)), context)
        else:
            if tag in _CELLS and rows:
                rows[-1].append(len(passages))
            run.add(_BREAK if tag == "br" else element.text, context)
    return [*passages, *run.close(contexts[-1])]


def _plain_values(row: html.HtmlElement) -> list[str] | None:
    """The cells of a row that holds only short texts, which is most of a large table."""
    values = [cell.text or "" for cell in row if not len(cell) and not cell.keys()]
    return list(map(one_line, values)) if len(values) == len(row) and not any(map(is_wordy_cell, values)) else None


def _row(cells: list[list[Passage]]) -> list[Passage]:
    """In a grid, bold and links make no heading or menu."""
    if sum(map(bool, cells)) < 2:
        return [passage for cell in cells for passage in cell]
    return list(
        row_passages(
            [
                [
                    Passage(each.text) if each.doubt and len(cell) == 1 and each.kind != Kind.ROW else each
                    for each in cell
                ]
                for cell in cells
            ]
        )
    )


def _preformatted(text: str, context: _Context) -> Passage:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if context.kind > Kind.SPEECH:
        return Passage(text, context.kind, context.doubt)
    return Passage(text, Kind.CODE)


def _names(element: html.HtmlElement) -> list[str]:
    # On sections and headings, an id is the title's slug.
    own_id = element.get("id", "") if element.tag == "div" else ""
    return f"{element.get('class', '')} {element.get('role', '')} {own_id}".lower().split()


def _names_an_aside(name: str) -> bool:
    return name in _ASIDE_NAMES or name.endswith(("caption", "caption-text"))


def _inside(element: html.HtmlElement, outer: _Context, shown: _Shown) -> _Context:
    tag, has_attributes = element.tag, bool(element.keys())
    if tag in ("code", "button") or (tag == "a" and has_attributes and element.get("href") is not None):
        return _Context(*outer[:3], True, outer.is_bold)
    if tag in ("b", "strong") or (has_attributes and _BOLD.search(element.get("style", ""))):
        outer = _Context(*outer[:4], True)
    if tag not in _BLOCKS or (outer.kind > Kind.HEADING and not outer.doubt):
        return outer
    if stated := _STATED.get(tag) or (has_attributes and _STATED_ROLES.get(element.get("role"))):
        return outer if shown.is_most(element) else _Context(stated, SLIGHT if stated == Kind.CAPTION else 0.0)
    if tag in _ASIDE_TAGS or (has_attributes and any(map(_names_an_aside, _names(element)))):
        return outer if shown.is_most(element) else _Context(Kind.ASIDE, SLIGHT)
    if tag in _LEVELS and outer.kind <= Kind.HEADING:
        return _Context(Kind.HEADING, 0.0, _LEVELS[tag])
    return outer._replace(kind=Kind.ITEM) if tag == "li" and outer.kind == Kind.PROSE else outer


class _Shown:
    def __init__(self, root: html.HtmlElement, is_whole_page: bool) -> None:
        self._is_whole_page = is_whole_page
        etree.strip_elements(root, "script", "style", with_tail=False)
        self._length = len("".join(root.text_content().split())) if is_whole_page else 0

    def is_most(self, element: html.HtmlElement) -> bool:
        """A wrapper of the whole article may be named for its sidebar, or be hidden until a script runs."""
        if not self._is_whole_page:
            return False
        if element.tag in ("html", "body") or element.find(".//main") is not None:
            return True
        text = "".join(element.text_content().split())
        if len(text) < 0.6 * self._length:
            return bool(element.get("id") == "js_content")  # WeChat's article, beside many dialogs
        return sum(len(link.text_content()) for link in element.iter("a")) < 0.3 * len(text) and len(element) > 1

    def text(self, element: html.HtmlElement) -> str:
        for inner in list(element.iterdescendants()):
            if not self.has(inner):
                inner.drop_tree()
            elif inner.tag == "br":
                inner.text = "\n"
        return str(element.text_content())

    def has(self, element: html.HtmlElement) -> bool:
        tag = element.tag
        if tag in _UNSEEN:
            return tag == "head" and len(element.findall(".//p")) > 0
        inner = ".//a" if tag == "sup" else "sup" if tag == "a" else None
        if inner and element.find(inner) is not None and _NOTE_MARK.fullmatch(element.text_content()):
            return False
        if not element.keys():
            return True
        is_hidden = (
            element.get("hidden") not in (None, "until-found")
            or _HIDDEN.search(element.get("style", ""))
            or not _UNSEEN_NAMES.isdisjoint(_names(element))
        )
        return not is_hidden or self.is_most(element)
