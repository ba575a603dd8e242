"""The search behind the methods' default settings. It sees only the tuning half of each set."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..output import print_table
from .study import Study

Grids = Sequence[tuple[str, Mapping[str, Sequence[Any]]]]

_LAMBDAS = (-0.5, 0.0, 0.25, 0.5, 0.75, 1.0)
_ENGLISH: Grids = (
    ("c2f-far", {"lambda1": ("none", *_LAMBDAS), "symbol_discount": (0.0, 2.5, 4.0, 10.0)}),
    ("pacsum", {"lambda1": _LAMBDAS, "beta": ("none", 0.0, 0.3, 0.45, 0.6)}),
    ("far", {"lambda1": (0.25, 0.5, 0.75, 1.0), "beta": (0.0, 0.3, 0.6)}),
    ("hge", {"lambda1": (0.25, 0.5, 0.75, 1.0), "beta": (0.0, 0.3, 0.6), "graph_weight": (0.05, 0.15, 0.4)}),
    ("c2f-hge", {"lambda1": (0.5, 0.75, 1.0), "graph_weight": (0.05, 0.15, 0.4)}),
)
_NEWS_LAMBDAS = (-4.0, -2.0, -1.0, -0.5, 0.0)
_CHINESE: Grids = (
    ("pacsum", {"lambda1": _NEWS_LAMBDAS, "beta": ("none", 0.0, 0.1, 0.3, 0.6)}),
    ("hge", {"lambda1": (-1.0, -0.5, 0.0, 0.3, 0.5), "beta": ("none", 0.0), "graph_weight": (0.2, 0.4, 0.7)}),
    ("hge", {"context": (2, 3, 4, 5), "keywords": (20, "none")}),
    ("c2f-hge", {"keywords": ("none",), "lambda1": (-2.0, -0.5, 0.0), "graph_weight": (0.15, 0.4)}),
)
_SHOWN = 4


def english(study: Study) -> None:
    _search(study, "en", _ENGLISH)


def chinese(study: Study) -> None:
    _search(study, "zh", _CHINESE)


def _search(study: Study, language: str, grids: Grids) -> None:
    sets = study.sets_in(language)
    # The noise of a set's mean falls with the root of its size.
    weights = np.sqrt([len(data.to_tune) for data in sets])
    for method, grid in grids:
        scores = defaultdict(list)
        for data in sets:
            tuning = study.tuned(data, method, grid)
            scores["lead"].append(100 * tuning.lead)
            for settings, score in tuning.trials:
                label = " ".join(f"{name}={value}" for name, value in settings.items())
                scores[label or "the default"].append(100 * score)
        means = {label: np.average(row, weights=weights) for label, row in scores.items()}
        ranked = sorted(means, key=lambda label: -means[label])
        shown = dict.fromkeys([*ranked[:_SHOWN], "the default", "lead"])
        rows = [[label, *(f"{score:.2f}" for score in (means[label], *scores[label]))] for label in shown]
        print_table(f"{method}: mean of ROUGE-1 and -2", [["Settings", "All", *(data.name for data in sets)], *rows])
