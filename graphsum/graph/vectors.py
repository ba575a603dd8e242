"""One vector per node, dense or sparse, and the few operations that rankers need."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphsum.text import Floats, Ints

_BLOCK_CELLS, _DENSE_CELLS = 4_000_000, 30_000


@dataclass(frozen=True)
class SparseVectors:
    """Non-zero entries, sorted by column and then by row.

    Importing scipy takes longer than summarizing a hundred articles, so the default method stays in this form.
    """

    row: Ints
    column: Ints
    value: Floats
    shape: tuple[int, int]


type Matrix = Any
"""A numpy array or a `scipy.sparse.csr_array`: both have `@`, an elementwise `*`, `sum` and row indexing."""
type Vectors = SparseVectors | Matrix


def as_matrix(vectors: Vectors) -> Matrix:
    if not isinstance(vectors, SparseVectors):
        return vectors
    from scipy.sparse import csr_array

    column = (np.diff(vectors.column, prepend=vectors.column[:1]) > 0).cumsum()
    return csr_array((vectors.value, (vectors.row, column)), shape=(vectors.shape[0], column.max(initial=0) + 1))


def dense(matrix: Matrix) -> Floats:
    array: Floats = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
    return array


def row_dots(left: Matrix, right: Matrix) -> Floats:
    dots: Floats = np.vecdot(left, right) if isinstance(left, np.ndarray) else (left * right).sum(axis=1)
    return dots


def row_cosines(left: Matrix, right: Matrix) -> Floats:
    """The cosine of each row with its counterpart; 0 where either is zero."""
    norms = np.sqrt(row_dots(left, left) * row_dots(right, right))
    cosines: Floats = row_dots(left, right) / np.where(norms > 0, norms, 1)
    return cosines


def group_cosines(matrix: Matrix, centres: Matrix, group: Ints) -> Floats:
    """The cosine of each row i with `centres[group[i]]`."""
    if isinstance(matrix, np.ndarray):
        return row_cosines(matrix, centres[group])
    # Repeating a large group's sparse centre for each of its rows would take quadratic memory.
    entries, centres = normalized(matrix).tocoo(), normalized(centres).sorted_indices()
    products = entries.data * centres[group[entries.row], entries.col] if entries.nnz else None
    return np.bincount(entries.row, products, len(group)).astype(np.float64)


def normalized(matrix: Matrix) -> Matrix:
    """Rows of length 1; zero rows stay zero."""
    norms = np.sqrt(row_dots(matrix, matrix))
    return scaled_rows(matrix, 1 / np.where(norms > 0, norms, 1))


def scaled_rows(matrix: Matrix, factors: Floats) -> Matrix:
    scaled = matrix * factors[:, None]
    return scaled if isinstance(scaled, np.ndarray) else scaled.tocsr()


def range_means(matrix: Matrix, starts: Ints, ends: Ints) -> Matrix:
    """The mean of the rows `starts[i]:ends[i]`, for each i."""
    from scipy.sparse import csr_array

    sizes = ends - starts
    bounds = np.concatenate(([0], sizes.cumsum()))
    rows = np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(sizes)
    shares = (1 / sizes).astype(np.result_type(matrix.dtype, np.float32)).repeat(sizes)
    return csr_array((shares, rows, bounds), shape=(len(sizes), matrix.shape[0])) @ matrix


def concatenate(left: Vectors, right: Vectors, left_weight: float) -> Matrix:
    """`[left; right]`, scaled so that a dot product is the weighted mean of the two cosines."""
    halves = [
        normalized(as_matrix(left)) * left_weight**0.5,
        normalized(as_matrix(right)) * (1 - left_weight) ** 0.5,
    ]
    if all(isinstance(half, np.ndarray) for half in halves):
        return np.hstack(halves)
    from scipy.sparse import csr_array, hstack

    return hstack([csr_array(half) for half in halves], format="csr")


def similarity_blocks(vectors: Vectors) -> Iterator[tuple[int, Floats]]:
    """The dot products of all rows, a bounded band of rows at a time, each with its first row's number."""
    matrix = as_matrix(vectors)
    count = matrix.shape[0]
    if not isinstance(matrix, np.ndarray) and count * matrix.shape[1] <= _DENSE_CELLS:
        matrix = matrix.toarray()  # so small a product is faster in BLAS
    transposed = matrix.T if isinstance(matrix, np.ndarray) else matrix.T.tocsr()
    step = max(1, _BLOCK_CELLS // max(count, 1))
    for first in range(0, count, step):
        yield first, dense((matrix if step >= count else matrix[first : first + step]) @ transposed)
