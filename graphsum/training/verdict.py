"""How the network did on documents that it was not taught."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphsum.evaluate import Evaluation
from graphsum.evaluate.results import BASELINE
from graphsum.evaluate.significance import paired_p_values
from graphsum.evaluate.tables import SIGNIFICANCE, TITLES, table
from graphsum.text import Floats

UNTRAINED, TRAINED = "untrained", "trained"


class Verdict(NamedTuple):
    documents: int
    scores: Mapping[str, Mapping[str, float]]
    """The mean F1, from 0 to 1, of "lead", "untrained" and "trained", by metric."""
    gain: float
    """Of "trained" over "untrained", in the mean of the metrics."""
    p_value: float
    """One-sided."""
    candidate: int
    """Which of the numbered systems was best, and is "trained"."""

    @classmethod
    def of(cls, folds: Sequence[Evaluation], candidates: int) -> "Verdict":
        def f1(system: object) -> Floats:
            return np.concatenate([fold.f1(str(system)) for fold in folds])

        best = max(range(candidates), key=lambda number: f1(number).mean())
        rows = {BASELINE: f1(BASELINE), UNTRAINED: f1(UNTRAINED), TRAINED: f1(best)}
        scores = {
            name: dict(zip(folds[0].metrics, row.mean(axis=0).tolist(), strict=True)) for name, row in rows.items()
        }
        gains = (rows[TRAINED] - rows[UNTRAINED]).mean(axis=1, keepdims=True)
        half = float(paired_p_values(gains)[0]) / 2
        return cls(len(gains), scores, float(gains.mean()), half if gains.mean() > 0 else 1 - half, best)

    @property
    def is_better(self) -> bool:
        return self.p_value < SIGNIFICANCE

    def report(self, base: str) -> str:
        rows = [
            [base if name == UNTRAINED else name, *(f"{100 * score:.2f}" for score in own.values())]
            for name, own in self.scores.items()
        ]
        header = [f"{self.documents:,} held-out documents", *map(TITLES.__getitem__, self.scores[TRAINED])]
        gain = f"{100 * self.gain:+.2f} points, p = {self.p_value:.3f}"
        outcome = (
            f"It beats {base} ({gain}). These documents also told it when to stop, so expect slightly less on others."
            if self.is_better
            else f"It did not beat {base}{' beyond chance' * (self.gain > 0)} ({gain}), so it is saved to summarize "
            f"as {base} does. More examples may help; --set trust=1 uses the network as it is."
        )
        return f"{table([header, *rows])}\n\n{outcome}"
