"""The functions that most callers need."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from graphsum import registry
from graphsum.errors import GraphsumWarning, require
from graphsum.method.key_phrases import Keyword, key_phrases
from graphsum.method.pipeline import Method
from graphsum.method.summary import Summary
from graphsum.select import Budget
from graphsum.text import Document, check_language

type Source = str | Document | PathLike[str] | BinaryIO
type MethodLike = str | PathLike[str] | Method


def load_method(method: MethodLike = "auto", settings: Mapping[str, Any] | None = None) -> Method:
    """A method from its name, the path of its recipe or trained folder, or itself, with any `settings` changed."""
    loaded: Method
    if isinstance(method, str) and not registry.is_path(method, Path(method)):
        loaded = registry.find("method", method)
    elif isinstance(method, str | PathLike):
        from graphsum import recipes

        loaded = recipes.load(method)
    else:
        require(hasattr(method, "summarize"), "method must be a name, a recipe's path or a Pipeline(ranker)")
        loaded = method
    if not settings:
        return loaded
    from graphsum.recipes.settings import configure

    return configure(loaded, settings)


def summarize(
    source: Source | Sequence[Source],
    method: MethodLike = "auto",
    *,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
    count_tokens: Callable[[str], int] | None = None,
    query: str | None = None,
    section: str | None = None,
    outline: int | None = None,
    language: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Summary:
    """Summarize a text, a `Path`, an open file, a `Document`, or a list of those as one. A string is always text.

    Give at most one length (see `Budget`). `query` steers the summary toward a question, `section` names the one
    section to summarize, and `outline` is the depth of an overview, or 0 for none. `language` overrides detection, and
    `settings` changes the method, as in `{"encoder": "tfidf", "alpha": 0.3}`.
    """
    budget = Budget(sentences, words, chars, ratio, tokens, count_tokens)
    loaded = load_method(method, with_outline(settings, outline))
    (summary,) = loaded.summarize([_one_document(source, language, section)], budget, query)
    # The reader has given its own warnings.
    if summary.query_matched is False:
        warnings.warn(summary.warnings[-1], GraphsumWarning, stacklevel=2)
    return summary


def keywords(
    source: Source | Sequence[Source],
    top: int = 10,
    *,
    section: str | None = None,
    language: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> list[Keyword]:
    """At most `top` key phrases, the best first. The other arguments are those of `summarize`, with `auto`."""
    require(isinstance(top, Integral) and top > 0, f"top must be a whole number of 1 or more, not {top!r}")
    trace = summarize(source, sentences=1, section=section, language=language, settings=settings).trace
    return key_phrases(trace, top) if trace else []


def with_outline(settings: Mapping[str, Any] | None, outline: int | None) -> Mapping[str, Any] | None:
    return settings if outline is None else {**(settings or {}), "outline": outline}


def _one_document(source: Source | Sequence[Source], language: str | None, section: str | None) -> Document:
    require(section is None or isinstance(section, str), "section must be a title or its number, as a string")
    if isinstance(source, list | tuple):
        parts = [_document(part, language, f"document {number}") for number, part in enumerate(source, start=1)]
        document = parts[0] if len(parts) == 1 else Document.join(parts, language)
    else:
        document = _document(source, language)
    return document if section is None else document.section(section)


def _document(source: Any, language: str | None, name: str | None = None) -> Document:
    if isinstance(source, PathLike) or hasattr(source, "read"):
        return Document.from_file(source, language)
    if not isinstance(source, Document):
        return Document.from_text(source, language, name)
    if language or (name and not source.name):
        code = check_language(language) if language else source.language
        return replace(source, language=code, name=source.name or name)
    return source
