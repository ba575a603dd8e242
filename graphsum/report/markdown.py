"""A summary as Markdown: its title, its sections, and each sentence with its place."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath

from graphsum.method.summary import Summary, SummaryPart, SummarySentence
from graphsum.runtime.inert import one_line
from graphsum.text import Document, unwrap
from graphsum.text.joining import label_of
from graphsum.text.sections import walked

# What is markup anywhere in a line, and what is so only at its start.
_MARKUP = re.compile(r"[\\`*\[\]<>|~$]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#+=-]|#$|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_NUMBERED = re.compile(r"^(\d{3,9})([.)])")


def to_markdown(summary: Summary) -> str:
    """The document's own text stays text, whatever marks it holds."""
    document = summary.document
    title = document.title or (PurePath(document.name).name if document.name not in (None, "-") else None)
    blocks = [f"# {_escaped(title)}"] if title else []
    for part in summary.outline or _by_section(summary):
        if part.level and part.title:
            blocks.append(f"{'#' * min(part.level + 1, 6)} {_escaped(part.title)}")
        if part.sentences:
            blocks.append("\n".join(_item(summary.sentences[at], summary) for at in part.sentences))
    return "\n\n".join(blocks)


def _by_section(summary: Summary) -> Iterator[SummaryPart]:
    """The sentences of a plain summary, under their sources or the top headings that they stand beneath."""
    document, first = summary.document, 0
    titles = [""] * len(document)
    ends = [sentence.index for sentence in summary.sentences[:1] + summary.sentences[-1:]]
    sections = [each for each in walked(document.outline if len(document.sections) > 1 else ()) if each.title]
    # The outermost is written last. One that holds the whole summary leaves the word to its subsections.
    for section in reversed(sections[bool(document.title) :]):
        if not (section.children and all(index in section.sentences for index in ends)):
            titles[section.sentences.start : section.sentences.stop] = [section.title] * len(section.sentences)

    def heading(sentence: SummarySentence) -> str:
        return sentence.source or "" if document.sources else titles[sentence.index]

    for title, run in groupby(summary.sentences, heading):
        yield SummaryPart(title or "…" * bool(first), 1, range(first, first := first + len(list(run))))


def _item(sentence: SummarySentence, summary: Summary) -> str:
    place = _place(sentence, summary.sources[sentence.source_index])
    return f"- {_escaped(label_of(sentence.speaker) + unwrap(sentence.text))}" + f" ({_escaped(place)})" * bool(place)


def _place(sentence: SummarySentence, source: Document) -> str:
    if sentence.time is not None:
        minutes, seconds = divmod(int(sentence.time), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    if sentence.page is None:
        return ""
    page, slide = source.pack.citations
    return (slide if source.is_slides else page).format(sentence.page_label or sentence.page)


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))
