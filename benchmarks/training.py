"""python -m benchmarks.training DATA_FOLDER: what `graphsum train` gains and costs, as in docs/training.md."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

import graphsum
from graphsum import Budget
from graphsum.api import MethodLike
from graphsum.evaluate import Example, Rouge, evaluate

from .output import duration, print_hardware, print_table
from .process import run_graphsum
from .samples import GENRES, SAMPLES, json_lines, load, load_sample

_ROUGE = Rouge(tokens="unicode", metrics=("rouge1", "rouge2"))
_GENRES, _OTHERS = ("ectsum", "fudan-science"), ("chinanews", "pubmed", "cnndm", "billsum")
_FEW, _SEEDS, _ABLATION_DOCUMENTS = 100, (0, 1, 2), 400
_ABLATIONS: Mapping[str, Mapping[str, Any]] = {
    "the default": {},
    "no message passing": {"layers": 0},
    "no term nodes": {"graph": {"type": "document", "terms": False}},
    "no section nodes": {"graph": {"type": "document", "sections": False}},
    "no edges between sentences": {"graph": {"type": "document", "order": False}},
}
_TIMED_COPIES, _LARGE_CORPUS = 10, 50_000


class Split(NamedTuple):
    taught: Sequence[Example]
    test: Sequence[Example]
    budget: Budget

    def trained(self, limit: int | None = None, **options: Any) -> MethodLike:
        return graphsum.train(self.taught[:limit], budget=self.budget, rouge=_ROUGE, **options).method

    def scores(self, methods: Mapping[str, MethodLike]) -> dict[str, list[float]]:
        rows = evaluate(self.test, methods, budget=self.budget, rouge=_ROUGE).rows
        return {name: [100 * score.f1 for score in row.scores.values()] for name, row in rows.items()}


def _file(folder: Path, name: str) -> Path:
    return folder / "genres" / f"{name}.jsonl.gz"


def _genre(folder: Path, name: str) -> Split:
    return Split(load(_file(folder, f"{name}-train")), load(_file(folder, name)), Budget(words=GENRES[name]))


def _figures(scores: Mapping[str, Sequence[float]]) -> list[str]:
    return ["/".join(f"{score:.1f}" for score in row) for row in scores.values()]


def genres(folder: Path, scratch: Path) -> None:
    rows = [["", "Lead", "auto", f"From {_FEW}", "From 800", "Training", "Time in batch"]]
    for name in _GENRES:
        split, model, length = _genre(folder, name), scratch / name, ("--words", GENRES[name])
        training = run_graphsum("train", _file(folder, f"{name}-train"), "-o", model, *length)
        scores = split.scores({"auto": "auto", "few": split.trained(_FEW), "all": model})
        corpus = _written(scratch / "timed.jsonl", iter(list(json_lines(_file(folder, name))) * _TIMED_COPIES))
        own, auto = (
            run_graphsum("batch", corpus, "-m", method, "-j", 1, *length).seconds for method in (model, "auto")
        )
        rows.append([name, *_figures(scores), duration(training.seconds), f"{own / auto:.1f}x auto's"])
    print_table("ROUGE-1/2 after training", rows)


def fifths(folder: Path, scratch: Path) -> None:
    rows = [["", "Lead", "auto", "Trained", "Network used"]]
    for name in _OTHERS:
        examples = load_sample(folder, name)
        split = Split([each for at, each in enumerate(examples) if at % 5], examples[::5], SAMPLES[name].budget)
        training = graphsum.train(split.taught, budget=split.budget, rouge=_ROUGE)
        scores = split.scores({"auto": "auto", "trained": training.method})
        rows.append([f"{name} ({len(split.taught)})", *_figures(scores), "yes" if training.verdict.is_better else "no"])
    print_table("ROUGE-1/2 on every fifth document, after training on the rest", rows)


def ablation(folder: Path, scratch: Path) -> None:
    splits, rows = [_genre(folder, name) for name in _GENRES], [["", *_GENRES]]
    for label, options in _ABLATIONS.items():
        cells = []
        for split in splits:
            models = {str(seed): split.trained(_ABLATION_DOCUMENTS, seed=seed, **options) for seed in _SEEDS}
            scores = split.scores(models)
            by_metric = zip(*map(scores.get, models), strict=True)
            cells.append(" / ".join(f"{mean(each):.1f} ± {stdev(each):.1f}" for each in by_metric))
        rows.append([label, *cells])
    print_table(f"ROUGE-1/2 from {_ABLATION_DOCUMENTS} documents: the mean and deviation of {len(_SEEDS)} seeds", rows)


def memory(folder: Path, scratch: Path) -> None:
    rows = [["Articles", "Time", "Largest process"]]
    for size in (_LARGE_CORPUS // 10, _LARGE_CORPUS):
        corpus = _written(scratch / "large.jsonl", islice(_ever_new(list(json_lines(folder / "ttnews.jsonl"))), size))
        usage = run_graphsum("train", corpus, "-o", scratch / "large", "--sentences", 1)
        rows.append([f"{size:,}", duration(usage.seconds), f"{usage.megabytes:.0f} MB"])
    print_table("Training on a corpus of TTNews's size", rows)


def _ever_new(records: Sequence[Mapping[str, Any]]) -> Iterator[dict[str, str]]:
    """Each copy ends in a sentence of random characters, so that it is no repeat and the vocabulary keeps growing."""
    lots = random.Random(0)
    for record in cycle(records):
        noise = "".join(chr(0x4E00 + lots.randrange(6000)) for _ in range(30))
        yield {"text": f"{record['text']}{noise}。", "summary": record["summary"]}


def _written(path: Path, records: Iterator[Mapping[str, Any]]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


_PARTS = {part.__name__: part for part in (genres, fifths, ablation, memory)}


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--part", "parts", type=click.Choice(list(_PARTS)), multiple=True, help="By default all.")
def main(folder: Path, parts: tuple[str, ...]) -> None:
    """Train on the samples in FOLDER, with no pretrained encoder."""
    print_hardware()
    with TemporaryDirectory() as scratch:
        for name in parts or _PARTS:
            _PARTS[name](folder, Path(scratch))


if __name__ == "__main__":
    main()
