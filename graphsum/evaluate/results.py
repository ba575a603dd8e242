"""The outcome of an evaluation, per document and as means."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from graphsum.text import Floats

from .rouge import Score
from .scoring import Scored
from .significance import RESAMPLES, confidence_intervals, paired_p_values
from .source import BadRecord
from .tables import SIGNIFICANCE, TITLES, mark, table

BASELINE = "lead"


class Estimate(NamedTuple):
    """A metric's means over the documents, from 0 to 1."""

    precision: float
    recall: float
    f1: float
    interval: tuple[float, float]
    """Of `f1`, at 95%."""
    p_value: float | None
    """Of `f1` against Lead's, paired and two-sided."""


class Row(NamedTuple):
    scores: Mapping[str, Estimate]
    words: float
    seconds: float | None
    """Per document; None for saved summaries."""
    reuses_vectors: bool
    """Whether `seconds` may leave out encoding that the cache or an earlier method had done."""


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Print it for a table. `evaluation["auto"].scores["rouge1"].f1` is one figure."""

    signature: str
    systems: tuple[str, ...]
    metrics: tuple[str, ...]
    documents: Sequence[Scored]
    bad_records: Sequence[BadRecord]
    seconds: Mapping[str, float]
    reusing_vectors: frozenset[str]
    protocol: str
    """Whose length and tokens were used, and why, in words."""

    @cached_property
    def _scores(self) -> Floats:
        return np.stack([document.scores for document in self.documents])

    def f1(self, system: str) -> Floats:
        """A row for each document and a column for each metric."""
        return self._scores[:, self.systems.index(system), :, -1]

    @cached_property
    def rows(self) -> dict[str, Row]:
        f1 = self._scores[..., -1]
        flat = (len(f1), -1)
        means = self._scores.mean(axis=0).tolist()
        intervals = confidence_intervals(f1.reshape(flat)).T.reshape(*f1.shape[1:], 2).tolist()
        p_values: dict[str, list[float]] = {}
        if BASELINE in self.systems:
            tested = paired_p_values((f1 - self.f1(BASELINE)[:, None]).reshape(flat)).reshape(f1.shape[1:])
            p_values = dict(zip(self.systems, map(np.ndarray.tolist, tested), strict=True))
            del p_values[BASELINE]
        words = np.mean([document.words for document in self.documents], axis=0).tolist()
        rows = {}
        for row, name in enumerate(self.systems):
            scores = {
                metric: Estimate._make(
                    (
                        *means[row][at],
                        tuple(intervals[row][at]),
                        p_values[name][at] if name in p_values else None,
                    )
                )
                for at, metric in enumerate(self.metrics)
            }
            seconds = self.seconds[name] / len(f1) if name in self.seconds else None
            rows[name] = Row(scores, words[row], seconds, name in self.reusing_vectors)
        return rows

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
            "documents": len(self.documents),
            "methods": {
                name: {
                    **{metric: estimate._asdict() for metric, estimate in row.scores.items()},
                    "words": row.words,
                    "seconds_per_document": row.seconds,
                    "reuses_vectors": row.reuses_vectors,
                }
                for name, row in self.rows.items()
            },
            "bad_records": [record._asdict() for record in self.bad_records],
        }

    def per_document(self) -> Iterator[dict[str, Any]]:
        """A record for each document and system, with the summary and its scores."""
        for document in self.documents:
            for system, summary, scores in zip(self.systems, document.summaries, document.scores, strict=True):
                named = zip(self.metrics, map(Score._make, scores.tolist()), strict=True)
                yield {
                    "id": document.id,
                    "method": system,
                    "summary": summary,
                    **{metric: score._asdict() for metric, score in named},
                }

    def table(self, markdown: bool = False) -> str:
        return _table(self, markdown)

    def __repr__(self) -> str:
        return self.table()


def _table(evaluation: Evaluation, markdown: bool) -> str:
    rows, lead = evaluation.rows, evaluation.rows.get(BASELINE)

    def figure(estimate: Estimate, metric: str) -> str:
        low, high = estimate.interval
        arrow = mark(estimate.f1 - lead.scores[metric].f1, estimate.p_value) if lead else ""
        return f"{100 * estimate.f1:.2f}{arrow or ('' if markdown else ' ')} [{100 * low:.1f}, {100 * high:.1f}]"

    header = ["Method", *(TITLES[metric] for metric in evaluation.metrics), "Words", "ms/doc"]
    body = [
        [
            name,
            *(figure(value, metric) for metric, value in row.scores.items()),
            f"{row.words:.1f}",
            _time(row),
        ]
        for name, row in rows.items()
    ]
    notes = [f"Protocol: {evaluation.protocol}", _scope(evaluation)]
    if lead and len(rows) > 1:
        notes.append(f"↑↓: above or below lead at p < {SIGNIFICANCE}, by a paired randomisation test.")
    if evaluation.reusing_vectors:
        notes.append("†: without the encoding that the cache or a method above had already done.")
    notes.append(f"`{evaluation.signature}`" if markdown else evaluation.signature)
    return table([header, *body], markdown) + "\n\n" + ("  \n" if markdown else "\n").join(notes)


def _time(row: Row) -> str:
    if row.seconds is None:
        return "-"
    return f"{1000 * row.seconds:.{2 if row.seconds < 0.01 else 0}f}{'†' * row.reuses_vectors}"


def _scope(evaluation: Evaluation) -> str:
    count = len(evaluation.documents)
    scope = f"Mean F1 of {count:,} document{'s' * (count != 1)}"
    if (references := sum(document.references for document in evaluation.documents)) > count:
        scope += f" with {references / count:.1f} references each"
    scope += f", and its 95% interval from {RESAMPLES:,} bootstrap resamples."
    return scope + (f" Bad records left out: {len(evaluation.bad_records):,}." if evaluation.bad_records else "")
