"""`graphsum tune`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from graphsum.runtime.inert import printable

from . import options
from .labelled import check_outputs, data_options, report_bad_records
from .output import write_output

if TYPE_CHECKING:
    from graphsum.evaluate import Tuning

_TRIALS_SHOWN = 5


def _parse_grid(ctx: click.Context, param: click.Parameter, axes: tuple[str, ...]) -> dict[str, list[Any]]:
    from graphsum.recipes.settings import parse_value

    grid: dict[str, list[Any]] = {}
    for axis in axes:
        name, _, values = axis.partition("=")
        if not values.strip():
            raise click.BadParameter(f"{axis!r} is not NAME=A,B,C.")
        # As one TOML list, a value may itself be a list or a table.
        listed = parse_value(f"[{values}]")
        if isinstance(listed, str):
            listed = [parse_value(value.strip()) for value in values.split(",")]
        grid.setdefault(name.strip(), []).extend(listed)
    return grid


@click.command("tune")
@click.argument("path", type=click.Path(readable=False))
@options.method_option
@options.settings_option
@click.option(
    "--vary",
    "grid",
    multiple=True,
    metavar="NAME=A,B,C",
    callback=_parse_grid,
    help="The values to try for a setting. Repeatable. By default lambda1, the threshold and their like.",
)
@click.option(
    "--metric",
    "metrics",
    multiple=True,
    default=["rouge1", "rouge2"],
    show_default=True,
    metavar="NAME",
    help="rouge1, rouge2, rougeL or rougeLsum. Of several, the mean F1 counts.",
)
@data_options
@options.output_option
def command(
    path: str,
    method: str,
    settings: dict[str, Any],
    grid: dict[str, list[Any]],
    metrics: tuple[str, ...],
    output: str | None,
    **protocol: Any,
) -> None:
    """Try a grid of settings on a validation file, and write the best as a recipe that --method accepts.

    Each document is encoded once. The scores go to standard error.
    """
    from graphsum import recipes
    from graphsum.evaluate import tune

    check_outputs([output, protocol["cache"]], [path, method])
    tuning = tune(path, method, grid, settings=settings, metrics=metrics, **protocol)
    write_output(f"# Tuned on {tuning.evaluation.signature}\n{recipes.dumps(tuning.method)}", output)
    click.echo(printable(_report(tuning, metrics)), err=True)
    report_bad_records(tuning.evaluation.bad_records)


def _report(tuning: Tuning, metrics: tuple[str, ...]) -> str:
    from graphsum.evaluate.tables import TITLES, table

    rows = [["Settings", f"Mean of {', '.join(TITLES[metric] for metric in metrics)}"]]
    for place, trial in enumerate(tuning.trials):
        if place < _TRIALS_SHOWN or not trial.settings:
            changes = " ".join(f"{name}={value}" for name, value in trial.settings.items())
            rows.append([changes or "(unchanged)", f"{100 * trial.score:.2f}"])
    rows.append(["(lead)", f"{100 * tuning.lead:.2f}"])
    return (
        f"{table(rows)}\n\nThe best of {len(tuning.trials):,} trials on {len(tuning.evaluation.documents):,} "
        "documents. Its score here is optimistic: evaluate the recipe on other documents.\n"
        f"Protocol: {tuning.evaluation.protocol}"
    )
