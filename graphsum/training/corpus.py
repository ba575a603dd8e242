"""The examples of one training, read once, and their division into taught and held-out ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from math import ceil

import numpy as np

from graphsum.errors import InputError
from graphsum.evaluate import BadRecord
from graphsum.evaluate.source import FEW_CHUNKS, Unread
from graphsum.runtime.progress import counter
from graphsum.runtime.workers import map_chunks

from .lessons import Teacher
from .shelf import Shelf

FEWEST_EXAMPLES = 10
_FOLDS = 5
# Fewer held-out documents than the first cannot tell a gain of a point or two from chance.
_ENOUGH_HELD_OUT, _MOST_HELD_OUT = 150, 1000


@dataclass
class Corpus:
    lessons: Shelf
    examples: Shelf
    size: int = 0
    repeats: int = 0
    """Left out, since a copy of a held-out document would be taught."""
    languages: Counter[str] = field(default_factory=Counter)
    bad_records: list[BadRecord] = field(default_factory=list)

    def read(self, teacher: Teacher, chunks: Iterable[list[Unread]], jobs: int | None) -> None:
        known: set[bytes] = set()
        with closing(map_chunks(teacher, chunks, jobs, FEW_CHUNKS)) as done, counter("Reading", None) as bar:
            for each in (each for chunk in done for each in chunk):
                bar.update()
                if isinstance(each, BadRecord):
                    self.bad_records.append(each)
                elif each.fingerprint in known:
                    self.repeats += 1
                else:
                    known.add(each.fingerprint)
                    self.languages[each.language] += 1
                    self.lessons.append(each.lesson)
                    self.examples.append(each.example)
        self.size = len(known)
        if self.size < FEWEST_EXAMPLES:
            cause = f"; {self.bad_records[0]}" if self.bad_records else ""
            raise InputError(
                f"training needs {FEWEST_EXAMPLES} different documents with summaries, better 100, "
                f"and the data has {self.size}{cause}"
            )

    def order(self, seed: int) -> list[int]:
        numbers: list[int] = np.random.default_rng(seed).permutation(self.size).tolist()
        return numbers

    def folds(self, seed: int) -> Iterator[tuple[list[int], list[int]]]:
        """The taught and the held-out examples. A small corpus holds out each fifth in turn."""
        order, size = self.order(seed), min(ceil(self.size / _FOLDS), _MOST_HELD_OUT)
        for first in range(0, min(self.size, _ENOUGH_HELD_OUT), size):
            yield order[:first] + order[first + size :], order[first : first + size]
