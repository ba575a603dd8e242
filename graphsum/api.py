"""The functions that most callers need."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from graphsum import registry
from graphsum.errors import GraphsumWarning, require
from graphsum.method.pipeline import Method
from graphsum.method.summary import Summary
from graphsum.select import Budget
from graphsum.text import Document, check_language

Source: TypeAlias = str | Document | PathLike[str] | BinaryIO
MethodLike: TypeAlias = str | PathLike[str] | Method


def load_method(method: MethodLike = "auto", settings: Mapping[str, Any] | None = None) -> Method:
    """A method from its name, the path of its recipe, or itself, with any `settings` changed."""
    loaded: Method
    if isinstance(method, str) and (method in registry.entries("method") or not _is_path(method)):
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


def _is_path(name: str) -> bool:
    return name.lower().endswith(".toml") or Path(name).name != name or Path(name).is_file()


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
    language: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Summary:
    """Summarize a text, a `Path`, an open file, a `Document`, or a list of those as one. A string is always text.

    Give at most one length (see `Budget`). `query` steers the summary toward a question, `language` overrides
    detection, and `settings` changes the method, as in `{"encoder": "tfidf", "alpha": 0.3}`.
    """
    budget = Budget(sentences, words, chars, ratio, tokens, count_tokens)
    loaded = load_method(method, settings)
    if isinstance(source, list | tuple):
        parts = [_document(part, language, f"document {number}") for number, part in enumerate(source, start=1)]
        document = parts[0] if len(parts) == 1 else Document.join(parts, language)
    else:
        document = _document(source, language)
    (summary,) = loaded.summarize([document], budget, query)
    # The reader has given its own warnings.
    if summary.query_matched is False:
        warnings.warn(summary.warnings[-1], GraphsumWarning, stacklevel=2)
    return summary


def _document(source: Any, language: str | None, name: str | None = None) -> Document:
    if isinstance(source, PathLike) or hasattr(source, "read"):
        return Document.from_file(source, language)
    if not isinstance(source, Document):
        return Document.from_text(source, language, name)
    if language or (name and not source.name):
        code = check_language(language) if language else source.language
        return replace(source, language=code, name=source.name or name)
    return source
