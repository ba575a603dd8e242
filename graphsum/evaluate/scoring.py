"""The work on one chunk of labelled data, wherever it runs: read, summarize with every system, and score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from time import perf_counter
from typing import NamedTuple

import numpy as np

from graphsum.embed.cache import vector_cache
from graphsum.method.pipeline import Method
from graphsum.method.summary import Summary
from graphsum.select import Budget
from graphsum.text import Floats, Ints, count_words, unwrap

from .bertscore import BERTSCORE, BertScore
from .example import Example
from .oracle import oracle_summary
from .remembered import Memory
from .rouge import Rouge
from .saved import Saved
from .source import BadRecord, ExampleReader, Unread
from .variants import Run


class OracleRow:
    """Stands for the one system that sees the references. It is no `Method`, so nothing else can run it."""


type System = Method | Saved | OracleRow


class Scored(NamedTuple):
    """What the systems made of one document."""

    id: str | int
    language: str
    references: int
    summaries: list[str]
    words: Ints
    scores: Floats
    """By run, metric, and precision, recall or F1."""


class ChunkResult(NamedTuple):
    documents: list[Scored]
    bad_records: list[BadRecord]
    seconds: Floats


@dataclass(frozen=True)
class Scoring:
    reader: ExampleReader
    systems: Mapping[Run, System]
    budget: Budget
    rouge: Rouge
    bertscore: BertScore | None = None
    cache: str | PathLike[str] | None = None
    memory: Memory = field(default_factory=dict)
    """What the systems' embedders have made of this chunk."""
    _warm_languages: set[str] = field(default_factory=set)

    @property
    def metrics(self) -> tuple[str, ...]:
        return (*self.rouge.metrics, BERTSCORE) if self.bertscore else self.rouge.metrics

    def __call__(self, chunk: Sequence[Unread]) -> ChunkResult:
        read = [(entry.position, self._read(entry)) for entry in chunk]
        examples = {position: example for position, example in read if isinstance(example, Example)}
        bad_records = [record for _, record in read if isinstance(record, BadRecord)]
        seconds = np.zeros(len(self.systems))
        columns = []
        with vector_cache(self.cache):
            self._warm_up(examples)
            for number, system in enumerate(self.systems.values() if examples else ()):
                start = perf_counter()
                columns.append(list(self._summaries(system, examples)))
                seconds[number] = perf_counter() - start
        self.memory.clear()
        rows = zip(examples.values(), zip(*columns, strict=True), strict=True)
        return ChunkResult([self._scored(example, list(texts)) for example, texts in rows], bad_records, seconds)

    def _read(self, entry: Unread) -> Example | BadRecord:
        """A document counts only if every system has a summary of it, so that rows can be compared."""
        example = self.reader.scorable(entry, self.rouge)
        if isinstance(example, Example):
            for (name, _), system in self.systems.items():
                if isinstance(system, Saved) and system.get(example.id, entry.position) is None:
                    return BadRecord(entry.place, f"{name} has no summary of document {example.id!r}; add one")
        return example

    def _warm_up(self, examples: Mapping[int, Example]) -> None:
        """Load models and word lists before the clock runs."""
        for position, example in examples.items():
            document = example.document
            if len(document) and document.language not in self._warm_languages:
                self._warm_languages.add(document.language)
                if segment := document.pack.segment:  # only a sentence that must be cut would load its dictionary
                    segment(document.sentence_texts[0])
                opening = replace(example, document=document.take(np.arange(min(len(document), 3))))
                for system in self.systems.values():
                    list(self._summaries(system, {position: opening}))

    def _summaries(self, system: System, examples: Mapping[int, Example]) -> Iterator[str]:
        if isinstance(system, Saved):
            return (system.get(example.id, position) or "" for position, example in examples.items())
        if isinstance(system, OracleRow):
            return (_lines(oracle_summary(example, self.budget, self.rouge)) for example in examples.values())
        return map(_lines, system.summarize([example.document for example in examples.values()], self.budget))

    def _scored(self, example: Example, summaries: list[str]) -> Scored:
        language, references = example.document.language, example.references
        scores = {text: list(self.rouge.score(text, references).values()) for text in dict.fromkeys(summaries)}
        if self.bertscore:
            for text, score in zip(scores, self.bertscore.score(list(scores), references, language), strict=True):
                scores[text].append(score)
        words = {text: count_words(text) for text in scores}
        return Scored(
            example.id,
            language,
            len(references),
            summaries,
            np.array([words[text] for text in summaries]),
            np.array([scores[text] for text in summaries]),
        )


def _lines(summary: Summary) -> str:
    return "\n".join(unwrap(sentence.text) for sentence in summary.sentences)
