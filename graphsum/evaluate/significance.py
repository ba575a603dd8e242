"""How far a mean can be trusted. Both functions take a row per document and a column per score."""

import numpy as np

from graphsum.text import Floats

RESAMPLES = 2000
SEED = 0
_BATCH = 100


def confidence_intervals(scores: Floats) -> Floats:
    """The 95% percentile bootstrap interval of each column's mean: a row of lows and a row of highs."""
    count = len(scores)
    random = np.random.default_rng(SEED)
    means = [
        np.bincount(random.integers(count, size=count), minlength=count) @ scores / count for _ in range(RESAMPLES)
    ]
    return np.quantile(means, [0.025, 0.975], axis=0)


def paired_p_values(differences: Floats) -> Floats:
    """The two-sided p of each column's mean being zero, by approximate randomisation (Noreen 1989).

    If two systems are equally good, swapping their scores on any document is as likely as not.
    """
    random = np.random.default_rng(SEED)
    observed = np.abs(differences.sum(axis=0)) - 1e-9  # so that rounding does not break a tie
    as_extreme = np.zeros(differences.shape[1])
    for _ in range(RESAMPLES // _BATCH):
        signs = 2.0 * random.integers(2, size=(_BATCH, len(differences)), dtype=np.int8) - 1
        as_extreme += (np.abs(signs @ differences) >= observed).sum(axis=0)
    return (as_extreme + 1) / (RESAMPLES + 1)
