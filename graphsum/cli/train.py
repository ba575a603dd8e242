"""`graphsum train`."""

import shlex
from functools import partial
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from graphsum.runtime.inert import printable

from . import options
from .labelled import check_outputs, data_options, report_bad_records
from .output import write_output

if TYPE_CHECKING:
    from graphsum.evaluate import Reading

_OF_ENCODER = {"encoder", "model", "steps"}
_OF_BOTH = {"path", "output", "seed", "device", "split", "language", "text_field", "encoding", "limit"}


@click.command("train")
@click.argument("path", type=click.Path(readable=False))
@click.option("--output", "-o", required=True, metavar="FOLDER", help="A new folder, or a trained method to replace.")
@options.method_option
@click.option("--graph", default="document", show_default=True, metavar="NAME", help="The graph plugin to learn on.")
@options.settings_option
@click.option("--layers", type=int, default=2, show_default=True, metavar="N", help="Rounds of message passing.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="N")
@click.option(
    "--device", default="auto", metavar="NAME", help="As in cpu or cuda:1. By default a GPU, if there is one."
)
@data_options
@click.option("--encoder", is_flag=True, help="Adapt a sentence encoder instead. That needs no references.")
@click.option("--model", metavar="NAME|FOLDER", help="With --encoder: the one to adapt. By default MiniLM.")
@click.option("--steps", type=int, default=500, show_default=True, metavar="N", help="With --encoder: of 32 sentences.")
def command(path: str, output: str, encoder: bool, model: str | None, steps: int, **given: Any) -> None:
    """Learn a ranker from documents with reference summaries, and save it as a folder that --method accepts.

    It starts from --method, and is compared with that on held-out documents. PATH is anything that evaluate reads.
    """
    from graphsum import registry, training

    _refuse_idle_options(encoder)
    check_outputs([given["cache"]], [path, *options.method_files(given["method"])])
    say = partial(click.echo, err=True)
    result: training.Training | training.Adaptation
    if encoder:
        reading: Reading = given["reading"]
        own = {name: given[name] if name in given else getattr(reading, name) for name in _OF_BOTH - {"path", "output"}}
        result = training.train_encoder(path, output, model, steps=steps, say=say, **own)
        usage = f"--set {shlex.quote(f'model={output}')}"
    else:
        result = training.train(path, output, say=say, **given)
        usage = f"--method {shlex.quote(f'./{output}' if output in registry.entries('method') else output)}"
    write_output(printable(f"{result}\nUse it with {usage}"))
    report_bad_records(result.bad_records)


def _refuse_idle_options(encoder: bool) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(str(option.name)) is not ParameterSource.DEFAULT
        if is_given and option.name not in _OF_BOTH and (option.name in _OF_ENCODER) != encoder:
            raise click.UsageError(f"{option.opts[0]} has no effect {'with' if encoder else 'without'} --encoder.")
