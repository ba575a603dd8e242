"""Datelines and bylines, which news puts inside its first sentence."""

from .document import Document


def without_datelines(document: Document) -> Document:
    return document
