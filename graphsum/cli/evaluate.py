"""`graphsum evaluate`."""

from typing import Any

import click

from graphsum.runtime.inert import to_json

from . import options
from .labelled import FORMATS, check_outputs, data_options, format_of, report_bad_records
from .output import write_output


@click.command("evaluate")
@click.argument("path", type=click.Path(readable=False))
@click.option(
    "--method",
    "-m",
    "methods",
    multiple=True,
    metavar="NAME|RECIPE",
    shell_complete=options.complete_method,
    help="A method, a recipe, a trained folder, or oracle. Repeatable. By default auto; lead is always there.",
)
@options.settings_option
@options.vary_option(help="A row for each of these values of a setting. Repeatable, for every combination.")
@click.option("--seeds", type=int, default=1, metavar="N", help="Run each method that has a seed N times.")
@click.option("--baseline", default="lead", show_default=True, metavar="ROW|METHOD", help="Test the others against it.")
@click.option("--summaries", multiple=True, metavar="FILE", help="Score saved summaries too. Repeatable.")
@click.option("--references-only", is_flag=True, help="PATH is a text with one reference a line.")
@data_options
@click.option("--bertscore", is_flag=True, help="Add BERTScore, with its usual model for the language.")
@click.option("--bertscore-model", metavar="NAME|FOLDER", help="Add BERTScore, with this model.")
@click.option("--bertscore-layer", type=click.IntRange(0), metavar="N", help="And this layer of it.")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS.values())),
    help="By default table, or as --output's suffix says.",
)
@click.option(
    "--per-document", type=click.Path(dir_okay=False), help="Write each summary and its scores as JSON lines."
)
@options.output_option
def command(
    path: str,
    methods: tuple[str, ...],
    summaries: tuple[str, ...],
    bertscore: bool,
    bertscore_model: str | None,
    bertscore_layer: int | None,
    form: Any,
    per_document: str | None,
    output: str | None,
    **protocol: Any,
) -> None:
    """Score methods against the reference summaries of a data set, or of JSON lines, JSON, CSV or Parquet.

    PATH can also be a Hugging Face data set that was saved to disk.

    A bad record is named and left out, and makes the exit status 3.
    """
    from graphsum.evaluate import BertScore, evaluate

    check_outputs(
        [output, per_document, protocol["cache"]],
        [path, protocol["baseline"], *summaries, *options.method_files(*methods)],
    )
    if bertscore or bertscore_model or bertscore_layer is not None:
        protocol["bertscore"] = BertScore(bertscore_model, bertscore_layer)
    evaluation = evaluate(path, methods or (() if summaries else "auto"), summaries=summaries, **protocol)
    write_output(evaluation.format(form or format_of(output, "table")), output)
    if per_document:
        write_output("\n".join(to_json(record) for record in evaluation.per_document()), per_document)
    report_bad_records(evaluation.bad_records)
