"""python -m benchmarks.speed DATA_FOLDER: the tables and the plot of docs/speed.md."""

from pathlib import Path

import click

from ..output import print_hardware
from . import everything, headlines
from .inputs import load_inputs
from .ranking import ranking
from .runtimes import beside_onnx
from .scale import scale
from .timing import Timer

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_PARTS = ("lexical", "scale", "neural", "ranking", "onnx", "plot", "english", "chinese")


@click.command()
@click.argument("folder", type=_FOLDER)
@click.option("--part", "parts", type=click.Choice(_PARTS), multiple=True, help="By default all.")
@click.option(
    "--books",
    type=_FOLDER,
    default="/usr/share/debian-reference",
    help="The folder of Debian's debian-reference-en and debian-reference-zh-cn.",
)
@click.option("--plot", type=click.Path(path_type=Path), default="docs/images/quality-time.png", show_default=True)
def main(folder: Path, parts: tuple[str, ...], books: Path, plot: Path) -> None:
    """Time graphsum and its peers on the sample FOLDER and two books. The machine should be otherwise idle."""
    print_hardware()
    timer = Timer(load_inputs(folder, books))
    runs = {
        "lexical": lambda: headlines.lexical(timer),
        "scale": lambda: scale(timer, folder),
        "neural": lambda: headlines.neural(timer),
        "ranking": lambda: ranking(timer),
        "onnx": lambda: beside_onnx(timer),
        "plot": lambda: everything.plot(timer, plot),
        "english": lambda: everything.interfaces(timer, "en"),
        "chinese": lambda: everything.interfaces(timer, "zh"),
    }
    for part in parts or _PARTS:
        runs[part]()


if __name__ == "__main__":
    main()
