"""The data and options that every part of the benchmark shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from graphsum import Budget
from graphsum.api import MethodLike
from graphsum.evaluate import Evaluation, Example, Reading, Rouge, Tuning, evaluate, tune
from graphsum.evaluate.datasets import dataset_named
from graphsum.evaluate.tables import mark
from graphsum.evaluate.variants import Grid

from ..output import print_table
from ..samples import GENRES, SAMPLES, Sample, halves, load, load_sample

LONG_DOCUMENTS = ("govreport", "billsum", "arxiv", "pubmed")
CHINESE_NEWS = ("ttnews", "chinanews", "newsbench")
CHINESE_PAPERS = "fudan-science"
# BERT takes minutes for each hundred thousand characters, so these are tuned on fewer documents.
_MOST_TUNED = {"chinanews": 250, CHINESE_PAPERS: 40}
_MOST_TUNED_OF_FULL = 250
PAPER_METRICS = ("rouge1", "rouge2", "rougeLsum")


class Data(NamedTuple):
    name: str
    language: str | None
    budget: Budget
    rouge: Rouge
    to_tune: Sequence[Example]
    to_report: Sequence[Example]

    @classmethod
    def sample(cls, folder: Path, name: str, limit: int | None) -> Data:
        if name == CHINESE_PAPERS:
            examples, sample = load(folder / "genres" / f"{name}.jsonl.gz"), Sample("zh", Budget(words=GENRES[name]))
        else:
            examples, sample = load_sample(folder, name), SAMPLES[name]
        to_tune, to_report = halves(examples[:limit])
        return cls(name, *sample, Rouge(metrics=PAPER_METRICS), to_tune[: _MOST_TUNED.get(name)], to_report)

    @classmethod
    def full(cls, path: Path, name: str, limit: int | None) -> Data:
        """A data set as distributed. Every other one of its first documents is for tuning; the rest are reported."""
        dataset = dataset_named(name)
        examples = load(path, Reading(name), limit)
        rouge = Rouge(dataset.tokens, metrics=PAPER_METRICS)
        to_tune, to_report = halves(examples[: (end := 2 * _MOST_TUNED_OF_FULL)])
        return cls(dataset.name, dataset.language, dataset.budget, rouge, to_tune, [*to_report, *examples[end:]])

    @property
    def title(self) -> str:
        return f"{self.name} ({len(self.to_report):,})"


@dataclass(frozen=True)
class Study:
    sets: Sequence[Data]
    cache: Path
    jobs: int | None
    plots: Path
    bertscore_model: str
    bertscore_documents: int

    def sets_in(self, language: str) -> list[Data]:
        return [data for data in self.sets if data.language == language]

    def options(self, data: Data) -> dict[str, Any]:
        return {"budget": data.budget, "rouge": data.rouge, "jobs": self.jobs, "cache": self.cache}

    def tuned(self, data: Data, method: MethodLike, grid: Grid, most: int | None = None) -> Tuning:
        return tune(data.to_tune[:most], method, grid, **self.options(data))

    def evaluate(self, data: Data, methods: Mapping[str, MethodLike], **options: Any) -> Evaluation:
        return evaluate(data.to_report, methods, **self.options(data), **options)


def figures(evaluation: Evaluation, name: str) -> str:
    """ROUGE-1/2/Lsum, marked where ROUGE-1 differs from Lead's."""
    scores = evaluation[name].scores
    arrow = mark(scores["rouge1"].f1 - evaluation["lead"].scores["rouge1"].f1, scores["rouge1"].p_value)
    return "/".join(f"{100 * scores[metric].f1:.1f}" for metric in PAPER_METRICS) + f" {arrow}".rstrip()


def margin(gain: float, p_value: float) -> str:
    return f"{100 * gain:+.1f} ({'p < 0.001' if p_value < 0.001 else f'p = {p_value:.3f}'})"


def difference(evaluation: Evaluation, ours: str, theirs: str) -> str:
    return margin(*evaluation.compare(ours, theirs)["rouge1"])


def print_differences(evaluations: Mapping[str, Evaluation], pairs: Sequence[tuple[str, str]]) -> None:
    """The margins that a paper's claims rest on."""
    rows = [[" - ".join(pair), *(difference(each, *pair) for each in evaluations.values())] for pair in pairs]
    print_table("Paired differences in ROUGE-1", [["", *evaluations], *rows])
