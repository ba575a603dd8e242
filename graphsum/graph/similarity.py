"""Explicit edges from pairwise similarities, without an n x n matrix."""

from collections.abc import Iterable

import numpy as np

from graphsum.text import Floats

from .graph import Edges

MAX_EDGES = 2_000_000


def similarity_edges(blocks: Iterable[tuple[int, Floats]], threshold: float = 0.0) -> Edges:
    """An edge for each pair more similar than `threshold`, from the bands that `similarity_blocks` gives.

    Past 2,000 nodes the edges could exceed `MAX_EDGES`, so each node keeps only its strongest.
    """
    sources, targets, weights = [], [], []
    count = most = 0
    for first, block in blocks:
        count = block.shape[1]
        most = count if count * count <= 2 * MAX_EDGES else max(MAX_EDGES // count, 1)
        rows = np.arange(len(block))
        if most == count:
            # In two dimensions, `nonzero` is several times slower.
            cells = ((block > threshold) & (np.arange(count) > first + rows[:, None])).ravel().nonzero()[0]
            source, target = cells // count, cells - cells // count * count
        else:
            block[rows, rows + first] = threshold
            source, target = _strongest(block, threshold, most)
        sources.append(source + first)
        targets.append(target)
        weights.append(block.take(source * count + target))
    if not sources:
        return Edges.of([], [])
    source, target, weight = np.concatenate(sources), np.concatenate(targets), np.concatenate(weights)
    if most == count:
        return Edges(source, target, weight)
    low, high = np.minimum(source, target), np.maximum(source, target)
    _, once = np.unique(low * count + high, return_index=True)
    return Edges(low[once], high[once], weight[once])


def _strongest(block: Floats, threshold: float, most: int) -> tuple[np.ndarray, np.ndarray]:
    weakest_kept = np.partition(block, -most, axis=1)[:, -most, None]
    source, target = (block >= np.maximum(weakest_kept, np.nextafter(block.dtype.type(threshold), np.inf))).nonzero()
    # Ties could keep a whole row; the earliest win.
    kept = np.arange(len(source)) - source.searchsorted(source) < 2 * most
    return source[kept], target[kept]
