"""A document with its reference summaries."""

from dataclasses import dataclass
from typing import Any

from graphsum.errors import InputError
from graphsum.text import Document, detect_language, language_pack
from graphsum.text.split import splitter_for


@dataclass(frozen=True)
class Example:
    id: str | int
    document: Document
    references: tuple[str, ...]
    """Each with one sentence a line."""


def one_sentence_a_line(text: str) -> str:
    """The form that ROUGE-Lsum needs. A line break already in `text` ends a sentence."""
    cased, split_sentences = not text.islower(), splitter_for(language_pack(detect_language(text))).split
    lines = filter(None, map(str.strip, text.splitlines()))
    return "\n".join(line[a:b] for line in lines for a, b in split_sentences(line, 0, len(line), cased))


def references_in(value: Any, field: str) -> tuple[str, ...]:
    """The references in a field: a text, or a list in which each is a text or a list of its sentences."""
    references = []
    for reference in value if isinstance(value, list | tuple) else [value or ""]:
        if isinstance(reference, str):
            references.append(one_sentence_a_line(reference))
        elif isinstance(reference, list | tuple) and all(isinstance(line, str) for line in reference):
            references.append("\n".join(filter(None, map(str.strip, reference))))
        else:
            raise InputError(f"the field {field!r} is not text; give a reference, or a list of several")
    if not any(references):
        raise InputError(f"the reference in {field!r} is empty; use a labelled file")
    return tuple(filter(None, references))
