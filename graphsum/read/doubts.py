"""The last step of every reader: what the words themselves say of each passage's kind, whatever its markup says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from graphsum.text import Kind, Language, Passage
from graphsum.text.apparatus import find_apparatus, outside_licence
from graphsum.text.layout import (
    ends_sentence,
    heading_doubt,
    is_named_heading,
    looks_like_code,
    looks_like_heading,
    plain_passages,
    reads_as_prose,
)
from graphsum.text.passage import FAIR, SLIGHT
from graphsum.text.sections import numbering_rank
from graphsum.text.title_case import is_title_case
from graphsum.text.turns import find_turns

from .content import one_line

_LONGEST_HEADING, _PAGE_OF_PROSE = 200, 300


def reconsidered(found: Sequence[Passage], language: Language) -> list[Passage]:
    passages = [each for passage in found if passage.text.strip() for each in _by_its_words(passage, language)]
    texts = [passage.text for passage in passages]
    _mark_numbered_headings(passages, language)
    _trust_rows_if_they_are_the_text(passages)
    for at, kind in find_apparatus(texts, [passage.kind == Kind.HEADING for passage in passages], language).items():
        if passages[at].doubt or passages[at].kind <= Kind.HEADING:
            is_stated = passages[at].kind == Kind.HEADING and not passages[at].doubt
            passages[at] = passages[at] if is_stated else replace(passages[at], kind=kind, doubt=SLIGHT)
    for at in outside_licence(texts):
        passages[at] = replace(passages[at], kind=Kind.ASIDE, doubt=0.0)
    spoken = [at for at, passage in enumerate(passages) if passage.kind == Kind.PROSE and len(passage.pages) < 2]
    for at, turn in zip(spoken, find_turns([texts[at] for at in spoken]) or (), strict=False):
        if turn:
            times = () if turn.time is None else ((0, turn.time),)
            passages[at] = replace(
                passages[at], text=texts[at][turn.start :], kind=Kind.SPEECH, speaker=turn.speaker, times=times
            )
    return passages


def _mark_numbered_headings(passages: list[Passage], language: Language) -> None:
    """A short numbered line with no style, between paragraphs. Several in a row are a list."""
    ranks = {
        at: numbering_rank(each.text, language)
        for at, each in enumerate(passages)
        if each.kind <= Kind.ITEM and len(each.text) < 80 and looks_like_heading(each.text)
    }
    kinds = dict(enumerate(each.kind for each in passages))
    for at, rank in ranks.items():
        if rank:
            is_heading = rank not in (ranks.get(at - 1), ranks.get(at + 1))
        else:  # a list's only item, which the format has numbered
            is_alone = at - 1 not in ranks and at + 1 not in ranks and kinds.get(at - 1) != Kind.ITEM
            is_heading = (
                is_alone and kinds[at] == Kind.ITEM and kinds.get(at + 1) not in (None, Kind.ITEM, Kind.HEADING)
            )
        if is_heading and not passages[at].pages:
            passages[at] = replace(passages[at], kind=Kind.HEADING, doubt=heading_doubt(passages[at].text, language))


def _trust_rows_if_they_are_the_text(passages: list[Passage]) -> None:
    """As in minutes that are kept in a table."""
    wordy = [at for at, each in enumerate(passages) if each.kind == Kind.ROW and each.doubt >= FAIR]
    if sum(len(passages[at].text) for at in wordy) > 3 * sum(
        len(each.text) for each in passages if each.kind <= Kind.SPEECH
    ):
        for at in wordy:
            passages[at] = replace(passages[at], kind=Kind.PROSE, doubt=0.0)


def _by_its_words(passage: Passage, language: Language) -> Iterator[Passage]:
    text, kind = passage.text, passage.kind
    if kind == Kind.PROSE and len(text) < _LONGEST_HEADING and is_named_heading(text, language):
        yield replace(passage, kind=Kind.HEADING, doubt=SLIGHT)
    elif kind == Kind.HEADING and (
        len(text) > _LONGEST_HEADING
        or (not text.endswith(("?", "？")) and reads_as_prose(text, language) and not is_title_case(text, language))
    ):
        # Contracts number their clauses with heading styles.
        yield replace(passage, kind=Kind.PROSE, doubt=0.0, level=0)
    elif kind <= Kind.ITEM and text[-1] in "{};" and looks_like_code(text):
        yield replace(passage, kind=Kind.CODE, doubt=SLIGHT)
    elif kind == Kind.CODE and not passage.pages and _holds_prose(text, language):
        # Mail, standards and indented paragraphs are preformatted too.
        for each in plain_passages(text, language):
            is_prose = each.kind == Kind.HEADING or (
                each.kind <= Kind.SPEECH and (ends_sentence(each.text) or reads_as_prose(each.text + ".", language))
            )
            yield (
                replace(each, text=one_line(each.text))
                if is_prose
                else Passage(each.text, each.kind or Kind.CODE, SLIGHT)
            )
    elif kind in (Kind.CODE, Kind.ROW) and passage.doubt and len(text) > 20 and reads_as_prose(text, language):
        yield replace(passage, doubt=FAIR)
    else:
        yield passage


def _holds_prose(text: str, language: Language) -> bool:
    """Whether much of a preformatted text is paragraphs of sentences."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    lengths = [len(each) for each in paragraphs if reads_as_prose(re.sub(":$", ".", each), language)]
    return sum(lengths) > min(0.3 * len("".join(text.split())), _PAGE_OF_PROSE)
