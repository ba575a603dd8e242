"""python -m benchmarks.genres SHARED_FOLDER: other genres and real documents, as in docs/quality.md."""

import runpy
import warnings
from pathlib import Path
from statistics import mean

import click

import graphsum
from graphsum.evaluate import Rouge

from .output import print_table
from .samples import GENRES, XLSUM_WORDS, json_lines

_ROUGE = Rouge(tokens="unicode", metrics=("rouge1", "rouge2"))


def genre_rouge(folder: Path, name: str, method: graphsum.api.MethodLike) -> str:
    scores = []
    for record in json_lines(folder / "genres" / f"{name}.jsonl.gz"):
        words = GENRES[name] or XLSUM_WORDS[record["language"]]
        summary = graphsum.summarize(record.get("documents") or record["text"], method, words=words)
        scores.append(_ROUGE.score(summary.text, record["summary"]))
    return "/".join(f"{100 * mean(score[metric].f1 for score in scores):.1f}" for metric in _ROUGE.metrics)


def _documents_row(folder: Path, method: str) -> list[str]:
    """The folder brings its own scorer, which defines the figures."""
    scorer, labels = runpy.run_path(str(folder / "score.py")), list(json_lines(folder / "labels.jsonl"))
    with warnings.catch_warnings(action="ignore", category=graphsum.GraphsumWarning):
        rows = [scorer["score"](label, folder / "files", method) for label in labels]
    total = scorer["totals"](rows)
    chinese = scorer["totals"]([row for row, label in zip(rows, labels, strict=True) if label["language"] == "zh"])
    facts = (f"{each['facts']:.0f}%" for each in (total, chinese))
    return [method, *facts, f"{total['debris']} of {len(rows)}", f"{total['leaning']:.1f}%"]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--method", "methods", multiple=True, default=("auto", "lead", "textrank"), show_default=True)
def main(folder: Path, methods: tuple[str, ...]) -> None:
    """Score the methods on `documents/` and `data/genres/` in FOLDER."""
    rows = [_documents_row(folder / "documents", method) for method in methods]
    print_table("Real documents", [["", "Facts", "Facts in Chinese", "With debris", "Leaning sentences"], *rows])
    rows = [[method, *(genre_rouge(folder / "data", name, method) for name in GENRES)] for method in methods]
    print_table("ROUGE-1/2 on other genres", [["", *GENRES], *rows])


if __name__ == "__main__":
    main()
