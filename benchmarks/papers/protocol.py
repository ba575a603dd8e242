"""C2F-FAR's Tables 2 and 3 under its own protocol, with the same tuning for each method and data set."""

from collections.abc import Sequence
from dataclasses import dataclass

from graphsum import Budget, Document, Pipeline, Summary, load_method
from graphsum.api import MethodLike
from graphsum.embed import Transformer
from graphsum.evaluate.variants import label_of

from ..output import print_table
from . import published
from .baselines import baselines
from .study import Study, figures, print_differences

_ENCODER = Transformer(pooling="cls", normalize=False)
_LAMBDAS, _THRESHOLDS = (-0.5, 0.0, 0.25, 0.5, 0.75, 1.0), ("none", 0.0, 0.3, 0.45, 0.6)
_GRIDS = {
    "pacsum": {"lambda1": _LAMBDAS, "beta": _THRESHOLDS},
    "far": {"lambda1": _LAMBDAS, "beta": _THRESHOLDS},
    "c2f-far": {"lambda1": _LAMBDAS, "granularity": (0.0, 0.5, 1.0, 1.5, 2.0)},
}
_NO_ADDITIONS = {"symbol_discount": 0.0, "lambda1": 1.0}
_MOST_TUNED = 40
_STEPS_OFF = {"keeping all blocks": {"alpha": 1.0}, "keeping all of a block": {"beta": 10**9}}


@dataclass(frozen=True)
class _FirstWords:
    """The paper's Lead is measured in words, where the other methods take k sentences."""

    words: int

    def summarize(self, documents: Sequence[Document], budget: Budget, query: str | None = None) -> list[Summary]:
        return load_method("lead").summarize(documents, Budget(words=self.words))

    def pipeline_for(self, language: str) -> Pipeline:
        return load_method("lead").pipeline_for(language)


def protocol(study: Study) -> None:
    """The top k sentences, by the raw dot products of [CLS] vectors."""
    evaluations, chosen = {}, [["Method"], *([name] for name in _GRIDS)]
    for own in study.sets_in("en"):
        sentences, words = published.LENGTHS[own.name]
        data = own._replace(budget=Budget(sentences=sentences))
        methods: dict[str, MethodLike] = {**baselines(Transformer(pooling="cls")), "lead": _FirstWords(words)}
        chosen[0].append(data.name)
        for row, (name, grid) in zip(chosen[1:], _GRIDS.items(), strict=True):
            as_published = load_method(name, {"encoder": _ENCODER, **(_NO_ADDITIONS if name == "c2f-far" else {})})
            tuning = study.tuned(data, as_published.pipeline_for("en"), grid, _MOST_TUNED)
            methods[name] = tuning.method
            row.append(label_of(tuning.trials[0].settings) or "the default")
        without = {label: load_method(methods["c2f-far"], change) for label, change in _STEPS_OFF.items()}
        evaluations[data.name] = study.evaluate(data, methods | without)
    rows = [["Method", *(data.title for data in study.sets_in("en"))]]
    for name in methods:
        cells = (
            f"{figures(each, name)} ({'/'.join(published.QUALITY[name, key][:2])})" for key, each in evaluations.items()
        )
        rows.append([name, *cells])
    print_table("C2F-FAR, Tables 2 and 3, under its protocol: ROUGE-1/2/Lsum (published ROUGE-1/2)", rows)
    print_table("The settings that won on the tuning half", chosen)
    pairs = [("c2f-far", rival) for rival in ("lead", "pacsum", "far")]
    print_differences(evaluations, pairs + [(label, "c2f-far") for label in _STEPS_OFF])
