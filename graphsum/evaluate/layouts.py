"""An evaluation in each output format."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, get_args

from graphsum.errors import unknown
from graphsum.runtime.inert import one_line, printable, to_json

from .significance import RESAMPLES
from .tables import SIGNIFICANCE, TITLES, Form, csv_table, latex_table, mark, table

if TYPE_CHECKING:
    from .results import Evaluation, Row

_ALL = "all"
_CSV_COLUMNS = ("", "_low", "_high", "_sd", "_p")


def laid_out(evaluation: Evaluation, form: Form) -> str:
    if form not in get_args(Form):
        raise unknown("format", form, get_args(Form))
    if form == "json":
        return to_json(evaluation.to_dict(), indent=2)
    parts = {_ALL: evaluation, **(evaluation.languages if len(evaluation.languages) > 1 else {})}
    if form == "csv":
        return printable(_csv(parts))
    tables, notes = [_cells(part, code, form) for code, part in parts.items()], _notes(evaluation, form)
    if form == "latex":
        comments = "\n".join(f"% {one_line(note)}" for note in (*notes, evaluation.signature))
        return printable("\n\n".join([comments, *map(latex_table, tables)]))
    markdown = form == "markdown"
    notes.append(f"`{evaluation.signature}`" if markdown else evaluation.signature)
    texts = [table(each, markdown) for each in tables]
    return printable("\n\n".join([*texts, ("  \n" if markdown else "\n").join(notes)]))


def _cells(evaluation: Evaluation, language: str, form: Form) -> list[list[str]]:
    baseline = evaluation.rows.get(evaluation.baseline)

    def figure(row: Row, metric: str) -> str:
        _, _, f1, (low, high), p_value, spread = row.scores[metric]
        arrow = mark(f1 - baseline.scores[metric].f1, p_value) if baseline else ""
        mean = f"{100 * f1:.2f}{arrow or ' ' * (form == 'table')}"
        seeds = "" if spread is None else f" ± {100 * spread:.2f}"
        return mean + seeds + f" [{100 * low:.1f}, {100 * high:.1f}]" * (form != "latex")

    corner = "Method" if language == _ALL else f"In {language} ({len(evaluation.documents):,})"
    rows = [[corner, *map(TITLES.__getitem__, evaluation.metrics), "Words", "ms/doc"]]
    for name, row in evaluation.rows.items():
        rows.append([name, *(figure(row, metric) for metric in evaluation.metrics), f"{row.words:.1f}", _time(row)])
    return rows if language == _ALL and form != "latex" else [row[:-1] for row in rows]


def _csv(parts: dict[str, Evaluation]) -> str:
    figures = [metric + suffix for metric in parts[_ALL].metrics for suffix in _CSV_COLUMNS]
    rows: list[list[Any]] = [["method", "language", "documents", "seeds", *figures, "words", "seconds_per_document"]]
    for language, part in parts.items():
        for name, row in part.rows.items():
            scores = [
                value for each in row.scores.values() for value in (each.f1, *each.interval, each.spread, each.p_value)
            ]
            numbers = [value and round(value, 6) for value in (*scores, row.words, row.seconds)]
            rows.append([name, language, len(part.documents), row.seeds, *numbers])
    return csv_table(rows)


def _time(row: Row) -> str:
    if row.seconds is None:
        return "-"
    return f"{1000 * row.seconds:.{2 if row.seconds < 0.01 else 0}f}{'†' * row.reuses_vectors}"


def _notes(evaluation: Evaluation, form: Form) -> list[str]:
    rows, count = evaluation.rows, len(evaluation.documents)
    scope = f"Mean F1 of {count:,} document{'s' * (count != 1)}"
    if (references := sum(document.references for document in evaluation.documents)) > count:
        scope += f" with {references / count:.1f} references each"
    scope += "." if form == "latex" else f", and its 95% interval from {RESAMPLES:,} bootstrap resamples."
    if evaluation.bad_records:
        scope += f" Bad records left out: {len(evaluation.bad_records):,}."
    notes = [f"Protocol: {evaluation.protocol}", scope]
    if (seeds := max(row.seeds for row in rows.values())) > 1:
        notes.append(f"±: the standard deviation over {seeds} seeds. Intervals and tests take each document's mean.")
    if evaluation.baseline in rows and len(rows) > 1:
        notes.append(f"↑↓: above or below {evaluation.baseline} at p < {SIGNIFICANCE}, by a paired randomisation test.")
    if evaluation.reusing_vectors and form != "latex":
        notes.append("†: without the encoding or embedding that the cache or a method above had already done.")
    return notes
