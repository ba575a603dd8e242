"""Which field of a record holds what, and the Document in it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from graphsum.errors import InputError
from graphsum.text import Document, Kind, Language, Passage
from graphsum.text.languages import pack_of
from graphsum.text.layout import plain_passages

TEXT_FIELDS = (
    ("text",),
    ("article", "article_text", "content", "body", "document", "report", "full_text", "正文", "内容", "文本"),
    ("sections",),
    ("sentences",),
    ("paragraphs",),
)
"""Guesses, in ranks. The first rank with a match decides, and two matches in it are ambiguous."""
ID_FIELDS = (("id",), ("_id",), ("doc_id",), ("document_id",), ("article_id",), ("bill_id",), ("编号",))


def plain_name(name: object) -> str:
    """A field's name without what people vary: letter case, margins, spaces or hyphens for underscores."""
    return "_".join(str(name).casefold().replace("-", " ").split())


def find_field(fields: Mapping[str, Any], name: str | None, guesses: tuple[tuple[str, ...], ...], option: str) -> str:
    """The key of `fields` that the user's `name` means, or else that `guesses` find. `option` sets `name`."""
    found = _matches(tuple(fields), name, guesses)
    if len(found) > 1:
        raise InputError(f"the fields {' and '.join(map(repr, found))} both fit; choose one with {option}")
    if not found:
        present = ", ".join(repr(str(key)[:40]) for key in list(fields)[:20]) or "none"
        raise InputError(f"no field {name or guesses[0][0]!r} (found: {present}); name one with {option}")
    return found[0]


@lru_cache(maxsize=256)
def _matches(keys: tuple[str, ...], name: str | None, guesses: tuple[tuple[str, ...], ...]) -> list[str]:
    if name in keys:
        return [name]
    for rank in ((plain_name(name),),) if name else guesses:
        if found := [key for key in keys if plain_name(key) in rank]:
            return found
    return []


def id_of(record_fields: Mapping[str, Any], id_field: str | None = None) -> str | int | None:
    """The record's own id. It is None when blank, or absent and not asked for by name."""
    if not id_field and not _matches(tuple(record_fields), None, ID_FIELDS):
        return None
    value = record_fields[find_field(record_fields, id_field, ID_FIELDS, "--id-field")]
    return None if value is None or value == "" else value if isinstance(value, int) else str(value)


def text_of(record_fields: Mapping[str, Any], text_field: str | None = None) -> tuple[str, Any]:
    """The name and the value of the field that holds the document."""
    key = find_field(record_fields, text_field, TEXT_FIELDS, "--text-field")
    return key, record_fields[key]


def document_of(
    record_fields: Mapping[str, Any], text_field: str | None = None, language: str | None = None
) -> Document:
    """The document in a field that holds a text, a list of sentences, or a list of sections.

    A section is `{"title": ..., "text": ...}`, a text, or a list of sentences.
    """
    key, value = text_of(record_fields, text_field)
    if isinstance(value, str):
        return Document.from_text(value, language)
    parts = list(_parts(_listed(value, key), key))
    pack = pack_of(" ".join(part.text for part in parts), language)
    return Document.from_passages((passage for part in parts for passage in _laid_out(part, pack)), pack.code)


def _listed(value: Any, key: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        kind = "null" if value is None else f"a value of type {type(value).__name__}"
        raise InputError(f"the field {key!r} holds {kind}; give a text, or a list of sentences or sections")
    return value


def _parts(parts: Sequence[Any], key: str) -> Iterator[Passage]:
    for part in parts:
        if isinstance(part, Mapping):
            for title in _matches(tuple(part), None, (("title", "section_title", "heading"),)):
                yield Passage(str(part[title] or ""), Kind.HEADING, level=1, split=False)
            inner_key, content = text_of(part)
            if isinstance(content, str):
                yield Passage(content)
            else:
                yield from _parts(_listed(content, inner_key), inner_key)
        elif not isinstance(part, str):
            yield from _parts(_listed(part, key), "sentences")
        else:
            yield Passage(part, split=plain_name(key) in ("sections", "paragraphs"))


def _laid_out(part: Passage, language: Language) -> list[Passage]:
    return plain_passages(part.text, language) if part.split else [part]
