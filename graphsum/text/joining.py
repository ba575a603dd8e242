"""Sentences as one readable text."""

from collections.abc import Sequence

from .characters import is_wide, unwrap
from .layout import ends_sentence


def separator_after(sentence: str) -> str:
    """Nothing after Chinese punctuation, a space after other stops, and a line end where no stop would show the gap."""
    if not (ends_sentence(sentence) or sentence.endswith((";", "；"))):
        return "\n"
    return "" if any(map(is_wide, sentence[-2:])) else " "


def join_sentences(sentences: Sequence[str]) -> str:
    lines = [unwrap(sentence) for sentence in sentences]
    return "".join([line + separator_after(line) for line in lines[:-1]] + lines[-1:])
