"""A Word paragraph's or run's properties, through the chain of its styles."""

import re
from functools import cache
from typing import Any

from docx.oxml.ns import qn

from graphsum.text import Kind

ON = ("1", "true", "on")
"""The values of a switch that is set."""
_VALUE = qn("w:val")
_HEADING = re.compile(r"(?:heading|标题) ?(\d)?$|title$")
_KINDS = (
    (Kind.REFERENCE, re.compile(r"\b(?:toc|index \d|table of|bibliography)\b")),
    (Kind.CAPTION, re.compile(r"\bcaption\b")),
    (Kind.CODE, re.compile(r"\b(?:code|verbatim|preformatted|macro)\b|代码")),
    (Kind.ASIDE, re.compile(r"^(?:author|date)$")),
)
_BODY_LEVEL = 9


def value_of(element: Any, *path: str) -> str | None:
    """The value of the property at `path`; "1" for a switch that is simply present."""
    for tag in path:
        if (element := element.find(qn(f"w:{tag}"))) is None:
            return None
    return str(element.get(_VALUE, "1"))


class Styles:
    def __init__(self, definitions: Any) -> None:
        self._by_id = {style.get(qn("w:styleId")): style for style in definitions.iter(qn("w:style"))}
        self._inherited = cache(self._inherit)
        self.kind = cache(self._kind)

    def _chain(self, style_id: str | None) -> list[Any]:
        chain: list[Any] = []
        while (style := self._by_id.get(style_id)) is not None and style not in chain:
            chain.append(style)
            style_id = value_of(style, "basedOn")
        return chain

    def _inherit(self, style_id: str | None, *path: str) -> str | None:
        return next(filter(None, (value_of(style, *path) for style in self._chain(style_id))), None)

    def is_on(self, switch: str, run: Any, paragraph_style: str | None) -> bool:
        """A run's own switch decides. Else its two styles toggle it, so that two which set it cancel."""
        if (properties := run.find(qn("w:rPr"))) is not None and (own := value_of(properties, switch)):
            return own in ON
        run_style = None if properties is None else value_of(properties, "rStyle")
        return sum(self._inherited(each, "rPr", switch) in ON for each in (run_style, paragraph_style)) == 1

    def level(self, paragraph: Any, style_id: str | None) -> int:
        """A heading's level from 1, and else 0."""
        outline = value_of(paragraph, "pPr", "outlineLvl") or self._inherited(style_id, "pPr", "outlineLvl")
        if outline and outline.isdecimal():
            return (int(outline) + 1) * (int(outline) < _BODY_LEVEL)
        names = (_HEADING.match((value_of(style, "name") or "").lower()) for style in self._chain(style_id))
        return next((int(named[1] or 1) for named in names if named), 0)

    def is_numbered(self, paragraph: Any, style_id: str | None) -> bool:
        path = ("pPr", "numPr", "numId")
        return (value_of(paragraph, *path) or self._inherited(style_id, *path) or "0") != "0"

    def _kind(self, style_id: str | None) -> Kind | None:
        name = (self._inherited(style_id, "name") or "").lower()
        return next((kind for kind, pattern in _KINDS if pattern.search(name)), None)
