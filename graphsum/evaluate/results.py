"""The outcome of an evaluation, per document and as means."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from graphsum.text import Floats

from .rouge import Score
from .scoring import Scored
from .significance import confidence_intervals, paired_p_values
from .source import BadRecord
from .tables import Form
from .variants import Run

BASELINE = "lead"


class Estimate(NamedTuple):
    """A metric's means over the documents, from 0 to 1."""

    precision: float
    recall: float
    f1: float
    interval: tuple[float, float]
    """Of `f1`, at 95%."""
    p_value: float | None
    """Of `f1` against the baseline's, paired and two-sided."""
    spread: float | None = None
    """The standard deviation of `f1` over the seeds, if there are several."""


class Row(NamedTuple):
    scores: Mapping[str, Estimate]
    words: float
    seconds: float | None
    """Per document; None for saved summaries."""
    reuses_vectors: bool
    """Whether `seconds` may leave out encoding or embedding that the cache or an earlier method had done."""
    seeds: int = 1


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Print it for a table. `evaluation["auto"].scores["rouge1"].f1` is one figure."""

    signature: str
    runs: tuple[Run, ...]
    metrics: tuple[str, ...]
    documents: Sequence[Scored]
    bad_records: Sequence[BadRecord]
    seconds: Mapping[str, float]
    protocol: str
    """Whose length and tokens were used, and why, in words."""
    reusing_vectors: frozenset[str] = frozenset()
    baseline: str = BASELINE

    @property
    def systems(self) -> tuple[str, ...]:
        return tuple(self._columns)

    @cached_property
    def _columns(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for at, run in enumerate(self.runs):
            columns.setdefault(run.row, []).append(at)
        return columns

    @cached_property
    def _scores(self) -> Floats:
        return np.stack([document.scores for document in self.documents])

    def f1(self, system: str) -> Floats:
        """A row for each document and a column for each metric: the mean over the seeds."""
        means: Floats = self._scores[..., -1][:, self._columns[system]].mean(axis=1)
        return means

    @cached_property
    def rows(self) -> dict[str, Row]:
        f1 = np.stack(list(map(self.f1, self.systems)), axis=1)
        flat = (len(f1), -1)
        intervals = confidence_intervals(f1.reshape(flat)).T.reshape(*f1.shape[1:], 2).tolist()
        p_values: dict[str, list[float]] = {}
        if self.baseline in self.systems:
            tested = paired_p_values((f1 - self.f1(self.baseline)[:, None]).reshape(flat)).reshape(f1.shape[1:])
            p_values = dict(zip(self.systems, map(np.ndarray.tolist, tested), strict=True))
            del p_values[self.baseline]
        by_run, words = self._scores.mean(axis=0), np.mean([document.words for document in self.documents], axis=0)
        rows = {}
        for (name, columns), own_intervals in zip(self._columns.items(), intervals, strict=True):
            unknown = [None] * len(self.metrics)
            spreads = by_run[columns, :, -1].std(axis=0, ddof=1).tolist() if len(columns) > 1 else unknown
            parts = (by_run[columns].mean(axis=0).tolist(), own_intervals, p_values.get(name, unknown), spreads)
            scores = {
                metric: Estimate._make((*means, tuple(interval), p_value, spread))
                for metric, means, interval, p_value, spread in zip(self.metrics, *parts, strict=True)
            }
            seconds = self.seconds[name] / len(f1) if name in self.seconds else None
            rows[name] = Row(scores, float(words[columns].mean()), seconds, name in self.reusing_vectors, len(columns))
        return rows

    @cached_property
    def languages(self) -> dict[str, Evaluation]:
        """The scores of each language's documents alone, the commonest first. These have no times."""
        counts = Counter(document.language for document in self.documents)
        return {
            code: replace(self, documents=[each for each in self.documents if each.language == code], seconds={})
            for code, _ in counts.most_common()
        }

    def __getitem__(self, system: str) -> Row:
        return self.rows[system]

    def compare(self, system: str, other: str) -> dict[str, tuple[float, float]]:
        """For each metric, how far the mean F1 of `system` is above that of `other`, and its p-value."""
        differences = self.f1(system) - self.f1(other)
        tested = zip(differences.mean(axis=0).tolist(), paired_p_values(differences).tolist(), strict=True)
        return dict(zip(self.metrics, tested, strict=True))

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "signature": self.signature,
            "protocol": self.protocol,
            "baseline": self.baseline,
            **self._figures(),
            "languages": {code: each._figures() for code, each in self.languages.items()},
            "bad_records": [record._asdict() for record in self.bad_records],
        }

    def _figures(self) -> dict[str, Any]:
        methods = {
            name: {
                **{metric: estimate._asdict() for metric, estimate in row.scores.items()},
                "words": row.words,
                "seconds_per_document": row.seconds,
                "reuses_vectors": row.reuses_vectors,
                "seeds": row.seeds,
            }
            for name, row in self.rows.items()
        }
        return {"documents": len(self.documents), "methods": methods}

    def per_document(self) -> Iterator[dict[str, Any]]:
        """A record for each document, row and seed, with the summary and its scores."""
        for document in self.documents:
            for run, summary, scores in zip(self.runs, document.summaries, document.scores, strict=True):
                named = zip(self.metrics, map(Score._make, scores.tolist()), strict=True)
                yield {
                    "id": document.id,
                    "language": document.language,
                    "method": run.row,
                    "seed": run.seed,
                    "summary": summary,
                    **{metric: score._asdict() for metric, score in named},
                }

    def table(self, markdown: bool = False) -> str:
        return self.format("markdown" if markdown else "table")

    def format(self, form: Form) -> str:
        """As `--format` gives it."""
        from .layouts import laid_out

        return laid_out(self, form)

    def __repr__(self) -> str:
        return self.table()
