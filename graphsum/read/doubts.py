"""The last step of every reader: what the words themselves say of each passage's kind, whatever its markup says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from graphsum.text import Kind, Language, Passage
from graphsum.text.apparatus import find_apparatus, outside_licence
from graphsum.text.layout import ends_sentence, is_named_heading, plain_passages, reads_as_prose
from graphsum.text.passage import FAIR, SLIGHT
from graphsum.text.turns import find_turns

from .content import one_line

_LONGEST_HEADING = 200


def reconsidered(found: Sequence[Passage], language: Language) -> list[Passage]:
    passages = [each for passage in found if passage.text.strip() for each in _by_its_words(passage, language)]
    texts = [passage.text for passage in passages]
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


def _by_its_words(passage: Passage, language: Language) -> Iterator[Passage]:
    text, kind = passage.text, passage.kind
    if kind == Kind.PROSE and len(text) < _LONGEST_HEADING and is_named_heading(text, language):
        yield replace(passage, kind=Kind.HEADING, doubt=SLIGHT)
    elif kind == Kind.HEADING and (
        len(text) > _LONGEST_HEADING or (not text.endswith(("?", "？")) and reads_as_prose(text, language))
    ):
        # Contracts number their clauses with heading styles.
        yield replace(passage, kind=Kind.PROSE, doubt=0.0, level=0)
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
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    return sum(len(each) for each in paragraphs if reads_as_prose(each, language)) > 0.3 * len("".join(text.split()))
