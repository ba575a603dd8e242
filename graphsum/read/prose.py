"""What every format leaves out, whatever its markup says: captions, contents, indexes and reference lists."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from graphsum.errors import InputError
from graphsum.text import Kind, Language, Passage, check_language, detect_language, language_pack, unwrap
from graphsum.text.apparatus import find_apparatus
from graphsum.text.layout import is_named_heading
from graphsum.text.passage import SLIGHT

OMITTED = Passage("")
"""Stands where a reader left something out, so that a file with no prose differs from an empty one."""

_LAYOUT_CELL_CHARACTERS = 200
_PLAIN, _RAISED = "0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


def one_line(text: str) -> str:
    """`text` as it is displayed: wraps joined and runs of white space collapsed."""
    return " ".join(unwrap(text.translate(_INVISIBLE)).split())


def superscript(text: str) -> str:
    """An exponent or a note's number in raised digits. Plain ones would turn ten to the sixth into 106."""
    return text if text.strip(_PLAIN + ", ") else text.translate(str.maketrans(_PLAIN, _RAISED))


def is_data_table(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table holds a grid of values, as opposed to framing a note or laying out a page."""
    sizes = [[len(cell.strip()) for cell in row if cell.strip()] for row in rows]
    grid_rows = sum(len(row) > 1 for row in sizes)
    largest = max((size for row in sizes for size in row), default=0)
    if largest > max(_LAYOUT_CELL_CHARACTERS, 0.6 * sum(map(sum, sizes))):
        return False
    return grid_rows > 1 or (grid_rows == 1 and largest < 40)


def language_of(texts: Iterable[str], code: str | None = None) -> Language:
    return language_pack(check_language(code) if code else detect_language(" ".join(texts)))


def prose_passages(passages: Sequence[Passage], name: str, code: str | None) -> list[Passage]:
    """The headings and the prose among `passages`."""
    language = language_of((passage.text for passage in passages), code)
    found = [
        replace(passage, kind=Kind.HEADING, doubt=SLIGHT)
        if passage.kind == Kind.PROSE and is_named_heading(passage.text, language)
        else passage
        for passage in passages
        if passage.text
    ]
    listed = find_apparatus([each.text for each in found], [each.kind == Kind.HEADING for each in found], language)
    kept = [passage for number, passage in enumerate(found) if number not in listed]
    if passages and not kept:
        raise InputError(
            f"{name} holds no prose, only such things as code, tables, pictures and links; "
            "to summarize those, save them as plain text"
        )
    return kept
