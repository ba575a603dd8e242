"""`graphsum evaluate`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from graphsum.errors import SettingError
from graphsum.runtime.inert import printable, to_json

from . import options
from .labelled import check_outputs, data_options, report_bad_records
from .output import write_output

if TYPE_CHECKING:
    from graphsum.api import MethodLike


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

    check_outputs([output, per_document, protocol["cache"]], [path, *methods, *summaries])
    if bertscore or bertscore_model or bertscore_layer is not None:
        protocol["bertscore"] = BertScore(bertscore_model, bertscore_layer)
    named = _configured(methods or (() if summaries else ("auto",)), settings)
    evaluation = evaluate(path, named, summaries=summaries, **protocol)
    if settings:
        changes = ",".join(f"{name}={value}" for name, value in settings.items())
        evaluation = replace(evaluation, signature=f"{evaluation.signature}|set:{changes}")
    if form == "json":
        write_output(to_json(evaluation.to_dict(), indent=2), output)
    else:
        write_output(printable(evaluation.table(markdown=form == "markdown")), output)
    if per_document:
        write_output("\n".join(to_json(record) for record in evaluation.per_document()), per_document)
    report_bad_records(evaluation.bad_records)


def _configured(names: tuple[str, ...], settings: dict[str, Any]) -> dict[str, MethodLike]:
    """Each setting goes to the methods that have it, and one of them must."""
    from graphsum import load_method
    from graphsum.evaluate.oracle import ORACLE
    from graphsum.recipes.settings import configured, has_setting

    methods = {name: load_method(name) for name in names if name != ORACLE}
    if settings and not methods:
        raise SettingError(f"no method has the setting {next(iter(settings))!r}; name one with --method")
    refusals: dict[str, str | None] = {}
    changed: dict[str, MethodLike] = {}
    for name, method in methods.items():
        own: dict[str, Any] = {}
        for key, value in settings.items():
            # An earlier setting may bring the part that has this one.
            if has_setting(configured(method, own)[0], key):
                own[key] = value
        changed[name], idle = configured(method, own)
        refusals.update({key: idle.get(key) for key in own if refusals.get(key, key)})
    for key, value in settings.items():
        if key not in refusals:
            # The last method's refusal lists the choices.
            load_method(changed[list(methods)[-1]], {key: value})
        elif refusal := refusals[key]:
            raise SettingError(refusal)
    return {name: changed.get(name, name) for name in names}
