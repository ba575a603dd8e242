"""How the network did on documents that it was not taught."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphsum.evaluate import Evaluation
from graphsum.evaluate.results import BASELINE
from graphsum.evaluate.significance import paired_p_values
from graphsum.evaluate.tables import SIGNIFICANCE, TITLES, table

UNTRAINED, TRAINED = "untrained", "trained"


class Verdict(NamedTuple):
    documents: int
    scores: Mapping[str, Mapping[str, float]]
    """The mean F1, from 0 to 1, of "lead", "untrained" and "trained", by metric."""
    gain: float
    """Of "trained" over "untrained", in the metric where that is least sure."""
    p_value: float
    """Of that gain, two-sided."""
    metric: str

    @classmethod
    def of(cls, folds: Sequence[Evaluation]) -> Verdict:
        metrics = folds[0].metrics
        f1 = {name: np.concatenate([fold.f1(name) for fold in folds]) for name in (BASELINE, UNTRAINED, TRAINED)}
        scores = {name: dict(zip(metrics, rows.mean(axis=0).tolist(), strict=True)) for name, rows in f1.items()}
        differences = f1[TRAINED] - f1[UNTRAINED]
        gains, p_values = differences.mean(axis=0), paired_p_values(differences)
        at = int(gains.argmin() if gains.min() <= 0 else p_values.argmax())
        return cls(len(differences), scores, float(gains[at]), float(p_values[at]), metrics[at])

    @property
    def is_better(self) -> bool:
        return self.gain > 0 and self.p_value < SIGNIFICANCE

    def report(self, base: str, language: str, is_forced: bool) -> str:
        rows = [
            [base if name == UNTRAINED else name, *(f"{100 * score:.2f}" for score in own.values())]
            for name, own in self.scores.items()
        ]
        header = [f"{self.documents:,} held out, in {language}", *map(TITLES.__getitem__, self.scores[TRAINED])]
        gain = f"{TITLES[self.metric]} {100 * self.gain:+.2f}, p = {self.p_value:.4f}"
        if self.is_better:
            outcome = (
                f"It beats {base} ({gain}). These documents also chose when to stop; others may gain a little less."
            )
        else:
            outcome = f"It did not beat {base}{' beyond chance' * (self.gain > 0)} ({gain}), " + (
                "and is used anyway, since trust was set."
                if is_forced
                else f"so it is saved to summarize as {base} does. More examples may help. "
                "To use it anyway, train with --set trust=1."
            )
        return f"{table([header, *rows])}\n\n{outcome}"
