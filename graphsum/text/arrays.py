"""Names for the array types that all layers pass around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Bools = NDArray[np.bool_]
type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]


def sums_by(group: Ints, values: Floats, groups: int) -> Floats:
    """The sum of the `values` in each of `groups` groups. With no values, `bincount` alone would give integers."""
    return np.bincount(group, values, groups).astype(np.float64, copy=False)
