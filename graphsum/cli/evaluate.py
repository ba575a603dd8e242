"""`graphsum evaluate`, and the options that `graphsum tune` shares with it."""

from __future__ import annotations

from dataclasses import fields, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from graphsum.errors import InputError, SettingError
from graphsum.progress import show_progress

from . import options
from .output import printable, refuse_overwriting, to_json, write_output

if TYPE_CHECKING:
    from graphsum.api import MethodLike
    from graphsum.evaluate import Evaluation

_SOME_RECORDS_FAILED = 3
_BAD_RECORDS_SHOWN = 20
_DATA_OPTIONS = (
    click.option(
        "--dataset",
        metavar="NAME",
        help="ttnews, cnewsum, education, govreport, billsum, arxiv, pubmed or general: sets the reader, the "
        "length and ROUGE's tokens. By default the fields tell.",
    ),
    click.option("--split", type=click.Choice(["train", "valid", "test"]), help="Of a GovReport folder: test."),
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

    decorated: options.Command = with_reading
    for option in reversed(_DATA_OPTIONS):
        decorated = option(decorated)
    return options.length_options(decorated)


def check_outputs(outputs: list[str | None], inputs: list[str | None]) -> None:
    """Before the work, which may take hours."""
    files = [output for output in outputs if output and output != "-"]
    if len({Path(file).resolve() for file in files}) < len(files):
        raise click.UsageError(f"{files[0]} is named for two outputs.")
    for file in files:
        refuse_overwriting(file, filter(None, inputs))
        if not Path(file).parent.is_dir():
            raise InputError(f"cannot write {file}: its folder does not exist; choose another place")


def report_bad_records(evaluation: Evaluation) -> None:
    """Name them, and end with the status that `graphsum batch` gives."""
    if bad_records := evaluation.bad_records:
        for record in bad_records[:_BAD_RECORDS_SHOWN]:
            click.echo(printable(f"Left out {record}"), err=True)
        if (more := len(bad_records) - _BAD_RECORDS_SHOWN) > 0:
            click.echo(f"Left out {more:,} more; `graphsum evaluate --format json` lists them all.", err=True)
        raise SystemExit(_SOME_RECORDS_FAILED)


@click.command("evaluate")
@click.argument("path", type=click.Path(readable=False))
@click.option(
    "--method",
    "-m",
    "methods",
    multiple=True,
    metavar="NAME|RECIPE",
    shell_complete=options.complete_method,
    help="A method, a TOML recipe, or oracle. Repeatable. By default auto; lead is always there.",
)
@options.settings_option
@click.option("--summaries", multiple=True, metavar="FILE", help="Score saved summaries too. Repeatable.")
@click.option("--references-only", is_flag=True, help="PATH is a text with one reference a line.")
@data_options
@click.option("--bertscore", is_flag=True, help="Add BERTScore, with its usual model for the language.")
@click.option("--bertscore-model", metavar="NAME|FOLDER", help="Add BERTScore, with this model.")
@click.option("--bertscore-layer", type=click.IntRange(0), metavar="N", help="And this layer of it.")
@click.option("--format", "form", type=click.Choice(["table", "markdown", "json"]), default="table", show_default=True)
@click.option(
    "--per-document", type=click.Path(dir_okay=False), help="Write each summary and its scores as JSON lines."
)
@options.output_option
def command(
    path: str,
    methods: tuple[str, ...],
    settings: dict[str, Any],
    summaries: tuple[str, ...],
    bertscore: bool,
    bertscore_model: str | None,
    bertscore_layer: int | None,
    form: str,
    per_document: str | None,
    output: str | None,
    **protocol: Any,
) -> None:
    """Score methods against the reference summaries of a data set, or of JSON lines, JSON, CSV or Parquet.

    A bad record is named and left out, and makes the exit status 3.
    """
    from graphsum.evaluate import BertScore, evaluate
    from graphsum.evaluate.tables import evaluation_table

    check_outputs([output, per_document], [path, *methods, *summaries, protocol["cache"]])
    if bertscore or bertscore_model or bertscore_layer is not None:
        protocol["bertscore"] = BertScore(bertscore_model, bertscore_layer)
    named = _configured(methods or (() if summaries else ("auto",)), settings)
    evaluation = evaluate(path, named, summaries=summaries, **protocol)
    if settings:
        changes = ",".join(f"{name}={value}" for name, value in settings.items())
        evaluation = replace(evaluation, signature=f"{evaluation.signature}|set:{changes}")
    if form == "json":
        write_output(to_json(evaluation.to_dict()), output)
    else:
        write_output(printable(evaluation_table(evaluation, form == "markdown")), output)
    if per_document:
        write_output("\n".join(to_json(record, None) for record in evaluation.per_document()), per_document)
    report_bad_records(evaluation)


def _configured(names: tuple[str, ...], settings: dict[str, Any]) -> dict[str, MethodLike]:
    """Each setting goes to the methods that have it, and one of them must."""
    from graphsum import load_method
    from graphsum.evaluate.oracle import ORACLE
    from graphsum.settings import configure, settings_of

    methods = {name: load_method(name) for name in names if name != ORACLE}
    for key, value in settings.items():
        *steps, last = key.replace("-", "_").split(".")
        having = [
            name
            for name, method in methods.items()
            if any(path[-1] == last and set(steps) <= set(path) for path, *_ in settings_of(method))
        ]
        if not methods:
            raise SettingError(f"no method has the setting {key!r}; name one with --method")
        # If none has it, the last method's refusal lists the choices.
        for name in having or list(methods)[-1:]:
            methods[name] = configure(methods[name], {key: value})
    return {name: methods.get(name, name) for name in names}
