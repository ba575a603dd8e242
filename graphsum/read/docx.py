"""The passages of a Word document. The walk enters every element but those that the schema says are not shown."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn

from graphsum.text import Kind, Passage
from graphsum.text.layout import looks_like_heading
from graphsum.text.passage import SLIGHT

from .archives import FALLBACK, parse_xml
from .content import Content, as_table, one_line, row_passages, superscript
from .docx_styles import ON, Styles, value_of
from .fonts import CODE_FONT, symbol

_PARAGRAPH, _ROW, _CELL, _RUN, _BOX, _SYMBOL, _CONTROL = map(
    qn, ("w:p", "w:tr", "w:tc", "w:r", "w:txbxContent", "w:sym", "w:sdt")
)
_TEXTS = (qn("w:t"), qn("m:t"))
_MARKS = {qn("w:tab"): " ", qn("w:ptab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Deleted text, a phonetic guide, and properties.
_UNSEEN = frozenset(map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr", "w:rPr", "w:sdtPr"))) | {FALLBACK}
# Without these, a half would be 12.
_MATHEMATICS = {qn("m:den"): "/", qn("m:sup"): "^", qn("m:sub"): "_", qn("m:rad"): "√"}


def read_docx(data: bytes) -> Content:
    try:
        document = docx.Document(BytesIO(data))
    except OpcError as error:
        raise ValueError from error
    styles = Styles(document.styles.element)
    passages = list(_passages(document.element.body, styles))
    if sum(len(each.text) for each in passages if each.kind == Kind.CODE) > 0.75 * sum(
        len(each.text) for each in passages
    ):
        passages = [Passage(each.text) if each.kind == Kind.CODE else each for each in passages]  # a typescript
    for relation in document.part.rels.values():
        if relation.reltype.endswith(("/footnotes", "/endnotes")):
            notes = parse_xml(relation.target_part.blob)
            passages += [Passage(note.text, Kind.ASIDE, SLIGHT) for note in _passages(notes, styles)]
    embedded = sum(1 for _ in document.element.body.iter(qn("w:altChunk")))
    return Content(
        passages, [f"{embedded} embedded documents could not be read; save it again in Word"] * bool(embedded)
    )


def _shown(parent: Any) -> Iterator[Any]:
    for child in parent:
        is_placeholder = child.tag == _CONTROL and value_of(child, "sdtPr", "showingPlcHdr") in ON
        if child.tag not in _UNSEEN and not is_placeholder:
            yield child


def _passages(parent: Any, styles: Styles) -> Iterator[Passage]:
    capital = ""
    for child in _shown(parent):
        if child.tag == _PARAGRAPH:
            boxes: list[Any] = []
            passage = _paragraph(child, styles, boxes)
            if (frame := child.find(f"{qn('w:pPr')}/{qn('w:framePr')}")) is not None and frame.get(qn("w:dropCap")) in (
                "drop",
                "margin",
            ):
                capital = passage.text
            elif passage.text:
                yield replace(passage, text=capital + passage.text) if capital else passage
                capital = ""
            yield from (each for box in boxes for each in _passages(box, styles))
        elif child.tag == _ROW and value_of(child, "trPr", "del") is None:
            yield from row_passages(list(_cells(child, styles)))
        elif child.tag == qn("w:tbl"):
            yield from as_table(_passages(child, styles))
        elif child.tag != _ROW:
            yield from _passages(child, styles)


def _cells(parent: Any, styles: Styles) -> Iterator[list[Passage]]:
    for child in _shown(parent):
        if child.tag == _CELL:
            # In a grid, bold makes no heading.
            yield [
                Passage(each.text) if each.kind == Kind.HEADING and each.doubt else each
                for each in _passages(child, styles)
            ]
        else:
            yield from _cells(child, styles)


def _pieces(parent: Any, run: Any, style: str | None, styles: Styles, boxes: list[Any]) -> Iterator[tuple[str, Any]]:
    """Each bit of a paragraph's text, with its run."""
    for child in _shown(parent):
        if (tag := child.tag) in _TEXTS:
            yield child.text or "", run
        elif tag in _MARKS:
            yield _MARKS[tag], run
        elif tag == _SYMBOL:
            yield symbol(child.get(qn("w:font"), ""), chr(int(child.get(qn("w:char"), "20"), 16))), run
        elif tag == _BOX:
            boxes.append(child)
        elif tag != _RUN or not any(styles.is_on(switch, child, style) for switch in ("vanish", "strike", "dstrike")):
            inner = list(_pieces(child, child if tag == _RUN else run, style, styles, boxes))
            yield from [(_MATHEMATICS[tag], run)] if inner and tag in _MATHEMATICS else []
            yield from inner


def _font(run: Any) -> str:
    fonts = run.find(f"{qn('w:rPr')}/{qn('w:rFonts')}")
    return "" if fonts is None else str(fonts.get(qn("w:ascii"), ""))


def _paragraph(paragraph: Any, styles: Styles, boxes: list[Any]) -> Passage:
    style = value_of(paragraph, "pPr", "pStyle")
    pieces = list(_pieces(paragraph, paragraph, style, styles, boxes))
    text = one_line(
        "".join(
            superscript(piece)
            if value_of(run, "rPr", "vertAlign") == "superscript"
            else symbol(_font(run), piece, is_typed=True)
            for piece, run in pieces
        )
    )
    runs = [run for piece, run in pieces if piece.strip()]
    if kind := styles.kind(style):
        return Passage(text, kind, SLIGHT)
    if level := styles.level(paragraph, style):
        return Passage(text, Kind.HEADING, level=level)
    if runs and all(CODE_FONT.search(_font(run)) for run in runs):
        return Passage(text, Kind.CODE, SLIGHT)
    # Many authors make a heading by hand, in bold.
    if runs and looks_like_heading(text) and all(styles.is_on("b", run, style) for run in runs):
        return Passage(text, Kind.HEADING, SLIGHT)
    return Passage(text, Kind.ITEM if styles.is_numbered(paragraph, style) else Kind.PROSE)
