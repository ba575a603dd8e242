"""The result of every method."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from graphsum.graph import Graph
from graphsum.rank import Ranking
from graphsum.select import Choice, Limit
from graphsum.text import Analysed, Document, Ints, Kind
from graphsum.text.joining import join_sentences

_ROW = int(Kind.ROW)


class SummarySentence(NamedTuple):
    """`document.text[start:end]`, from sentence `index`. Of several documents, that is `sources[source_index]`."""

    text: str
    start: int
    end: int
    index: int  # type: ignore[assignment]  # the public name; tuple.index is of no use here
    score: float
    cut: bool = False
    """Whether part of its sentence is missing: it was shortened to fit, or is a piece of a run-on."""
    page: int | None = None
    source: str | None = None
    """The name of its document: for a file, the path."""
    source_index: int = 0
    page_label: str | None = None
    """What is printed on the page, where that is not its number."""
    speaker: str | None = None
    time: float | None = None
    """In seconds."""


class SummaryPart(NamedTuple):
    """A title of an overview, and the sentences directly under it."""

    title: str
    """Empty for the sentences before the first title."""
    level: int
    """0 for the document's own title, and from 1 for its sections."""
    sentences: range
    """Positions in `Summary.sentences`."""


class Trace(NamedTuple):
    """How a summary came about, for explanations. Its arrays have one entry per sentence of `prose`."""

    pipeline: Any
    """The `Pipeline` that ran."""
    prose: Analysed
    """The sentences that were ranked."""
    indices: Ints
    """The index of each in the whole document."""
    ranking: Ranking
    limit: Limit
    query: str | None
    chosen: Choice = Choice()

    @property
    def graph(self) -> Graph | None:
        """The graph that decided."""
        return self.chosen.graph or self.ranking.graph


@dataclass(frozen=True)
class Summary:
    text: str
    """The sentences in source order, with wrapped lines joined. In an overview, each part is under its title."""
    sentences: list[SummarySentence]
    document: Document = field(compare=False, repr=False)
    trace: Trace | None = field(default=None, compare=False, repr=False)
    query_matched: bool | None = field(default=None, compare=False)
    """False if the question matches nothing, so that this is the general summary. None without a question."""
    outline: tuple[SummaryPart, ...] = ()
    """Empty unless this is an overview."""

    @classmethod
    def of(
        cls,
        document: Document,
        pieces: Sequence[tuple[int, int, int, float, bool]],
        trace: Trace | None = None,
        query_matched: bool | None = None,
        titles: Sequence[tuple[int, int, str]] = (),
    ) -> Summary:
        """Build from the `(start, end, index, score, cut)` of each piece, in any order.

        `titles` are in order, each with the index of the first sentence under it, and its level.
        """
        sources = document.sources or ((0, document),)
        sentences = []
        pieces = sorted(pieces)
        chosen = {piece[2] for piece in pieces}
        runs_on: list[str | None] = []
        for start, end, index, score, cut in pieces:
            whole = document.whole_sentence(index)
            cut = cut or not chosen.issuperset(whole)
            goes_on = index + 1 in whole and index + 1 in chosen
            runs_on.append(document.text[end : document.starts[index + 1]] if goes_on else None)
            speaker = document.speaker_of(index)
            number = bisect_right(sources, start, key=lambda source: source[0]) - 1
            offset, source = sources[number]
            if number:
                index -= int(document.starts.searchsorted(offset))
            start, end = start - offset, end - offset
            page = source.page_at(start)
            place = (page, source.name, number, source.page_labels.get(page or 0), speaker, source.time_at(start))
            sentences.append(SummarySentence(source.text[start:end], start, end, index, score, cut, *place))
        texts, speakers = [each.text for each in sentences], [each.speaker for each in sentences]
        if not titles:
            rows = [document.kinds.item(piece[2]) == _ROW for piece in pieces]
            return cls(join_sentences(texts, runs_on, speakers, rows), sentences, document, trace, query_matched)
        outline = _outline(titles, [piece[2] for piece in pieces])
        own = [slice(part.sentences.start, part.sentences.stop) for part in outline]
        bodies = [join_sentences(texts[each], runs_on[each], speakers[each]) for each in own]
        text = "\n\n".join(f"{part.title}\n{body}".strip() for part, body in zip(outline, bodies, strict=True))
        return cls(text, sentences, document, trace, query_matched, outline)

    @property
    def language(self) -> str:
        return self.document.language

    @property
    def sources(self) -> list[Document]:
        """The documents that were summarized."""
        return [source for _, source in self.document.sources] or [self.document]

    @property
    def warnings(self) -> list[str]:
        """What the reader of this summary should be told."""
        unmatched = "the question matches nothing in the document, so this is its general summary"
        return self.document.named_warnings() + [unmatched] * (self.query_matched is False)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints. Fields that do not apply are left out."""
        hidden = {"source", "source_index"} if len(self.document.sources) < 2 else set()
        return {
            "summary": self.text,
            "language": self.language,
            "sentences": [
                {name: value for name, value in sentence._asdict().items() if value is not None and name not in hidden}
                for sentence in self.sentences
            ],
            **({"outline": [_plain(part) for part in self.outline]} if self.outline else {}),
            **({} if self.query_matched is None else {"query_matched": self.query_matched}),
            **({"warnings": warnings} if (warnings := self.warnings) else {}),
        }

    def to_markdown(self) -> str:
        """What `--format markdown` prints."""
        from graphsum.report.markdown import to_markdown

        return to_markdown(self)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        # The trace holds functions, which cannot be sent to another process.
        return Summary, (self.text, self.sentences, self.document, None, self.query_matched, self.outline)

    def _repr_html_(self) -> str:
        from graphsum.report import notebook_html

        return notebook_html(self)


def _outline(titles: Sequence[tuple[int, int, str]], indices: Sequence[int]) -> tuple[SummaryPart, ...]:
    """A title goes if nothing stands under it."""
    firsts = [bisect_left(indices, first) for first, _, _ in titles]
    parts: list[SummaryPart] = []
    for (_, level, title), first, stop in reversed(list(zip(titles, firsts, [*firsts[1:], len(indices)], strict=True))):
        if first < stop or (parts and parts[-1].level > level):
            parts.append(SummaryPart(title, level, range(first, stop)))
    return (*[SummaryPart("", 0, range(firsts[0]))] * bool(firsts[0]), *reversed(parts))


def _plain(part: SummaryPart) -> dict[str, Any]:
    return {**part._asdict(), "sentences": list(part.sentences)}
