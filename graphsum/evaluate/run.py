"""Evaluating methods on labelled data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from os import PathLike, fspath
from typing import Any

import numpy as np

from graphsum.api import MethodLike, load_method
from graphsum.errors import InputError, require
from graphsum.recipes.settings import is_neural
from graphsum.runtime.progress import counter
from graphsum.runtime.workers import map_chunks
from graphsum.select import Budget

from .bertscore import BertScore
from .oracle import ORACLE
from .results import BASELINE, Evaluation
from .rouge import Rouge
from .saved import Saved
from .scoring import ChunkResult, OracleRow, Scoring, System
from .significance import RESAMPLES, SEED
from .source import FEW_CHUNKS, Data, Reading, chunks_of


def evaluate(
    data: Data,
    methods: MethodLike | Sequence[MethodLike] | Mapping[str, MethodLike] = "auto",
    *,
    dataset: str | None = None,
    budget: Budget | None = None,
    summaries: Sequence[str | PathLike[str]] = (),
    rouge: Rouge | None = None,
    bertscore: BertScore | None = None,
    reading: Reading | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    cache: str | PathLike[str] | None = None,
) -> Evaluation:
    """Score `methods`, Lead, and the files of saved `summaries` against the references in `data`.

    `data` is a file or folder, or an iterable of records or Examples. `methods` holds names ("oracle" is
    one), recipes or objects; a mapping names the rows. The `dataset`, named or told by the fields, gives the
    `budget` and ROUGE's tokens unless they are given. `limit` reads only the first records, `jobs` is the
    number of processes (by default one a core), and `cache` a file that keeps sentence vectors between runs.
    """
    reading = reading or Reading()
    systems = _systems(methods, summaries, reading)
    reader, entries = replace(reading, dataset=dataset or reading.dataset).open(data)
    scoring = Scoring(reader, systems, *reader.protocol(budget, rouge), bertscore, cache)
    with closing(map_chunks(scoring, chunks_of(entries, limit), jobs, FEW_CHUNKS)) as done:
        results = list(_with_progress(done, limit))
    return _gathered(results, scoring, fspath(data) if isinstance(data, str | PathLike) else "the data", limit)


def _systems(methods: Any, summaries: Sequence[str | PathLike[str]], reading: Reading) -> dict[str, System]:
    if not isinstance(methods, Mapping):
        listed = methods if isinstance(methods, list | tuple) else [methods]
        methods = {
            fspath(method) if isinstance(method, str | PathLike) else f"method {number}": method
            for number, method in enumerate(listed, start=1)
        }
    if reading.references_only:
        require(bool(summaries) and not methods, "with no documents, only --summaries can be scored")
    else:
        methods = {BASELINE: BASELINE, **methods}
    systems: dict[str, System] = {
        name: OracleRow() if method == ORACLE else load_method(method) for name, method in methods.items()
    }
    for path in [summaries] if isinstance(summaries, str | PathLike) else summaries:
        require(fspath(path) not in systems, f"two rows would be named {path}; give the file as ./{path}")
        systems[fspath(path)] = Saved.load(path, reading.encoding)
    return systems


def _with_progress(results: Iterable[ChunkResult], total: int | None) -> Iterator[ChunkResult]:
    with counter("Evaluating", total) as bar:
        for result in results:
            bar.update(len(result.documents) + len(result.bad_records))
            yield result


def _gathered(results: Sequence[ChunkResult], scoring: Scoring, source: str, limit: int | None) -> Evaluation:
    documents = [document for result in results for document in result.documents]
    bad_records = [record for result in results for record in result.bad_records]
    if not documents:
        raise InputError(
            f"no record of {source} can be scored; {bad_records[0]}"
            if bad_records
            else f"{source} holds no records; give documents with their reference summaries"
        )
    saved = {name: system for name, system in scoring.systems.items() if isinstance(system, Saved)}
    records = len(documents) + len(bad_records)
    for name, system in saved.items():
        # Without ids, one line too many or too few shifts all the rest.
        if not system.by_id and len(system.texts) != records and not len(system.texts) > records == limit:
            raise InputError(f"{name} has {len(system.texts):,} summaries for {records:,} records; give one for each")
    seconds = np.sum([result.seconds for result in results], axis=0).tolist()
    return Evaluation(
        _signature(scoring, len(documents), {document.language for document in documents}),
        tuple(scoring.systems),
        scoring.metrics,
        documents,
        bad_records,
        {name: spent for name, spent in zip(scoring.systems, seconds, strict=True) if name not in saved},
        _reusing_vectors(scoring),
        _protocol(scoring),
    )


def _reusing_vectors(scoring: Scoring) -> frozenset[str]:
    neural = [
        name
        for name, system in scoring.systems.items()
        if not isinstance(system, Saved | OracleRow) and is_neural(system)
    ]
    return frozenset(neural if scoring.cache else neural[1:])


def _length(budget: Budget) -> str:
    return next((f"{value} {unit}" for unit, value in vars(budget).items() if value and not callable(value)), "default")


def _protocol(scoring: Scoring) -> str:
    name, grounds = scoring.reader.dataset.name, scoring.reader.grounds
    return f"{name} ({grounds}). Length: {_length(scoring.budget)}. Tokens: {scoring.rouge.tokens}."


def _signature(scoring: Scoring, documents: int, languages: set[str]) -> str:
    parts = [
        f"graphsum:{version('graphsum')}",
        f"data:{scoring.reader.dataset.name}",
        f"docs:{documents}",
        f"length:{_length(scoring.budget).replace(' ', '-')}",
        scoring.rouge.signature,
        *([scoring.bertscore.signature(languages)] if scoring.bertscore else []),
        f"resamples:{RESAMPLES}",
        f"seed:{SEED}",
    ]
    return "|".join(parts)
