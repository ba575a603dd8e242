"""Documents, sentences, words and languages."""

from .arrays import Bools, Floats, Ints, sums_by
from .characters import count_words, unwrap
from .document import Block, Document, Section, Sentence
from .language import detect_language
from .words import content_words, keywords

__all__ = [
    "Block",
    "Bools",
    "Document",
    "Floats",
    "Ints",
    "Section",
    "Sentence",
    "content_words",
    "count_words",
    "detect_language",
    "keywords",
    "sums_by",
    "unwrap",
]
