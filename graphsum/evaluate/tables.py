"""Results as aligned text or Markdown."""

import re
from collections.abc import Sequence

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
