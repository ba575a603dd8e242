"""HGE's three tables, as means over seeds: methods, edge types, and word or keyword nodes."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from graphsum import load_method
from graphsum.api import MethodLike
from graphsum.evaluate import Evaluation
from graphsum.evaluate.significance import paired_p_values
from graphsum.evaluate.variants import label_of
from graphsum_plugins.methods.pacsum import CHINESE_BERT

from ..output import print_table
from .baselines import baselines
from .study import Study, difference, margin

_SEEDS = 5
_VARIANTS = {
    "no graph": {"embedder": None},
    "W-S edges": {"word_word": False, "sentence_sentence": False},
    "W-S and W-W edges": {"sentence_sentence": False},
    "W-S and S-S edges": {"word_word": False},
    "20 keywords": {"keywords": 20},
    "untyped walks": {"typed": False},
    "embedder=gnn": {"embedder": "gnn"},
}
_LAMBDAS = (-4.0, -1.0, -0.5, 0.0, 0.3, 0.6)
_GRIDS = {
    "pacsum": {"lambda1": _LAMBDAS, "beta": ("none", 0.0, 0.1, 0.3, 0.6)},
    "hge": {"lambda1": _LAMBDAS, "graph_weight": (0.1, 0.2, 0.4, 0.7, 0.9)},
}


def tables(study: Study) -> None:
    compared = {**baselines(CHINESE_BERT), "hge": "hge", "c2f-hge": "c2f-hge"}
    variants = {name: load_method("hge", changes) for name, changes in _VARIANTS.items()}
    evaluations, chosen = {}, [["Method"], *([name] for name in _GRIDS)]
    for data in study.sets_in("zh"):
        tuned: dict[str, MethodLike] = {}
        chosen[0].append(data.name)
        for row, (name, grid) in zip(chosen[1:], _GRIDS.items(), strict=True):
            tuning = study.tuned(data, name, grid)
            tuned[f"{name}, tuned for the set"] = tuning.method
            row.append(label_of(tuning.trials[0].settings) or "the default")
        evaluations[data.title] = study.evaluate(data, compared | tuned | variants, seeds=_SEEDS)
    for title, names in (("Table 1, methods", compared | tuned), ("Tables 2 and 3, the graph", ["hge", *variants])):
        rows = [[name, *_cells(evaluations, name)] for name in names]
        print_table(
            f"HGE, {title}: ROUGE-1 ± its deviation over {_SEEDS} seeds / ROUGE-2", [["", *evaluations, "Mean"], *rows]
        )
    print_table("The settings that won on the tuning half", chosen)
    pairs = [*(("hge", rival) for rival in ("lead", "pacsum", *variants)), tuple(reversed(tuned))]
    rows = [
        [" - ".join(pair), *(difference(each, *pair) for each in evaluations.values()), _overall(evaluations, *pair)]
        for pair in pairs
    ]
    print_table("Paired differences in ROUGE-1", [["", *evaluations, "Mean"], *rows])
    rows = [
        [name, *(f"{_agreement(each, name):.0%}" for each in evaluations.values())]
        for name in ("hge", "untyped walks", "embedder=gnn")
    ]
    print_table("How often two seeds give the same summary", [["", *evaluations], *rows])


def _columns(evaluation: Evaluation, name: str) -> list[int]:
    return [at for at, run in enumerate(evaluation.runs) if run.row == name]


def _cells(evaluations: Mapping[str, Evaluation], name: str) -> list[str]:
    """A cell for each set, and one for their mean."""
    by_seed = [
        100 * np.mean([document.scores[_columns(each, name), :2, -1] for document in each.documents], axis=0)
        for each in evaluations.values()
    ]
    return [
        f"{first.mean():.1f}{f' ± {first.std(ddof=1):.1f}' if len(first) > 1 else ''} / {second.mean():.1f}"
        for first, second in (each.T for each in (*by_seed, np.mean(by_seed, axis=0)))
    ]


def _overall(evaluations: Mapping[str, Evaluation], ours: str, theirs: str) -> str:
    """Each set weighs the same, whatever its size."""
    gains = [(each.f1(ours) - each.f1(theirs))[:, :1] / len(each.documents) for each in evaluations.values()]
    shares = np.concatenate(gains) / len(gains)
    return margin(float(shares.sum()), float(paired_p_values(shares)[0]))


def _agreement(evaluation: Evaluation, name: str) -> float:
    pairs = list(combinations(_columns(evaluation, name), 2))
    return float(np.mean([each.summaries[a] == each.summaries[b] for each in evaluation.documents for a, b in pairs]))
