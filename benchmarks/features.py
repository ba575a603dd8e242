"""python -m benchmarks.features DATA_FOLDER: each feature through each interface, from a file to its result."""

import shutil
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit
from typing import NamedTuple

import click
import httpx

import graphsum
from graphsum.report import html_page

from .output import duration, print_hardware, print_table
from .process import run_graphsum
from .samples import halves, load_sample
from .service import serving
from .speed.timing import repeated

_ARTICLES, _TAUGHT = 100, 30
_NEWS = {"en": "cnndm", "zh-cn": "chinanews"}
_QUESTIONS = {"en": "When was the last update made?", "zh-cn": "最近一次更新是在什么时候？"}
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class Feature(NamedTuple):
    method: str | Path = "auto"
    asks: bool = False
    format: str = "text"


class Input(NamedTuple):
    files: Sequence[Path]
    """All in one folder, for `batch`."""
    question: str


def _inputs(folder: Path, books: Path, scratch: Path) -> dict[str, Input]:
    inputs = {}
    for code, name in _NEWS.items():
        (articles := scratch / name).mkdir()
        for number, example in enumerate(halves(load_sample(folder, name))[1][:_ARTICLES]):
            (articles / f"{number}.txt").write_text(example.document.text, encoding="utf-8")
        (shelf := scratch / code).mkdir()
        for copy in "ab":
            shutil.copy(books / f"debian-reference.{code}.pdf", shelf / f"{copy}.pdf")
        for kind, place in (("article", articles), ("book", shelf)):
            inputs[f"{code} {kind}"] = Input(sorted(place.iterdir()), _QUESTIONS[code])
    return inputs


def _each(work: Callable[[Path], object], files: Sequence[Path]) -> float:
    """Warm, but on files that the process has not seen."""
    first, *others = files[:21]
    work(first)
    return timeit(lambda: list(map(work, others)), number=1) / len(others)


def _times(feature: Feature, source: Input, client: httpx.Client) -> list[float | None]:
    asked: Mapping[str, str] = {"query": source.question} if feature.asks else {}
    options = ("--method", feature.method, *(f"--{name}={value}" for name, value in asked.items()))
    method = graphsum.load_method(feature.method)
    render = {"text": str, "markdown": graphsum.Summary.to_markdown, "html": html_page}[feature.format]

    def post(path: Path) -> None:
        fields = {"format": feature.format, **asked}
        client.post("/summarize", data=fields, files={"file": (path.name, path.read_bytes())}).raise_for_status()

    in_batch = feature.format == "text" and run_graphsum("batch", source.files[0].parent, *options)
    return [
        _each(lambda path: render(graphsum.summarize(path, method, **asked)), source.files),
        repeated(lambda: run_graphsum("summarize", source.files[0], "--format", feature.format, *options).seconds),
        in_batch.seconds / len(source.files) if in_batch else None,
        _each(post, source.files),
    ]


def _cell(times: Sequence[float | None]) -> str:
    return " / ".join(duration(seconds) if seconds else "-" for seconds in times)


@click.command()
@click.argument("folder", type=_FOLDER)
@click.option("--books", type=_FOLDER, default="/usr/share/debian-reference", help="Holds the Debian Reference's PDFs.")
def main(folder: Path, books: Path) -> None:
    """Time news articles of the sample FOLDER, and two books."""
    print_hardware()
    warnings.simplefilter("ignore", graphsum.GraphsumWarning)
    with TemporaryDirectory() as scratch:
        inputs, model = _inputs(folder, books, Path(scratch)), Path(scratch, "trained")
        taught = [each for name in _NEWS.values() for each in halves(load_sample(folder, name))[0][:_TAUGHT]]
        graphsum.train(taught, model, settings={"trust": 1})
        features = {
            "A summary, or an overview": Feature(),
            "Markdown": Feature(format="markdown"),
            "The explaining page": Feature(format="html"),
            "A question": Feature(asks=True),
            "A question, with hybrid": Feature("hybrid", asks=True),
            "A trained method": Feature(model),
        }
        rows = [["", *inputs]]
        for name, feature in features.items():
            with (
                serving(str(feature.method)) as service,
                httpx.Client(base_url=service.address, timeout=None, trust_env=False) as client,
            ):
                rows.append([name, *(_cell(_times(feature, source, client)) for source in inputs.values())])
        rows.append(["Key phrases"])
        for files, _ in inputs.values():
            command = repeated(lambda files=files: run_graphsum("keywords", files[0]).seconds)
            rows[-1].append(_cell([_each(graphsum.keywords, files), command, None, None]))
    print_table("For each file: Python / the command / its share of a whole batch / the service", rows)


if __name__ == "__main__":
    main()
