"""What one example teaches. This is the only place where a ranker's input meets a reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from os import PathLike
from typing import NamedTuple

import numpy as np

from graphsum.embed import vector_cache
from graphsum.evaluate import BadRecord, Example, Rouge
from graphsum.evaluate.oracle import Oracle
from graphsum.evaluate.source import ExampleReader, Unread
from graphsum.graph import SENTENCE
from graphsum.learn.features import Described
from graphsum.learn.inputs import MENTIONS, SALIENCE
from graphsum.method.learnt import Seen
from graphsum.method.pipeline import Method
from graphsum.method.rankers import Request
from graphsum.select import Budget, Limit
from graphsum.text import Floats, Ints, count_words, sums_by

from .shelf import packed
from .students import learnt_of

# The oracle takes one of several sentences that are nearly as good, and the others deserve credit too.
_LABEL_SHARE, _SHARPNESS = 0.25, 4


class Lesson(NamedTuple):
    graph: Described
    targets: Mapping[str, Floats]
    """For the sentences, shares that add up to 1. For nodes that a text can mention, whether the references do."""
    records: Mapping[str, Floats]
    """For each node with a key, what this document adds to that key's record."""
    reference_words: float


class Prepared(NamedTuple):
    """Packed where it is made, since the parent process only stores it."""

    fingerprint: bytes
    language: str
    lesson: bytes
    example: bytes


@dataclass(frozen=True)
class Teacher:
    """The work on one chunk of labelled data, wherever it runs."""

    reader: ExampleReader
    student: Method
    """Each of its pipelines has an untrained `Learnt`."""
    budget: Budget
    rouge: Rouge
    cache: str | PathLike[str] | None

    def __call__(self, chunk: Sequence[Unread]) -> list[Prepared | BadRecord]:
        with vector_cache(self.cache):
            return list(map(self._prepared, chunk))

    def _prepared(self, entry: Unread) -> Prepared | BadRecord:
        if isinstance(example := self.reader.scorable(entry, self.rouge), BadRecord):
            return example
        if not (document := example.document):
            return BadRecord(entry.place, "the document is empty; remove the record")
        pipeline = self.student.pipeline_for(document.language)
        prose, _, limit = pipeline.reading.for_summary(document, self.budget)
        (seen,) = learnt_of(pipeline).see([Request(prose, limit)])
        fingerprint = blake2b(document.text.encode(errors="replace"), digest_size=8).digest()
        return Prepared(fingerprint, document.language, packed(self._lesson(seen, example, limit)), packed(example))

    def _lesson(self, seen: Seen, example: Example, limit: Limit) -> Lesson:
        graph, references = seen.graph, example.references
        shares = _sentence_shares(Oracle(seen.document, references, self.rouge), limit)
        targets = {SENTENCE: shares}
        for kind, find in graph.finders.items():
            mentions = np.concatenate([np.unique(find(reference)) for reference in references]).astype(np.int64)
            targets[kind] = np.bincount(mentions, minlength=graph.nodes[kind]) / len(references)
        ties = graph.ties
        salience = len(shares) * sums_by(ties.node, shares[ties.sentence], ties.node_count) / ties.spread.clip(min=1)
        records = {
            kind: _records(nodes.keys, targets.get(kind, np.zeros(len(nodes.keys))), salience[graph.tie_span(kind)])
            for kind, nodes in seen.described.nodes.items()
            if nodes.keys is not None
        }
        words = max(sum(map(count_words, references)) / len(references), 1)
        return Lesson(_compact(seen.described), targets, records, words)


def _sentence_shares(oracle: Oracle, limit: Limit) -> Floats:
    chosen = oracle.choose(limit)
    merits = oracle.merits(max(len(chosen), 1))
    shares: Floats = (merits / (merits.max() or 1)) ** _SHARPNESS + 1e-9
    shares *= (1 - _LABEL_SHARE) / shares.sum()
    shares[chosen] += _LABEL_SHARE / max(len(chosen), 1)
    shares /= shares.sum()
    return shares


def _records(keys: Ints, mentions: Floats, salience: Floats) -> Floats:
    """Nodes that share a key, as figures do, share its mean."""
    _, key, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    records = np.ones((len(keys), 3), dtype=np.float32)
    for column, values in ((MENTIONS, mentions), (SALIENCE, salience)):
        records[:, column] = (sums_by(key, values, len(sizes)) / sizes)[key]
    return records


def _compact(graph: Described) -> Described:
    nodes = {
        kind: each._replace(features={name: values.astype(np.float32) for name, values in each.features.items()})
        for kind, each in graph.nodes.items()
    }
    return Described(nodes, graph.edges)
