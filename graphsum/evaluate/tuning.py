"""Searching a method's settings on labelled data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from graphsum.api import MethodLike, load_method
from graphsum.errors import SettingError, require, unknown
from graphsum.method.pipeline import ByLanguage, Method
from graphsum.recipes.parts import required_type
from graphsum.recipes.settings import applicable, configure, configured, has_setting, matching_settings

from .bertscore import BERTSCORE
from .results import BASELINE, Evaluation
from .rouge import METRICS, Rouge
from .run import evaluate
from .source import Data, Reading
from .variants import combinations

DEFAULT_GRID: Mapping[str, Sequence[Any]] = {
    "lambda1": (-1.0, -0.5, 0.0, 0.5, 1.0),
    "beta": (0.0, 0.3, 0.6),
    "alpha": (0.25, 0.5, 1.0),
    "granularity": (0.5, 1.0, 1.5),
    "graph_weight": (0.02, 0.1, 0.3),
}
"""Without a grid, those of these that the method uses are searched."""


class Trial(NamedTuple):
    settings: Mapping[str, Any]
    score: float


@dataclass(frozen=True)
class Tuning:
    method: Method
    """With the best settings, for the languages that the data has."""
    trials: Sequence[Trial]
    """Best first. The one with no settings is the method as it was, and wins a tie."""
    lead: float
    evaluation: Evaluation


def tune(
    data: Data,
    method: MethodLike,
    grid: Mapping[str, Sequence[Any]] | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    metrics: Sequence[str] = ("rouge1", "rouge2"),
    rouge: Rouge | None = None,
    reading: Reading | None = None,
    **options: Any,
) -> Tuning:
    """Try each combination of the values in `grid`, for the best mean F1 over `metrics`.

    `settings` are changed first, and the default grid leaves them alone. The data is read once, and each
    document encoded once. `options` are those of `evaluate`.
    """
    base, settings = load_method(method), settings or {}
    original = configure(base, settings)
    is_own_grid = bool(grid)
    grid = grid or _default_grid(original, settings)
    changes = [{}, *combinations(grid)]
    known = (*METRICS, BERTSCORE) if options.get("bertscore") else METRICS
    for metric in set(metrics) - set(known):
        raise unknown("metric", metric, known)
    require(len(metrics) > 0, "name a metric to tune for")
    methods, idle = zip(*(configured(base, applicable(base, settings, each)) for each in changes), strict=True)
    for name in set(grid).intersection(*idle[1:]):
        raise SettingError(idle[1][name])
    variants = {str(number): method for number, method in enumerate(methods)}
    rouge = replace(rouge or Rouge(), metrics=tuple(metric for metric in METRICS if metric in metrics))
    evaluation = evaluate(
        data, variants, rouge=rouge, reading=replace(reading or Reading(), usual_split="valid"), **options
    )
    scores = [float(evaluation.f1(name).mean()) for name in variants]
    trials = sorted(map(Trial, changes, scores), key=lambda trial: -trial.score)
    _require_effect(original, grid, is_own_grid, {document.language for document in evaluation.documents})
    best = methods[changes.index(dict(trials[0].settings))]
    if isinstance(original, ByLanguage):
        routes = {document.language: best.pipeline_for(document.language) for document in evaluation.documents}
        best = replace(original, languages={**original.languages, **routes})
    return Tuning(best, trials, float(evaluation.f1(BASELINE).mean()), evaluation)


def _require_effect(method: Method, grid: Iterable[str], each_must: bool, languages: set[str]) -> None:
    """Trials that differ only on the routes of other languages are all the same."""
    names = [name for name in grid if has_setting(method, name)]
    idle = [
        name
        for name in names
        if not any(setting.serves(code) for setting in matching_settings(method, name) for code in languages)
    ]
    if idle and (each_must or idle == names):
        raise SettingError(
            f"the setting {idle[0]!r} has no effect on documents in {', '.join(sorted(languages))}; "
            "name one of their route with --vary"
        )


def _default_grid(method: Method, fixed: Mapping[str, Any]) -> dict[str, Sequence[Any]]:
    grid = {}
    fixed_names = {name.replace("-", "_").rpartition(".")[2] for name in fixed}
    for name, values in DEFAULT_GRID.items():
        try:
            # C2F-FAR's beta is a count, and not PacSum's threshold.
            found = matching_settings(method, name)
            if name not in fixed_names and all(required_type(s.hint) is float and not s.unused for s in found):
                grid[name] = values
        except SettingError:
            continue
    require(bool(grid), "this method has none of the usual settings; name what to try with --vary NAME=A,B")
    return grid
