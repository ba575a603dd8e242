"""PDF. Pages hold glyphs at places, so lines, paragraphs and their kinds are all inferred, in arrays for speed."""

from .file import read_pdf

__all__ = ["read_pdf"]
