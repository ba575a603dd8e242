"""The title of a whole document, and the section that a user names."""

from .document import Document
from .passage import Kind
from .roles import Role, role_of_title
from .sections import UNNUMBERED, numbering_rank

_MOST_SENTENCES_BEFORE, _MOST_COVER_LINES, _LONGEST = 4, 6, 200


def find_title(document: Document) -> str | None:
    if not document.headings or document.sources:
        return None
    number = min(document.headings)
    (title, rank), pack = document.headings[number], document.pack
    sections = document.section_ids[document.kinds <= int(Kind.SPEECH)]
    before, through = sections.searchsorted([number, number + 1])
    if before > _MOST_SENTENCES_BEFORE or len(title) > _LONGEST:
        return None
    if numbering_rank(title, pack) or role_of_title(title, pack) != Role.BODY:
        return None
    if rank == UNNUMBERED:  # the first of several lines on a form's cover is anyone's guess
        return title if not before and (through or number + 2 not in document.headings) else None
    has_peers = sum(heading.rank <= rank for heading in document.headings.values()) > 1
    return title if not has_peers or (document.pages and through <= _MOST_COVER_LINES) else None
