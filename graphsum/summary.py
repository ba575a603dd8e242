"""The result of every method."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from graphsum.rank import Ranking
from graphsum.select import Limit
from graphsum.text import Document, Ints
from graphsum.text.joining import join_sentences

if TYPE_CHECKING:
    from graphsum.pipeline import Pipeline


class SummarySentence(NamedTuple):
    """`document.text[start:end]`, from sentence `index`. Of several documents, that is `sources[source_index]`."""

    text: str
    start: int
    end: int
    index: int  # type: ignore[assignment]  # the public name; tuple.index is of no use here
    score: float
    cut: bool = False
    """Whether the sentence was shortened to fit the budget."""
    page: int | None = None
    source: str | None = None
    """The name of its document: for a file, the path."""
    source_index: int = 0


@dataclass(frozen=True, eq=False)
class Trace:
    """How a summary came about, for explanations. Its arrays have one entry per sentence of `prose`."""

    pipeline: Pipeline
    prose: Document
    """The sentences that were ranked: no headings or tables."""
    indices: Ints
    """The index of each in the whole document."""
    ranking: Ranking
    limit: Limit
    chosen: Sequence[int]
    """The summary's sentences, in the order they were chosen."""
    query: str | None


@dataclass(frozen=True)
class Summary:
    text: str
    """The sentences in source order, with wrapped lines joined."""
    sentences: list[SummarySentence]
    document: Document = field(compare=False, repr=False)
    trace: Trace | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        document: Document,
        pieces: Sequence[tuple[int, int, int, float, bool]],
        trace: Trace | None = None,
    ) -> Summary:
        """Build from the `(start, end, index, score, cut)` of each piece, in any order."""
        sources = document.sources or ((0, document),)
        sentences = []
        for start, end, index, score, cut in sorted(pieces):
            number = bisect_right(sources, start, key=lambda source: source[0]) - 1
            offset, source = sources[number]
            if number:
                index -= int(document.starts.searchsorted(offset))
            start, end = start - offset, end - offset
            page = source.page_at(start)
            sentences.append(
                SummarySentence(source.text[start:end], start, end, index, score, cut, page, source.name, number)
            )
        return cls(join_sentences([sentence.text for sentence in sentences]), sentences, document, trace)

    @property
    def language(self) -> str:
        return self.document.language

    @property
    def sources(self) -> list[Document]:
        """The documents that were summarized."""
        return [source for _, source in self.document.sources] or [self.document]

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints. A sentence has `page` and `source` only where they apply."""
        hidden = {"source", "source_index"} if len(self.document.sources) < 2 else set()
        return {
            "summary": self.text,
            "language": self.language,
            "sentences": [
                {name: value for name, value in sentence._asdict().items() if value is not None and name not in hidden}
                for sentence in self.sentences
            ],
        }

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        # The trace holds functions, which cannot be sent to another process.
        return Summary, (self.text, self.sentences, self.document)

    def _repr_html_(self) -> str:
        from graphsum.report import notebook_html

        return notebook_html(self)
