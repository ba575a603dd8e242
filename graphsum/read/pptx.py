"""The slides of a presentation, as they are shown. A slide's number is its passages' page."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from graphsum.text import Kind, Passage
from graphsum.text.passage import SLIGHT

from .archives import FALLBACK, parse_xml
from .content import Content, as_table, numbered, one_line, row_passages, superscript
from .fonts import CODE_FONT
from .limits import check_limit

_OFFICE = "http://schemas.openxmlformats.org"
_NAMESPACES = {
    "a": f"{_OFFICE}/drawingml/2006/main",
    "dgm": f"{_OFFICE}/drawingml/2006/diagram",
    "p": f"{_OFFICE}/presentationml/2006/main",
    "r": f"{_OFFICE}/officeDocument/2006/relationships",
}
_MAIN_PART = f"{_NAMESPACES['r']}/officeDocument"
_TITLES, _RUNNING = ("title", "ctrTitle"), ("dt", "ftr", "hdr", "sldNum")


def _tag(name: str) -> str:
    prefix, local = name.split(":")
    return f"{{{_NAMESPACES[prefix]}}}{local}"


_SHAPE, _PARAGRAPH, _ROW, _CELL, _DIAGRAM = map(_tag, ("p:sp", "a:p", "a:tr", "a:tc", "dgm:relIds"))


@dataclass(frozen=True)
class _Part:
    """A file in the package. With an empty name, the package itself."""

    archive: ZipFile
    name: str = ""

    def xml(self) -> Any:
        return parse_xml(self.archive.read(self.name))

    @cached_property
    def related(self) -> dict[str, _Part]:
        """By each relationship's id, and by its type."""
        folder, file = posixpath.split(self.name)
        return {
            link.get(key): _Part(self.archive, posixpath.normpath(posixpath.join("/", folder, link.get("Target")))[1:])
            for link in _Part(self.archive, posixpath.join(folder, "_rels", f"{file}.rels"))
            .xml()
            .iterfind("{*}Relationship")
            for key in ("Id", "Type")
        }


def read_pptx(data: bytes, name: str) -> Content:
    deck = _Part(ZipFile(BytesIO(data))).related[_MAIN_PART]
    slides = [deck.related[each.get(_tag("r:id"))] for each in deck.xml().iterfind("p:sldIdLst/p:sldId", _NAMESPACES)]
    check_limit(name, len(slides), "pages")
    passages, pictures = [], []
    for number, part in enumerate(slides, start=1):
        if (slide := part.xml()).get("show") not in ("0", "false"):
            found = sorted(_passages(slide, part), key=lambda each: each.kind != Kind.HEADING)
            passages += [replace(each, pages=((0, number),)) for each in found]
            pictures += [number] * (not found and slide.find(".//p:pic", _NAMESPACES) is not None)
    warning = f"pictures with no text could not be read: {numbered('slide', pictures)} of {len(slides):,}"
    return Content(passages, [warning] * bool(pictures), is_slides=True)


def _passages(parent: Any, part: _Part) -> Iterator[Passage]:
    for child in parent:
        names = child.find("*/p:cNvPr", _NAMESPACES)
        if child.tag == FALLBACK or (names is not None and names.get("hidden") in ("1", "true")):
            continue
        if child.tag == _PARAGRAPH:
            if text := one_line("".join(map(_run_text, child))):
                fonts = [font.get("typeface", "") for font in child.iterfind("a:r/*/a:latin", _NAMESPACES)]
                is_code = len(fonts) == len(child.findall(_tag("a:r"))) > 0 and all(map(CODE_FONT.search, fonts))
                yield Passage(text, Kind.CODE, SLIGHT) if is_code else Passage(text)
        elif child.tag == _ROW:
            yield from row_passages([list(_passages(cell, part)) for cell in child.iterchildren(_CELL)])
        elif child.tag == _tag("a:tbl"):
            yield from as_table(_passages(child, part))
        elif child.tag == _DIAGRAM:
            yield from _passages(part.related[child.get(_tag("r:dm"))].xml(), part)
        elif child.tag == _SHAPE and (placeholder := child.find("*/*/p:ph", _NAMESPACES)) is not None:
            found, role = list(_passages(child, part)), placeholder.get("type")
            if role in _TITLES and found:
                yield Passage(" ".join(each.text for each in found), Kind.HEADING, SLIGHT, level=1)  # it may be a claim
            elif role not in _RUNNING:
                yield from (replace(each, kind=each.kind or Kind.ITEM) for each in found)
        else:
            yield from _passages(child, part)


def _run_text(run: Any) -> str:
    if run.tag == _tag("a:br"):
        return " "
    text, properties = "".join(run.itertext("{*}t", with_tail=False)), run.find(_tag("a:rPr"))
    if properties is None:
        return text
    if properties.get("strike", "noStrike") != "noStrike":
        return ""
    return superscript(text) if properties.get("baseline", "0")[0] not in "-0" else text
