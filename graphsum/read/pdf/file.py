"""Open a PDF, or say why it cannot be read."""

from contextlib import closing
from threading import Lock

import pypdfium2 as pdfium

from graphsum.errors import InputError
from graphsum.text.languages import pack_of

from ..content import Content, numbered
from ..limits import check_limit
from .furniture import with_furniture_marked
from .headings import Bookmark
from .lines import lines_of
from .pages import Segments, page_segments
from .passages import passages_of

_PDFIUM = Lock()  # PDFium is not thread-safe, even across documents
_MOST_UNREADABLE = 0.2


def read_pdf(data: bytes, name: str, code: str | None) -> Content:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            pages = _pages(pdf, name)
            labels = {number + 1: pdf.get_page_label(number) for number in range(len(pdf))}
            bookmarks = _bookmarks(pdf)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is encrypted; save a copy without the password") from error
        raise InputError(f"{name} is damaged or is not a PDF file; download or export it again") from error
    scanned = [number for number, page in enumerate(pages, start=1) if page.is_picture]
    if len(scanned) > 0.8 * len(pages):
        raise InputError(f"{name} is scanned: its pages are pictures with no text; run OCR on it first")
    garbled = [number for number, page in enumerate(pages, start=1) if page.unreadable > _MOST_UNREADABLE * page.length]
    if sum(page.unreadable for page in pages) > _MOST_UNREADABLE * sum(page.length for page in pages):
        raise InputError(f"{name} has fonts that do not tell their characters; run OCR on it first")
    warnings = [
        f"{cause} could not be read: {numbered('page', numbers)} of {len(pages):,}; run OCR to include them"
        for cause, numbers in (("scanned pages", scanned), ("fonts that do not tell their characters", garbled))
        if numbers
    ]
    if not any(page.texts for page in pages):
        return Content([], warnings)
    lines = lines_of(pages)
    language = pack_of(" ".join(lines.texts), code)
    is_slides = sum(page.is_landscape and page.length < 1500 for page in pages) > 0.8 * len(pages)
    passages = passages_of(with_furniture_marked(lines, language, is_slides), bookmarks, language, is_slides)
    printed = {page: label for page, label in labels.items() if label not in ("", str(page))}
    return Content(passages, warnings, printed, is_slides)


def _pages(pdf: pdfium.PdfDocument, name: str) -> list[Segments]:
    check_limit(name, len(pdf), "pages")
    pages, characters = [], 0
    for number in range(len(pdf)):
        pages.append(page_segments(pdf, number))
        check_limit(name, characters := characters + pages[-1].length, "characters")
    return pages


def _bookmarks(pdf: pdfium.PdfDocument) -> list[Bookmark]:
    marks = ((mark, mark.get_dest()) for mark in pdf.get_toc())
    pages = ((mark, target.get_index()) for mark, target in marks if target)
    return [Bookmark(mark.get_title(), mark.level + 1, page + 1) for mark, page in pages if page is not None]
