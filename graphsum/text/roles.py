"""What the author marks a sentence as being for: an abstract, a conclusion, a numbered point, back matter."""

from collections.abc import Iterator

import numpy as np

from .analysed import Analysed
from .arrays import Ints
from .language import Cue
from .sections import Role, Section, role_of_title

_LONGEST_LABEL = 40
OPENING_PARAGRAPHS = 16


def find_roles(document: Analysed) -> Ints:
    """Each sentence's `Role`. A subsection with none of its own has its parent's."""
    roles = np.zeros(len(document), dtype=np.int64)
    if document.is_brief and not document.headings:
        return roles
    for paragraph, role in _labelled_paragraphs(document):
        roles[paragraph] = role
    for section, role in _titled(document.tree, document) if document.headings else ():
        is_late = role == Role.ABSTRACT and section.sentences.start > max(len(document) // 10, OPENING_PARAGRAPHS)
        roles[section.sentences.start : section.sentences.stop] = Role.SUMMARY if is_late else role
    if document.pages and (abstract := (roles == Role.ABSTRACT).argmax()):
        roles[:abstract] = Role.SIDE  # a title page
    return roles


def _titled(sections: tuple[Section, ...], document: Analysed) -> Iterator[tuple[Section, Role]]:
    """Outermost first. Most of a document is never its abstract or its appendix, whatever the title above it."""
    for section in sections:
        role = _role_of(section, document) if 0 < 2 * len(section.sentences) <= len(document) else Role.BODY
        if role:
            yield section, role
        if role != Role.SIDE:
            yield from _titled(section.children, document)


def _role_of(section: Section, document: Analysed) -> Role:
    notices = np.count_nonzero(document.cues[section.sentences.start : section.sentences.stop] & int(Cue.ROUTINE))
    is_routine = notices > 1 and 3 * notices > len(section.sentences)
    return Role.SIDE if is_routine else role_of_title(section.title, document.pack)


def _labelled_paragraphs(document: Analysed) -> Iterator[tuple[slice, Role]]:
    """Those after a label such as "Abstract:", in their own line or alone above it, and the openings of points."""
    pack, text = document.pack, document.text
    abstract_label, signpost = pack.abstract_label.regex, pack.signpost.regex
    firsts = document.paragraph_starts()
    starts, stops = document.starts[firsts].tolist(), [*firsts[1:], len(document)]
    for number, first in enumerate(firsts if pack.signpost.named else firsts[:OPENING_PARAGRAPHS]):
        # A marker or a label may have been trimmed off the sentence.
        start, near = starts[number], max(starts[number] - _LONGEST_LABEL, 0)
        line = text.rfind("\n", near, start) + 1 or (start if near else 0)
        opening = text[line : start + _LONGEST_LABEL].lstrip()
        if number < OPENING_PARAGRAPHS and (
            abstract_label.match(opening) or abstract_label.fullmatch(text[near:line].strip().rpartition("\n")[2])
        ):
            yield slice(first, stops[number]), Role.ABSTRACT
        elif signpost.match(opening) and stops[number] > first + 1:
            yield slice(first, first + 1), Role.POINT
