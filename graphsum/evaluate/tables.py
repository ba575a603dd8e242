"""Rows of results as aligned text, Markdown, LaTeX or CSV."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any, Literal

Form = Literal["table", "markdown", "json", "csv", "latex"]
TITLES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "rougeLsum": "ROUGE-Lsum",
    "bertscore": "BERTScore",
}
SIGNIFICANCE = 0.05
_MARKUP = re.compile(r"[\\|<>`*_\[\]]")
_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%&_{}"},
        # After the `\\` that ends a row, a bracket or a star would be its option.
        **{mark: f"{{{mark}}}" for mark in "[]*"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "↑": r"$^\uparrow$",
        "↓": r"$^\downarrow$",
    }
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def table(rows: Sequence[Sequence[str]], markdown: bool = False) -> str:
    """The first row is the header. Only the first column may hold a user's text."""
    if markdown:
        cells = [[_MARKUP.sub(r"\\\g<0>", name), *rest] for name, *rest in rows]
        cells.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in cells)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def latex_table(rows: Sequence[Sequence[str]]) -> str:
    """A `tabular` that needs no package."""
    header, *body = (" & ".join(" ".join(cell.split()).translate(_LATEX) for cell in row) + r" \\" for row in rows)
    opening = rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    return "\n".join([opening, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}"])


def csv_table(rows: Sequence[Sequence[Any]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return file.getvalue()


def mark(difference: float, p_value: float | None) -> str:
    """An arrow for a significant difference."""
    return "" if p_value is None or p_value >= SIGNIFICANCE else "↑" if difference > 0 else "↓"
