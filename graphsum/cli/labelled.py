"""What the commands on labelled data share: their options, and how they end."""

from collections.abc import Sequence
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from graphsum.errors import InputError
from graphsum.runtime.inert import printable
from graphsum.runtime.progress import show_progress

from . import options
from .lengths import length_options
from .output import SOME_RECORDS_FAILED, refuse_overwriting

if TYPE_CHECKING:
    from graphsum.evaluate import BadRecord

FORMATS = {".txt": "table", ".md": "markdown", ".json": "json", ".csv": "csv", ".tex": "latex"}
_BAD_RECORDS_SHOWN = 20
_DATA_OPTIONS = (
    click.option(
        "--dataset",
        metavar="NAME",
        help="ttnews, cnewsum, education, govreport, billsum, arxiv, pubmed or general: sets the reader, the "
        "length and ROUGE's tokens. By default the fields tell.",
    ),
    click.option(
        "--split",
        metavar="NAME",
        help="Of a GovReport folder or a saved Hugging Face data set. By default test, valid to tune, train to train.",
    ),
    options.text_field_option,
    click.option("--summary-field", metavar="NAME", help="The one with the reference, or a list of several."),
    options.id_field_option,
    options.language_option,
    options.encoding_option,
    click.option(
        "--rouge-tokens",
        default="auto",
        metavar="NAME",
        help="ascii, char, word, cnewsum, unicode or space. By default the data set's, or else by language.",
    ),
    click.option("--stem/--no-stem", default=True, help="Whether ROUGE stems English words. It does."),
    click.option(
        "--references",
        type=click.Choice(["average", "best", "join"]),
        default="average",
        help="Pool a list of references (the default), take the best, or join them as sentences of one.",
    ),
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Read only the first N records."),
    options.jobs_option(),
    click.option("--cache", type=click.Path(dir_okay=False), help="Keep sentence vectors here between runs."),
)


def data_options(command: options.Command) -> options.Command:
    """Add the options on reading and scoring, and pass them on as the keywords of `evaluate`."""

    @wraps(command)
    def with_reading(rouge_tokens: str, stem: bool, references: str, **given: Any) -> Any:
        from graphsum.evaluate import Reading, Rouge

        own = {field.name: given.pop(field.name) for field in fields(Reading) if field.name in given}
        reading = Reading(**own, join_references=references == "join")
        rouge = Rouge(rouge_tokens, stem, "average" if references == "join" else references)
        with show_progress():
            return command(reading=reading, rouge=rouge, **given)

    return length_options(options.with_options(with_reading, _DATA_OPTIONS))


def format_of(output: str | None, otherwise: str) -> Any:
    return FORMATS.get(Path(output or "").suffix.lower(), otherwise)


def check_outputs(outputs: list[str | None], inputs: list[str | None]) -> None:
    """Before the work, which may take hours."""
    files = [output for output in outputs if output and output != "-"]
    for number, file in enumerate(files):
        if any(Path(file).resolve() == Path(other).resolve() for other in files[:number]):
            raise click.UsageError(f"{file} is named for two outputs.")
        refuse_overwriting(file, inputs)
        if not Path(file).parent.is_dir():
            raise InputError(f"cannot write {file}: its folder does not exist; choose another place")


def report_bad_records(bad_records: Sequence[BadRecord]) -> None:
    """Name them, and end with the status that `graphsum batch` gives."""
    if bad_records:
        for record in bad_records[:_BAD_RECORDS_SHOWN]:
            click.echo(printable(f"Left out {record}"), err=True)
        if (more := len(bad_records) - _BAD_RECORDS_SHOWN) > 0:
            click.echo(f"Left out {more:,} more; `graphsum evaluate --format json` lists them all.", err=True)
        raise SystemExit(SOME_RECORDS_FAILED)
