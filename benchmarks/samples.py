"""The sets of the sample folder, their budgets, and the halves for tuning and for reporting."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from graphsum import Budget
from graphsum.errors import InputError
from graphsum.evaluate import BadRecord, Example, Reading, read_examples
from graphsum.records import RecordOptions


class Sample(NamedTuple):
    language: str
    budget: Budget


SAMPLES = {
    "govreport": Sample("en", Budget(words=600)),
    "billsum": Sample("en", Budget(words=170)),
    "pubmed": Sample("en", Budget(words=205)),
    "arxiv": Sample("en", Budget(words=190)),
    "cnndm": Sample("en", Budget(words=65)),
    "ttnews": Sample("zh", Budget(sentences=1)),
    "chinanews": Sample("zh", Budget(sentences=1)),
    "newsbench": Sample("zh", Budget(chars=150)),
    "vcsum": Sample("zh", Budget(chars=160)),
}
SECTIONED = {"pubmed-sections": SAMPLES["pubmed"], "arxiv-sections": SAMPLES["arxiv"]}
GENRES = {"fudan-science": 136, "ectsum": 45, "scisummnet": 140, "multinews": 245, "qmsum": 125, "xlsum": None}
"""The words of a summary. Those of xlsum go by language."""
XLSUM_WORDS = {"zh": 86, "ja": 84, "es": 29, "ar": 26, "tr": 23, "uk": 22}


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    return (dict(record.checked_fields()) for record in RecordOptions().records(path))


def load(path: Path, reading: Reading | None = None, limit: int | None = None) -> list[Example]:
    """All examples of a file. A benchmark on part of one would mislead, so a bad record stops it."""
    examples = []
    for example in islice(read_examples(path, reading), limit):
        if isinstance(example, BadRecord):
            raise InputError(f"{path}, {example}")
        examples.append(example)
    return examples


def load_sample(folder: Path, name: str) -> list[Example]:
    return load(folder / f"{name}.jsonl")


def halves[Item](items: Sequence[Item]) -> tuple[Sequence[Item], Sequence[Item]]:
    """The even-numbered records (from 0), to tune on, and the odd-numbered ones, to report on."""
    return items[::2], items[1::2]
