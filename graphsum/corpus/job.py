"""The work on one chunk of a corpus, wherever it runs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from graphsum.method.pipeline import Method
from graphsum.method.summary import Summary
from graphsum.recipes.settings import is_neural
from graphsum.select import Budget
from graphsum.text import Document, check_language

from .entries import CorpusReader, Entry, fault_of

# A model is a hundred times slower, so a small corpus needs small chunks to keep every core at work.
_CHUNK_CHARACTERS, _NEURAL_CHUNK_CHARACTERS = 100_000, 15_000


class Result(NamedTuple):
    """A document's summary, or the `error` that took its place."""

    id: str | int
    summary: Summary | None = None
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """What a line of `graphsum batch` holds."""
        return {"id": self.id, **(self.summary.to_dict() if self.summary else {"error": self.error})}


@dataclass(frozen=True)
class Job:
    """Everything but the input that the summaries depend on."""

    method: Method
    budget: Budget = field(default_factory=Budget)
    query: str | None = None
    language: str | None = None
    reader: CorpusReader = field(default_factory=CorpusReader)

    def __post_init__(self) -> None:
        if self.language:
            object.__setattr__(self, "language", check_language(self.language))

    def chunks(self, source: Path | Iterable[Any]) -> Iterator[list[Entry]]:
        """Vectors in bfloat16 depend slightly on what shares a batch, so chunks never depend on the workers."""
        return self.reader.chunks(source, _NEURAL_CHUNK_CHARACTERS if is_neural(self.method) else _CHUNK_CHARACTERS)

    def results(self, chunk: Sequence[Entry]) -> list[Result]:
        """One result per entry. The documents go to the method together, for an encoder to batch."""
        read = [self.reader.read(entry, self.language) for entry in chunk]
        summaries = iter(self._summarize([document for document in read if isinstance(document, Document)]))
        outcomes = (next(summaries) if isinstance(document, Document) else document for document in read)
        return [
            Result(entry.id, outcome)
            if isinstance(outcome, Summary)
            else Result(entry.id, error=f"{entry.place}: {outcome}" if entry.place else outcome)
            for entry, outcome in zip(chunk, outcomes, strict=True)
        ]

    def _summarize(self, documents: Sequence[Document]) -> Sequence[Summary | str]:
        try:
            summaries = self.method.summarize(documents, self.budget, self.query) if documents else []
        except Exception as error:
            cause = fault_of(error)
            if len(documents) == 1:
                return [cause]
            return [outcome for document in documents for outcome in self._summarize([document])]
        # A trace holds arrays many times the size of the text, and so does a document that was asked a question.
        return [
            replace(summary, trace=None, document=replace(summary.document) if self.query else summary.document)
            for summary in summaries
        ]
