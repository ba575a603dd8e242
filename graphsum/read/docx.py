"""The headings and paragraphs of a Word document."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml.etree import LxmlError

from graphsum.errors import InputError
from graphsum.text import Kind, Passage
from graphsum.text.layout import looks_like_heading
from graphsum.text.passage import SLIGHT

from .limits import check_limit
from .prose import OMITTED, is_data_table, one_line, superscript

_HEADING_STYLE = re.compile(r"heading|title|标题")
_NOT_PROSE_STYLE = re.compile(
    r"\b(?:toc|index \d|table of|caption|bibliography|code|verbatim|preformatted|macro"
    r"|header|footer|footnote)\b"
    r"|^(?:author|date)$|代码"
)
_CODE_FONT = re.compile(r"courier|consolas|menlo|monaco|\bmono\b", re.IGNORECASE)
_TEXT_BY_TAG = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_PARAGRAPH, _TABLE, _RUN, _TEXT, _VALUE = map(qn, ("w:p", "w:tbl", "w:r", "w:t", "w:val"))
_RUN_WRAPPERS = frozenset(
    qn(f"w:{tag}") for tag in ("hyperlink", "ins", "moveTo", "smartTag", "sdt", "sdtContent", "fldSimple")
)
_BLOCK_WRAPPERS = frozenset(qn(f"w:{tag}") for tag in ("sdt", "sdtContent", "customXml", "tr", "tc"))


@dataclass(frozen=True)
class _Styles:
    """The ids of the styles that mark headings, with their levels, and of those that mark other things than prose."""

    headings: dict[str, int]
    omitted: set[str]


def docx_passages(data: bytes, name: str) -> list[Passage]:
    document = _open(data, name)
    paragraphs = list(_paragraphs(document.element.body))
    styles = _styles(document.styles.element)
    passages = [OMITTED if paragraph is None else _passage(paragraph, styles) for paragraph in paragraphs]
    in_code_font = [paragraph is not None and _is_in_code_font(paragraph) for paragraph in paragraphs]
    code_length = sum(len(passage.text) for passage, code in zip(passages, in_code_font, strict=True) if code)
    if code_length < 0.75 * sum(len(passage.text) for passage in passages):  # else it is a typescript
        passages = [OMITTED if code else passage for passage, code in zip(passages, in_code_font, strict=True)]
    return passages


def _open(data: bytes, name: str) -> Any:
    if data.startswith(b"\xd0\xcf"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name} is encrypted; save a copy without the password")
        raise InputError(f"{name} is in an old binary Office format; save it as DOCX")
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
        # zipfile never yields more than a member declares.
        check_limit(name, sum(member.file_size for member in members), "bytes when unpacked")
        if not any(member.filename.startswith("word/") for member in members):
            raise InputError(f"{name} is a binary archive, not a Word document; unpack it, or save it as DOCX")
        document = docx.Document(BytesIO(data))
        if getattr(document.element, "body", None) is None:
            raise ValueError("no body")
    except InputError:
        raise
    except (
        BadZipFile,
        zlib.error,
        LxmlError,
        OpcError,
        EOFError,
        LookupError,
        ValueError,
        RuntimeError,
    ) as error:
        raise InputError(
            f"{name} is damaged or is not an ordinary DOCX file; save it again as a Word Document"
        ) from error
    return document


def _value(element: Any, *path: str) -> str | None:
    """The value of the property at `path`; "1" for a switch that is simply present."""
    found = element.find("/".join(qn(f"w:{tag}") for tag in path))
    return None if found is None else str(found.get(_VALUE, "1"))


def _outline_level(element: Any) -> int:
    level = _value(element, "pPr", "outlineLvl") or ""
    return int(level) + 1 if level.isdecimal() and int(level) < 9 else 0


def _styles(definitions: Any) -> _Styles:
    by_id = {style.get(qn("w:styleId")): style for style in definitions.iter(qn("w:style"))}
    styles = _Styles({}, set())
    for style_id, style in by_id.items():
        lineage = [style, by_id.get(_value(style, "basedOn"), style)]
        names = [(_value(member, "name") or "").lower() for member in lineage]
        if _NOT_PROSE_STYLE.search(names[0]):
            styles.omitted.add(style_id)
        elif any(map(_HEADING_STYLE.search, names)) or any(map(_outline_level, lineage)):
            styles.headings[style_id] = next(filter(None, map(_outline_level, lineage)), 1)
    return styles


def _paragraphs(parent: Any) -> Iterator[Any]:
    """The paragraphs that hold text, in order, with None for a picture or a table of data."""
    for child in parent:
        if child.tag == _PARAGRAPH:
            if any(map(_run_text, _runs(child))):
                yield child
            elif next(child.iter(qn("w:drawing"), qn("w:pict")), None) is not None:
                yield None
        elif child.tag == _TABLE:
            rows = [
                ["".join(text.text or "" for text in cell.iter(_TEXT)) for cell in row.iterchildren(qn("w:tc"))]
                for row in child.iterchildren(qn("w:tr"))
            ]
            yield from [None] if is_data_table(rows) else _paragraphs(child)
        elif child.tag in _BLOCK_WRAPPERS:
            yield from _paragraphs(child)


def _runs(parent: Any) -> Iterator[Any]:
    """The visible runs. python-docx's own list misses tracked insertions and content controls."""
    for child in parent:
        if child.tag == _RUN and not _is_on(child, "vanish") and not _is_on(child, "strike"):
            yield child
        elif child.tag in _RUN_WRAPPERS:
            yield from _runs(child)


def _is_on(run: Any, switch: str) -> bool:
    return _value(run, "rPr", switch) in ("1", "true", "on")


def _run_text(run: Any) -> str:
    text = "".join((part.text or "") if part.tag == _TEXT else _TEXT_BY_TAG.get(part.tag, "") for part in run)
    return superscript(text) if _value(run, "rPr", "vertAlign") == "superscript" else text


def _printing_runs(paragraph: Any) -> Iterator[Any]:
    return (run for run in _runs(paragraph) if _run_text(run).strip())


def _is_in_code_font(paragraph: Any) -> bool:
    fonts = (run.find(f"{qn('w:rPr')}/{qn('w:rFonts')}") for run in _printing_runs(paragraph))
    return all(font is not None and _CODE_FONT.search(font.get(qn("w:ascii"), "")) for font in fonts)


def _passage(paragraph: Any, styles: _Styles) -> Passage:
    style = _value(paragraph, "pPr", "pStyle")
    if style in styles.omitted:
        return OMITTED
    text = one_line("".join(map(_run_text, _runs(paragraph))))
    # Some authors put whole paragraphs in a heading style. Many make a heading by hand, in bold.
    if len(text) < 200 and (level := _outline_level(paragraph) or styles.headings.get(style or "", 0)):
        return Passage(text, Kind.HEADING, level=level)
    is_bold = looks_like_heading(text) and all(_is_on(run, "b") for run in _printing_runs(paragraph))
    return Passage(text, Kind.HEADING, SLIGHT) if is_bold else Passage(text)
