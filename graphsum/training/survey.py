"""A first pass over the training documents: their types of node and edge, their keys, and their features' ranges."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from graphsum.errors import require
from graphsum.graph import SENTENCE, EdgeType
from graphsum.learn.inputs import (
    DOCUMENTS,
    LEAST_DOCUMENTS,
    RECORD_FEATURES,
    KeyTable,
    NodeType,
    Schema,
    feature_matrix,
)
from graphsum.text import Floats, Ints, sums_by

from .lessons import Lesson

_MOST_COUNTED, _MOST_KEYS = 1_000_000, 200_000
_MOST_VECTORS, _DOCUMENTS_FOR_VECTOR = 4000, 10
# A feature that hardly varies must not be blown up into noise.
_LEAST_SCALE = 0.2


class _Tally:
    """The sums of the records by key. Past a bound the rarest keys are forgotten, so that memory stays flat."""

    def __init__(self) -> None:
        self._keys: list[Ints] = [np.zeros(0, dtype=np.int64)]
        self._records: list[Floats] = [np.zeros((0, 3), dtype=np.float32)]
        self._unmerged = 0

    def add(self, keys: Ints, records: Floats) -> None:
        distinct, first = np.unique(keys, return_index=True)
        self._keys.append(distinct)
        self._records.append(records[first])
        self._unmerged += len(distinct)
        if self._unmerged > _MOST_COUNTED:
            self._merge(_MOST_COUNTED, 1)

    def _merge(self, most: int, least_documents: int) -> None:
        keys, key = np.unique(np.concatenate(self._keys), return_inverse=True)
        columns = [sums_by(key, column, len(keys)) for column in np.concatenate(self._records).T]
        kept = _commonest(columns[DOCUMENTS], most, least_documents)
        self._keys, self._records = [keys[kept]], [np.stack(columns, axis=1)[kept].astype(np.float32)]
        self._unmerged = 0

    def table(self) -> KeyTable:
        self._merge(_MOST_KEYS, LEAST_DOCUMENTS)
        keys, records = np.append(-1, self._keys[0]), np.pad(self._records[0], ((1, 0), (0, 0)))
        rows = np.zeros(len(keys), dtype=np.int32)
        common = _commonest(records[:, DOCUMENTS], _MOST_VECTORS, _DOCUMENTS_FOR_VECTOR)
        rows[common] = np.arange(1, len(common) + 1)
        return KeyTable(keys, records, rows)


def _commonest(documents: Floats, most: int, least: int) -> Ints:
    return np.sort((-documents).argsort(kind="stable")[: min(most, np.count_nonzero(documents >= least))])


def survey(lessons: Iterable[Lesson], sample: Sequence[Lesson]) -> Schema:
    """The features' ranges come from the `sample` of the lessons."""
    widths: dict[str, dict[str, int]] = {SENTENCE: {}}
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    edge_types: dict[EdgeType, None] = {}
    for lesson in lessons:
        edge_types |= dict.fromkeys(lesson.graph.edges)
        for kind, nodes in lesson.graph.nodes.items():
            known = widths.setdefault(kind, {})
            for name, values in nodes.features.items():
                width = values.shape[1] if values.ndim > 1 else 1
                if known.setdefault(name, width) != width:
                    require(False, f"the documents' {name} differ in size; name one model for all their languages")
            if nodes.keys is not None:
                tallies[kind].add(nodes.keys, lesson.records[kind])
    node_types = {kind: _node_type(kind, own, tallies[kind].table(), sample) for kind, own in widths.items()}
    return Schema(node_types, tuple(edge_types))


def _node_type(kind: str, widths: Mapping[str, int], table: KeyTable, sample: Sequence[Lesson]) -> NodeType:
    count, sums = 0, np.zeros((2, RECORD_FEATURES + sum(widths.values())))
    for lesson in sample:
        if kind in lesson.graph.nodes:
            x = feature_matrix(lesson.graph.nodes[kind], widths, table, lesson.records.get(kind))[0].astype(np.float64)
            count += len(x)
            sums += x.sum(axis=0), (x * x).sum(axis=0)
    mean, square = sums / max(count, 1)
    scale = np.sqrt(np.maximum(square - mean**2, _LEAST_SCALE**2))
    return NodeType(widths, table, mean.astype(np.float32), scale.astype(np.float32))
