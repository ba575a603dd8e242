"""Sentences as one readable text."""

from collections.abc import Sequence

from .characters import is_wide, unwrap
from .layout import ends_sentence


def separator_after(sentence: str) -> str:
    """Nothing after Chinese punctuation, a space after other stops, and a line end where no stop would show the gap."""
    if not ends_sentence(sentence):
        return "\n"
    return "" if any(map(is_wide, sentence[-2:])) else " "


def label_of(speaker: str | None) -> str:
    return "" if not speaker else f"{speaker}：" if is_wide(speaker[-1]) else f"{speaker}: "


def join_sentences(
    sentences: Sequence[str],
    runs_on: Sequence[str | None] = (),
    speakers: Sequence[str | None] = (),
    rows: Sequence[bool] = (),
) -> str:
    """`runs_on` has the source's own gap after a piece whose continuation follows it. A new speaker opens a line.

    An empty line ends a speaker's words where what follows is nobody's. A table's `rows` have their own lines.
    """
    parts: list[str] = []
    for number, line in enumerate(map(unwrap, sentences)):
        if speakers and speakers[number] != (speakers[number - 1] if number else None):
            parts.append("\n" * bool(number) + (label_of(speakers[number]) or "\n"))
        elif number and rows and (rows[number] or rows[number - 1]):
            parts.append("\n")
        elif number:
            gap = runs_on[number - 1] if runs_on else None
            parts.append(separator_after(parts[-1]) if gap is None else " " * bool(gap and not is_wide(parts[-1][-1])))
        parts.append(line)
    return "".join(parts)
