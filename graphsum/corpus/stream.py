"""Summaries of a corpus as a stream."""

import warnings
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from os import PathLike
from pathlib import Path
from typing import Any

from graphsum.api import MethodLike, load_method, with_outline
from graphsum.errors import GraphsumWarning, require
from graphsum.runtime.workers import map_chunks
from graphsum.select import Budget

from .entries import CorpusReader, Entry
from .job import Job, Result
from .ray_data import map_on_ray


def summarize_many(
    source: str | PathLike[str] | Iterable[Any],
    method: MethodLike = "auto",
    *,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
    count_tokens: Callable[[str], int] | None = None,
    query: str | None = None,
    outline: int | None = None,
    language: str | None = None,
    settings: Mapping[str, Any] | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    ray: str | None = None,
) -> Generator[Result]:
    """Summarize each document of a corpus, lazily and in order, with the options of `summarize`.

    `source` is the path of a corpus file or folder, or an iterable of texts, records, Documents or Paths.
    A bad one gives a `Result` with an `error`. A pandas Series' index gives the ids. The work runs on `jobs`
    processes (by default one a core), or on Ray if `ray` is "local" or a cluster's address.
    """
    budget = Budget(sentences, words, chars, ratio, tokens, count_tokens)
    reader = CorpusReader(text_field=text_field, id_field=id_field, encoding=encoding)
    job = Job(load_method(method, with_outline(settings, outline)), budget, query, language, reader)
    require(
        not isinstance(source, Mapping) and not hasattr(source, "columns"),
        "iterating this source gives its keys; pass its texts or its records, as in frame['text']",
    )
    chunks = job.chunks(Path(source) if isinstance(source, str | PathLike) else source)

    def results() -> Generator[Result]:
        with closing(run_chunks(job.results, chunks, jobs, ray)) as done:
            for chunk in done:
                for result in chunk:
                    for message in result.summary.document.warnings if result.summary else ():
                        warnings.warn(f"{result.id}: {message}", GraphsumWarning, stacklevel=2)
                    yield result

    return results()


def run_chunks[Output](
    work: Callable[[list[Entry]], Output], chunks: Iterable[list[Entry]], jobs: int | None, ray: str | None
) -> Generator[Output]:
    return map_on_ray(work, chunks, ray, jobs) if ray else map_chunks(work, chunks, jobs)
