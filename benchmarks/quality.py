"""python -m benchmarks.quality DATA_FOLDER: every method on every sample set, as in docs/quality.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import numpy as np

from graphsum import registry
from graphsum.evaluate import BertScore, Evaluation, Rouge, evaluate
from graphsum.runtime.progress import show_progress

from .output import print_table
from .samples import SAMPLES, SECTIONED, halves, load_sample

_BERTSCORE_METHODS = ("lead", "auto", "hybrid", "c2f-far")
_BERTSCORE_MODELS = {"en": "distilbert/distilbert-base-uncased", "zh": "google-bert/bert-base-chinese"}
_ROUGE = Rouge(metrics=("rouge1", "rouge2"))


def _cell(f1: Sequence[float], digits: int = 1) -> str:
    return "/".join(f"{100 * value:.{digits}f}" for value in f1)


def _rouge_table(title: str, evaluations: Mapping[str, Evaluation], methods: Sequence[str], held_out: bool) -> None:
    rows = [["", *evaluations, "Mean"]]
    for method in methods:
        scores = (evaluation.f1(method) for evaluation in evaluations.values())
        means = [np.mean(halves(each)[1] if held_out else each, axis=0) for each in scores]
        rows.append([method, *map(_cell, means), _cell(np.mean(means, axis=0), 2)])
    print_table(title, rows)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--method", "methods", multiple=True, help="By default all, and the oracle.")
@click.option("--bertscore-documents", type=click.IntRange(0), default=30, show_default=True)
@click.option("--jobs", type=click.IntRange(1))
@click.option("--cache", type=click.Path(path_type=Path), help="Keep sentence vectors here between runs.")
def main(
    folder: Path, methods: tuple[str, ...], bertscore_documents: int, jobs: int | None, cache: Path | None
) -> None:
    """Score the methods on the sample FOLDER."""
    methods = methods or (*registry.entries("method"), "oracle")

    def run(name: str, methods: Sequence[str], held_out: bool = False, **options: object) -> Evaluation:
        examples, budget = load_sample(folder, name), {**SAMPLES, **SECTIONED}[name].budget
        examples = halves(examples)[1] if held_out else examples
        with show_progress():
            return evaluate(examples, methods, budget=budget, rouge=_ROUGE, jobs=jobs, cache=cache, **options)

    evaluations = {name: run(name, methods) for name in SAMPLES}
    _rouge_table("ROUGE-1/2, all documents", evaluations, methods, held_out=False)
    _rouge_table("ROUGE-1/2, the odd-numbered documents", evaluations, methods, held_out=True)
    for_papers = [method for method in methods if method in ("lead", "auto", "hybrid", "hiporank", "c2f-far")]
    _rouge_table("Papers with sections", {name: run(name, for_papers) for name in SECTIONED}, for_papers, False)
    if bertscore_documents:
        columns = []
        for name, sample in SAMPLES.items():
            metric = BertScore(_BERTSCORE_MODELS[sample.language], precision="auto")
            scored = run(name, _BERTSCORE_METHODS, held_out=True, bertscore=metric, limit=bertscore_documents)
            columns.append([scored[method].scores["bertscore"].f1 for method in _BERTSCORE_METHODS])
        rows = [
            [method, *(_cell([f1]) for f1 in row), _cell([row.mean()], 2)]
            for method, row in zip(_BERTSCORE_METHODS, np.transpose(columns), strict=True)
        ]
        print_table("BERTScore F1", [["", *SAMPLES, "Mean"], *rows])


if __name__ == "__main__":
    main()
