"""The numbered clauses of a contract, whose titles end in a full stop: "8. Termination. Either party may..." """

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .language import Language
from .passage import SLIGHT, Extent, Kind
from .title_case import is_written_as_title

_OPENING = re.compile(r"(?P<number>\d{1,2})\.\s+(?P<title>[^\W\d][^.:;?!]{2,90})\.(?:\s+(?P<rest>\S)|$)")
_FEWEST_CLAUSES, _SHORTEST_CLAUSE = 3, 200


def with_clause_titles(text: str, extents: list[Extent], language: Language) -> list[Extent]:
    """Their titles become headings if they are the text's own skeleton, and not a list somewhere in it."""
    clauses = dict(_openings(text, extents, language))
    if len(clauses) < _FEWEST_CLAUSES or not _is_skeleton(list(clauses.values()), len(text)):
        return extents
    divided = []
    for number, extent in enumerate(extents):
        if opening := clauses.get(number):
            divided.append(Extent(extent.start, opening.end("title") + 1, Kind.HEADING, SLIGHT))
            divided += [extent._replace(start=opening.start("rest"))] if opening["rest"] else []
        else:
            divided.append(extent)
    return divided


def _openings(text: str, extents: Sequence[Extent], language: Language) -> Iterator[tuple[int, re.Match[str]]]:
    for number, (start, end, kind, *_) in enumerate(extents):
        opening = _OPENING.match(text, start, end) if kind == Kind.PROSE else None
        if opening and is_written_as_title(opening["title"], language):
            yield number, opening


def _is_skeleton(openings: Sequence[re.Match[str]], length: int) -> bool:
    span = openings[-1].start() - openings[0].start()
    is_ascending = all(int(first["number"]) < int(second["number"]) for first, second in pairwise(openings))
    return is_ascending and 2 * span > length and span > _SHORTEST_CLAUSE * (len(openings) - 1)
