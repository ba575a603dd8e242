"""The chapters of an e-book, in the order of its spine."""

import posixpath
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from graphsum.errors import InputError
from graphsum.text import Passage

from .archives import parse_xml
from .content import Content
from .encoding import decode
from .html import html_passages, parse
from .limits import check_limit

_ENCRYPTION = "META-INF/encryption.xml"
# The parts of a book that HTML has a role for.
_ROLES = {
    **{part: f"doc-{part}" for part in ("toc", "index", "bibliography", "pagebreak", "noteref", "endnotes")},
    **dict.fromkeys(("landmarks", "page-list", "colophon", "imprint", "copyright-page"), "contentinfo"),
    "footnotes": "doc-endnotes",
}


def read_epub(data: bytes, name: str) -> Content:
    passages: list[Passage] = []
    unread, characters = [], 0
    with ZipFile(BytesIO(data)) as archive:
        members = set(archive.namelist())
        locked = parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference") if _ENCRYPTION in members else ()
        chapters = _spine(archive)
        if not {unquote(each.get("URI", "")) for each in locked}.isdisjoint(chapters):
            raise InputError(f"{name} is encrypted; get a copy without DRM")
        check_limit(name, len(chapters), "pages")
        for path in chapters:
            found = _chapter(decode(archive.read(path), f"{name}: {path}"), name) if path in members else None
            unread += [path] * (found is None)
            passages += found or []
            check_limit(name, characters := characters + sum(len(each.text) for each in found or ()), "characters")
    return Content(passages, [f"chapters are missing from the file: {', '.join(unread[:10])}"] * bool(unread))


def _spine(archive: ZipFile) -> list[str]:
    path = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package, folder = parse_xml(archive.read(path)), posixpath.dirname(path)
    files = {item.get("id"): unquote(item.get("href")) for item in package.iter("{*}item")}
    names = (files[each.get("idref")] for each in package.iter("{*}itemref"))
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, each)) for each in names))


def _chapter(markup: str, name: str) -> list[Passage]:
    root = parse(markup, name)
    for element in root.iter(etree.Element):
        role = next(filter(None, map(_ROLES.get, element.get("epub:type", "").split())), None)
        if role and element.get("role") is None:
            element.set("role", role)
    return html_passages(root, is_whole_page=False)
