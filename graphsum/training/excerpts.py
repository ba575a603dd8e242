"""Runs of consecutive sentences, drawn evenly from a corpus of any size."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from graphsum.corpus.entries import CorpusReader
from graphsum.errors import InputError
from graphsum.evaluate import BadRecord
from graphsum.runtime.progress import counter
from graphsum.text import Document, check_language
from graphsum.text.passage import FAIR

_SENTENCES, _LONGEST_SENTENCE = 4, 1000
_FEWEST_DOCUMENTS, _HELD_OUT_EVERY, _MOST_HELD_OUT = 10, 10, 256


class Excerpt(NamedTuple):
    lot: float
    document: int
    sentences: list[str]


class Drawn(NamedTuple):
    taught: list[Excerpt]
    held_out: list[Excerpt]
    """From other documents. Both are in a random order."""
    documents: int
    language: str
    bad_records: list[BadRecord]


def draw_excerpts(
    reader: CorpusReader, source: Path | Iterable[Any], most: int, seed: int, language: str | None, limit: int | None
) -> Drawn:
    language, lots = language and check_language(language), random.Random(int(seed))
    taught: list[Excerpt] = []
    held_out: list[Excerpt] = []
    languages: Counter[str] = Counter()
    bad_records = []
    with counter("Reading", limit) as bar:
        for entry in islice(reader.entries(source), limit):
            bar.update()
            if isinstance(document := reader.read(entry, language), str):
                bad_records.append(BadRecord(entry.place or str(entry.id), document))
            elif runs := _runs(document):
                number = languages.total()
                languages[document.language] += 1
                heap, size = (
                    (held_out, _MOST_HELD_OUT) if number < 2 or not number % _HELD_OUT_EVERY else (taught, most)
                )
                for run in runs:
                    (heapq.heappush if len(heap) < size else heapq.heappushpop)(
                        heap, Excerpt(lots.random(), number, run)
                    )
    if (documents := languages.total()) < _FEWEST_DOCUMENTS:
        raise InputError(
            f"adapting an encoder needs {_FEWEST_DOCUMENTS} documents of two sentences or more, better thousands, "
            f"and the data has {documents}{f'; {bad_records[0]}' if bad_records else ''}"
        )
    return Drawn(sorted(taught), sorted(held_out), documents, languages.most_common(1)[0][0], bad_records)


def _runs(document: Document) -> list[list[str]]:
    texts = [
        text[:_LONGEST_SENTENCE]
        for text in document.take(np.flatnonzero(document.prose_weights() >= FAIR)).sentence_texts
    ]
    return [texts[first : first + _SENTENCES] for first in range(0, len(texts) - 1, _SENTENCES)]
