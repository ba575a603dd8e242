"""What keeps a sentence's score below those of the chosen ones."""

from collections.abc import Sequence

import numpy as np

from graphsum.rank import Ranking
from graphsum.rank.query import is_steered

_FACTORS = ("opening", "section", "novelty", "wording", "headings", "digest", "figures", "substance", "doubt", "learnt")
"""The parts that multiply a score. What is left of it comes from the graph, or from the question."""
_TINY = 1e-12


def weaknesses(ranking: Ranking, chosen: Sequence[int]) -> list[str | None]:
    """For each sentence, the part in which it falls furthest below the chosen sentences' median, if in any."""
    if not ranking.parts or not chosen:
        return [None] * len(ranking.scores)
    logs = {name: np.log(ranking.parts[name].clip(_TINY)) for name in _FACTORS if name in ranking.parts}
    scores = np.nan_to_num(ranking.scores.astype(np.float64))
    # Without factors a score may be negative, and only its order matters.
    rest = np.log(scores.clip(_TINY)) - sum(logs.values()) if logs else scores
    logs["question" if is_steered(ranking) else "ties"] = rest
    table = np.stack(list(logs.values()))
    shortfalls = np.median(table[:, list(chosen)], axis=1, keepdims=True) - table
    names = list(logs)
    return [
        names[at] if most > 0 else None
        for at, most in zip(shortfalls.argmax(axis=0), shortfalls.max(axis=0), strict=True)
    ]
