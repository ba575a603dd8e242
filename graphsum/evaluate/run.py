"""Evaluating methods on labelled data."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from graphsum import registry
from graphsum.api import MethodLike, load_method
from graphsum.errors import InputError, require, unknown
from graphsum.recipes.settings import is_neural
from graphsum.runtime.progress import counter
from graphsum.runtime.workers import map_chunks
from graphsum.select import Budget

from .bertscore import BertScore
from .oracle import ORACLE
from .remembered import Memory, embedders_of, remembering
from .results import BASELINE, Evaluation
from .rouge import Rouge
from .saved import Saved
from .scoring import ChunkResult, OracleRow, Scoring, System
from .significance import RESAMPLES, SEED
from .source import FEW_CHUNKS, Data, Reading, chunks_of
from .variants import Grid, Run, label_of, seeded, variants, with_own


def evaluate(
    data: Data,
    methods: MethodLike | Sequence[MethodLike] | Mapping[str, MethodLike] = "auto",
    *,
    settings: Mapping[str, Any] | None = None,
    vary: Grid | None = None,
    seeds: int = 1,
    baseline: str | PathLike[str] = BASELINE,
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

    `data` is a file or folder, an iterable of records or Examples, a DataFrame or a Hugging Face data set. `methods`
    holds names ("oracle" is one), recipes or objects; a mapping names the rows. `settings` change the methods that have
    them, `vary` gives those a row for each combination of its values, and a method that has a seed runs with so many
    `seeds`. Each row is tested against the `baseline`, which is a row or a method.

    The `dataset`, named or told by the fields, gives the `budget` and ROUGE's tokens unless they are given. `limit`
    reads only the first records, `jobs` is the number of processes (by default one a core), and `cache` a file that
    keeps sentence vectors between runs.
    """
    reading = reading or Reading()
    if reading.references_only:
        require(bool(summaries) and not methods, "with no documents, only --summaries can be scored")
    named = _named(methods)
    rows = _rows(named, settings or {}, vary or {})
    if not reading.references_only:
        rows = {BASELINE: load_method(BASELINE), **rows}
    for path in [summaries] if isinstance(summaries, str | PathLike) else summaries:
        require(fspath(path) not in rows, f"two rows would be named {path}; give the file as ./{path}")
        rows[fspath(path)] = Saved.load(path, reading.encoding)
    require(isinstance(baseline, str | PathLike), "baseline must name a row; give the method itself among the methods")
    if (baseline := fspath(baseline)) not in rows and baseline != BASELINE:
        is_method = baseline in (ORACLE, *named, *registry.entries("method")) or registry.is_path(
            baseline, Path(baseline)
        )
        if reading.references_only or not is_method:
            raise unknown("baseline", baseline, rows)
        rival = named.get(baseline, baseline)
        rows[baseline] = OracleRow() if rival == ORACLE else with_own(load_method(rival), settings or {})[0]
    memory: Memory = {}
    systems, reusing = _runs(rows, seeds, memory, has_cache=bool(cache))
    reader, entries = replace(reading, dataset=dataset or reading.dataset).open(data)
    scoring = Scoring(reader, systems, *reader.protocol(budget, rouge), bertscore, cache, memory)
    with closing(map_chunks(scoring, chunks_of(entries, limit), jobs, FEW_CHUNKS)) as done:
        results = list(_with_progress(done, limit))
    evaluation = _gathered(results, scoring, fspath(data) if isinstance(data, str | PathLike) else "the data", limit)
    changes = ",".join(label_of({name: value}) for name, value in (settings or {}).items())
    signature = (
        evaluation.signature + f"|seeds:{seeds}" * (len(systems) > len(rows)) + f"|set:{changes}" * bool(changes)
    )
    return replace(evaluation, signature=signature, reusing_vectors=reusing, baseline=baseline)


def _named(methods: Any) -> dict[str, MethodLike]:
    if not isinstance(methods, Mapping):
        listed = methods if isinstance(methods, list | tuple) else [methods]
        methods = {
            fspath(method) if isinstance(method, str | PathLike) else f"method {number}": method
            for number, method in enumerate(listed, start=1)
        }
    return dict(methods)


def _rows(methods: Mapping[str, MethodLike], settings: Mapping[str, Any], grid: Grid) -> dict[str, System]:
    changed = variants({name: load_method(each) for name, each in methods.items() if each != ORACLE}, settings, grid)
    rows: dict[str, System] = {}
    for name in methods:
        rows.update(changed.get(name, {name: OracleRow()}))
    return rows


def _runs(
    rows: Mapping[str, System], seeds: int, memory: Memory, has_cache: bool
) -> tuple[dict[Run, System], frozenset[str]]:
    """The systems to run, and the rows whose time may lack work that the cache or an earlier row had done."""
    systems: dict[Run, System] = {}
    reusing, has_encoded, used = set(), has_cache, set[str]()
    for name, row in rows.items():
        if isinstance(row, Saved | OracleRow):
            systems[Run(name)] = row
            continue
        systems.update({run: remembering(each, memory) for run, each in seeded(name, row, seeds).items()})
        embedders, encodes = set(map(repr, embedders_of(row).values())), is_neural(row)
        if (encodes and has_encoded) or embedders & used:
            reusing.add(name)
        has_encoded, used = has_encoded or encodes, used | embedders
    return systems, frozenset(reusing)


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
    saved = {run.row: system for run, system in scoring.systems.items() if isinstance(system, Saved)}
    records = len(documents) + len(bad_records)
    for name, system in saved.items():
        # Without ids, one line too many or too few shifts all the rest.
        if not system.by_id and len(system.texts) != records and not len(system.texts) > records == limit:
            raise InputError(f"{name} has {len(system.texts):,} summaries for {records:,} records; give one for each")
    seconds = np.sum([result.seconds for result in results], axis=0).tolist()
    # Later seeds find the sentences encoded, so a row's time is that of its first.
    timed = reversed(list(zip(scoring.systems, seconds, strict=True)))
    return Evaluation(
        _signature(scoring, len(documents), {document.language for document in documents}),
        tuple(scoring.systems),
        scoring.metrics,
        documents,
        bad_records,
        {run.row: spent for run, spent in timed if run.row not in saved},
        _protocol(scoring),
    )


def _protocol(scoring: Scoring) -> str:
    name, grounds = scoring.reader.dataset.name, scoring.reader.grounds
    length = re.sub(r"\b(1 [a-z]+)s\b", r"\1", scoring.budget.describe())
    return f"{name} ({grounds}). Length: {length}. Tokens: {scoring.rouge.tokens}."


def _signature(scoring: Scoring, documents: int, languages: set[str]) -> str:
    parts = [
        f"graphsum:{version('graphsum')}",
        f"data:{scoring.reader.dataset.name}",
        f"docs:{documents}",
        f"length:{scoring.budget.describe().replace(', ', ',').replace(' ', '-')}",
        scoring.rouge.signature,
        *([scoring.bertscore.signature(languages)] if scoring.bertscore else []),
        f"resamples:{RESAMPLES}",
        f"seed:{SEED}",
    ]
    return "|".join(parts)
