"""`graphsum tune`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from graphsum.runtime.inert import one_line, printable, to_json

from . import options
from .labelled import check_outputs, data_options, format_of, report_bad_records
from .output import write_output

if TYPE_CHECKING:
    from graphsum.evaluate import Tuning
    from graphsum.evaluate.tables import Form

_TRIALS_SHOWN = 5


@click.command("tune")
@click.argument("path", type=click.Path(readable=False))
@options.method_option
@options.settings_option
@options.vary_option(
    help="The values to try for a setting. Repeatable. By default lambda1, the threshold and their like."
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
@click.option("--trials", type=click.Path(dir_okay=False), help="Write every trial here: CSV, or as the suffix says.")
@options.output_option
def command(
    path: str,
    method: str,
    settings: dict[str, Any],
    vary: dict[str, list[Any]],
    metrics: tuple[str, ...],
    trials: str | None,
    output: str | None,
    **protocol: Any,
) -> None:
    """Try a grid of settings on a validation file, and write the best as a recipe that --method accepts.

    Each document is encoded once. The scores go to standard error.
    """
    from graphsum import ByLanguage, load_method
    from graphsum.evaluate import tune
    from graphsum.recipes.changes import dumps_changes

    check_outputs([output, trials, protocol["cache"]], [path, *options.method_files(method)])
    original = load_method(method)
    tuning = tune(path, original, vary, settings=settings, metrics=metrics, **protocol)
    languages = tuning.evaluation.languages if isinstance(original, ByLanguage) else ()
    recipe = dumps_changes(_name_from(output, method), original, settings, tuning.trials[0].settings, languages)
    write_output(f"# Tuned on {one_line(tuning.evaluation.signature)}\n{recipe}", output)
    if trials:
        write_output(_all_trials(tuning, format_of(trials, "csv")), trials)
    click.echo(printable(_report(tuning, metrics)), err=True)
    report_bad_records(tuning.evaluation.bad_records)


def _name_from(output: str | None, method: str) -> str:
    """What a recipe at `output` calls the method. Its paths start from its own folder."""
    from graphsum import registry

    if not registry.is_path(method, Path(method)):
        return method
    if output in (None, "-"):
        return str(Path(method).resolve())
    return f"./{Path(os.path.relpath(Path(method).resolve(), Path(str(output)).resolve().parent)).as_posix()}"


def _all_trials(tuning: Tuning, form: Form) -> str:
    from graphsum.evaluate.tables import csv_table, latex_table, table
    from graphsum.evaluate.variants import label_of
    from graphsum.recipes.settings import format_value

    if form == "json":
        return to_json([trial._asdict() for trial in tuning.trials], indent=2)
    if form == "csv":
        names = list(dict.fromkeys(name for trial in tuning.trials for name in trial.settings))
        rows: list[list[Any]] = [[*names, "score"]]
        for settings, score in tuning.trials:
            values = (settings.get(name, "") for name in names)
            # A negative number stays a number, and is not taken for a formula.
            rows.append(
                [*(each if type(each) in (int, float) else format_value(each) for each in values), round(score, 6)]
            )
        return printable(csv_table(rows))
    cells = [[label_of(settings) or "(unchanged)", f"{100 * score:.2f}"] for settings, score in tuning.trials]
    cells.insert(0, ["Settings", "Score"])
    return printable(latex_table(cells) if form == "latex" else table(cells, form == "markdown"))


def _report(tuning: Tuning, metrics: tuple[str, ...]) -> str:
    from graphsum.evaluate.tables import TITLES, table
    from graphsum.evaluate.variants import label_of

    rows = [["Settings", f"Mean of {', '.join(TITLES[metric] for metric in metrics)}"]]
    for place, trial in enumerate(tuning.trials):
        if place < _TRIALS_SHOWN or not trial.settings:
            rows.append([label_of(trial.settings) or "(unchanged)", f"{100 * trial.score:.2f}"])
    rows.append(["(lead)", f"{100 * tuning.lead:.2f}"])
    return (
        f"{table(rows)}\n\nThe best of {len(tuning.trials):,} trials on {len(tuning.evaluation.documents):,} "
        "documents. Its score here is optimistic: evaluate the recipe on other documents.\n"
        f"Protocol: {tuning.evaluation.protocol}"
    )
