"""The slides of a presentation, as they are shown. A slide's number is its passages' page."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

import pptx
from pptx.exc import PythonPptxError
from pptx.oxml.ns import qn

from graphsum.text import Kind, Passage
from graphsum.text.passage import SLIGHT

from .archives import FALLBACK, parse_xml
from .content import Content, as_table, numbered, one_line, row_passages, superscript
from .fonts import CODE_FONT
from .limits import check_limit

_SHAPE, _PARAGRAPH, _ROW, _CELL = map(qn, ("p:sp", "a:p", "a:tr", "a:tc"))
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"
_TITLES, _RUNNING = ("title", "ctrTitle"), ("dt", "ftr", "hdr", "sldNum")


def read_pptx(data: bytes, name: str) -> Content:
    try:
        slides = pptx.Presentation(BytesIO(data)).slides
    except PythonPptxError as error:
        raise ValueError from error
    check_limit(name, len(slides), "pages")
    passages, pictures = [], []
    for number, slide in enumerate(slides, start=1):
        if slide.element.get("show") not in ("0", "false"):
            found = sorted(_passages(slide.element, slide.part), key=lambda each: each.kind != Kind.HEADING)
            passages += [replace(each, pages=((0, number),)) for each in found]
            pictures += [number] * (not found and slide.element.find(f".//{qn('p:pic')}") is not None)
    warning = f"pictures with no text could not be read: {numbered('slide', pictures)} of {len(slides):,}"
    return Content(passages, [warning] * bool(pictures), is_slides=True)


def _passages(parent: Any, part: Any) -> Iterator[Passage]:
    for child in parent:
        names = child.find(f"*/{qn('p:cNvPr')}")
        if child.tag == FALLBACK or (names is not None and names.get("hidden") in ("1", "true")):
            continue
        if child.tag == _PARAGRAPH:
            if text := one_line("".join(map(_run_text, child))):
                fonts = [font.get("typeface", "") for font in child.iterfind(f"{qn('a:r')}/*/{qn('a:latin')}")]
                is_code = len(fonts) == len(child.findall(qn("a:r"))) > 0 and all(map(CODE_FONT.search, fonts))
                yield Passage(text, Kind.CODE, SLIGHT) if is_code else Passage(text)
        elif child.tag == _ROW:
            yield from row_passages([list(_passages(cell, part)) for cell in child.iterchildren(_CELL)])
        elif child.tag == qn("a:tbl"):
            yield from as_table(_passages(child, part))
        elif child.tag == _DIAGRAM:
            diagram = part.related_part(child.get(qn("r:dm"))).blob
            yield from _passages(parse_xml(diagram), part)
        elif child.tag == _SHAPE and (placeholder := child.find(f"*/*/{qn('p:ph')}")) is not None:
            found, role = list(_passages(child, part)), placeholder.get("type")
            if role in _TITLES and found:
                yield Passage(" ".join(each.text for each in found), Kind.HEADING, SLIGHT, level=1)  # it may be a claim
            elif role not in _RUNNING:
                yield from (replace(each, kind=each.kind or Kind.ITEM) for each in found)
        else:
            yield from _passages(child, part)


def _run_text(run: Any) -> str:
    if run.tag == qn("a:br"):
        return " "
    text, properties = "".join(run.itertext("{*}t", with_tail=False)), run.find(qn("a:rPr"))
    if properties is None:
        return text
    if properties.get("strike", "noStrike") != "noStrike":
        return ""
    return superscript(text) if properties.get("baseline", "0")[0] not in "-0" else text
