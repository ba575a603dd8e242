"""`graphsum batch`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from graphsum.runtime.inert import printable
from graphsum.runtime.progress import show_progress

from . import options
from .lengths import length_options
from .output import SOME_RECORDS_FAILED

if TYPE_CHECKING:
    from graphsum import Budget
    from graphsum.corpus.resume import Tally

_INTERRUPTED = 130
_OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".parquet", ".gz")


def _use_one_thread(ctx: click.Context, param: click.Parameter, jobs: int | None) -> int | None:
    """Before numpy or torch loads: their sums depend on the number of threads, and must equal a worker's."""
    from graphsum.runtime.workers import ONE_THREAD

    os.environ.update(ONE_THREAD)
    return jobs


@click.command("batch")
@click.argument("source", type=click.Path(readable=False, path_type=Path), metavar="IN")
@options.output_option
@options.method_option
@options.settings_option
@length_options
@options.query_option
@options.shape_options
@options.language_option
@options.encoding_option
@options.text_field_option
@options.id_field_option
@options.jobs_option(callback=_use_one_thread)
@click.option(
    "--ray",
    is_flag=False,
    flag_value="local",
    metavar="[ADDRESS]",
    help="Run on Ray Data: on the cluster at ADDRESS, or on a local Ray started for this run.",
)
def command(
    source: Path,
    output: str | None,
    method: str,
    settings: dict[str, Any],
    budget: Budget,
    query: str | None,
    language: str | None,
    encoding: str | None,
    text_field: str | None,
    id_field: str | None,
    jobs: int | None,
    ray: str | None,
) -> None:
    """Summarize each record of JSON lines, JSON, CSV or Parquet, or each file of a folder, into JSON lines.

    With -o, the same command resumes a run that was stopped. A bad record becomes a line with an "error",
    and makes the exit status 3.
    """
    from graphsum import load_method
    from graphsum.corpus.batch import write_batch
    from graphsum.corpus.entries import CorpusReader
    from graphsum.corpus.job import Job

    loaded = load_method(method, settings)
    job = Job(
        loaded, budget, query, language, CorpusReader(text_field=text_field, id_field=id_field, encoding=encoding)
    )
    path = None if output is None or output == "-" else Path(output)
    if path and path.suffix.lower() in _OTHER_FORMATS:
        raise click.UsageError(f"The output is plain JSON lines, not {path.suffix}; end its name in .jsonl.")
    try:
        with show_progress():
            tally = write_batch(job, source, path, jobs, ray)
    except KeyboardInterrupt:
        click.echo("Stopped; the same command resumes." if path else "Stopped.", err=True)
        raise SystemExit(_INTERRUPTED) from None
    click.echo(printable(_report(tally, source)), err=True)
    if tally.failed:
        raise SystemExit(SOME_RECORDS_FAILED)


def _report(tally: Tally, source: Path) -> str:
    from graphsum.corpus.entries import files_under, is_document

    parts = [f"{tally.done - tally.failed:,} summarized", f"{tally.failed:,} failed"]
    if tally.warned:
        parts.append(f"{tally.warned:,} with a warning")
    if tally.resumed:
        parts.append(f"{tally.resumed:,} of these in an earlier run")
    if source.is_dir() and (others := sum(not is_document(path) for path in files_under(source))):
        parts.append(f"{others:,} left out as not of a format that is read")
    first = f" First failure: {' '.join(tally.first_error.splitlines())}" if tally.first_error else ""
    warning = f" First warning: {tally.first_warning}." if tally.first_warning else ""
    return f"{', '.join(parts)}.{warning}{first}"
