"""Results as aligned text or Markdown."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .significance import RESAMPLES

if TYPE_CHECKING:
    from .results import Estimate, Evaluation, Row

TITLES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "rougeLsum": "ROUGE-Lsum",
    "bertscore": "BERTScore",
}
SIGNIFICANCE = 0.05
_MARKUP = re.compile(r"[\\|<>`*_\[\]]")


def table(rows: Sequence[Sequence[str]], markdown: bool = False) -> str:
    """The first row is the header. Only the first column may hold a user's text."""
    if markdown:
        cells = [[_MARKUP.sub(r"\\\g<0>", name), *rest] for name, *rest in rows]
        cells.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in cells)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def mark(difference: float, p_value: float | None) -> str:
    """An arrow for a significant difference."""
    return "" if p_value is None or p_value >= SIGNIFICANCE else "↑" if difference > 0 else "↓"


def evaluation_table(evaluation: Evaluation, markdown: bool = False) -> str:
    rows, lead = evaluation.rows, evaluation.rows.get("lead")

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
