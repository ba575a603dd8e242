"""Open a PDF, or say why it cannot be read."""

from contextlib import closing
from threading import Lock

import pypdfium2 as pdfium

from graphsum.errors import InputError
from graphsum.text import Passage

from .limits import check_limit
from .pdf_furniture import without_furniture
from .pdf_lines import Line, page_lines
from .pdf_paragraphs import paragraph_passages
from .prose import OMITTED, language_of

_PDFIUM = Lock()  # PDFium is not thread-safe, even across documents
_STAMP_CHARACTERS = 80


def pdf_passages(data: bytes, name: str) -> list[Passage]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            pages = _pages(pdf, name)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is encrypted; save a copy without the password") from error
        raise InputError(f"{name} is damaged or is not a PDF file; download or export it again") from error
    text = "".join(line.text for lines in pages for line in lines)
    if text.count("\ufffd") > 0.2 * len(text):
        raise InputError(f"{name} has fonts that do not tell their characters; run OCR on it first")
    language = language_of([text])
    return (paragraph_passages(without_furniture(pages, language), language) or [OMITTED]) if text else []


def _pages(pdf: pdfium.PdfDocument, name: str) -> list[list[Line]]:
    check_limit(name, len(pdf), "pages")
    pages = []
    characters = pictures = 0
    for number in range(len(pdf)):
        with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            check_limit(name, characters, "characters")
            pages.append(page_lines(text, number + 1))
            pictures += text.count_chars() < _STAMP_CHARACTERS and _is_picture(page, text.count_chars())
    if pictures > 0.8 * len(pages):
        raise InputError(f"{name} is scanned: its pages are pictures with no text; run OCR on it first")
    return pages


def _is_picture(page: pdfium.PdfPage, characters: int) -> bool:
    """Whether the page is drawn without any text, or is filled by an image."""
    if not characters:
        return next(page.get_objects(), None) is not None
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return any((right - left) * (top - bottom) > width * height / 2 for left, bottom, right, top in bounds)
