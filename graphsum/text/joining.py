"""Sentences as one readable text."""

from collections.abc import Sequence

from .characters import is_wide, unwrap
from .layout import ends_sentence


def separator_after(sentence: str) -> str:
    """Nothing after Chinese punctuation, a space after other stops, and a line end where no stop would show the gap."""
    if not ends_sentence(sentence):
        return "\n"
    return "" if any(map(is_wide, sentence[-2:])) else " "


def join_sentences(sentences: Sequence[str], runs_on: Sequence[str | None] = ()) -> str:
    """`runs_on` has the source's own gap after a piece whose continuation follows it, and else None."""
    lines = [unwrap(sentence) for sentence in sentences]
    gaps = [
        separator_after(line) if gap is None else " " * bool(gap and not is_wide(line[-1]))
        for line, gap in zip(lines[:-1], runs_on or [None] * len(lines), strict=False)
    ]
    return "".join([*map(str.__add__, lines, gaps), *lines[-1:]])
