"""python -m benchmarks.reading FILE...: from a file to its summary, beside the format's bare extraction."""

import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import docx
import pptx
import pypdfium2

import graphsum

from .output import duration, print_table, times
from .process import run_graphsum

_TURNS = 5
_SENTENCE = "Station {} recorded the temperature of the river at dawn and sent its readings to the water office."


def _bare(path: Path) -> None:
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()


def _best(*works: Callable[[], object]) -> list[float]:
    """The works take turns, since the machine's speed drifts."""
    times = [[] for _ in works]
    for _ in range(_TURNS):
        for work, own in zip(works, times, strict=True):
            start = perf_counter()
            work()
            own.append(perf_counter() - start)
    return list(map(min, times))


def _large_files(folder: Path) -> list[Path]:
    """About 20,000 sentences in each format, and a table of 2 MB."""
    lines = [_SENTENCE.format(number) for number in range(20_000)]
    paragraphs = [" ".join(lines[at : at + 5]) for at in range(0, len(lines), 5)]
    clock = "{:02}:{:02}:{:02},000".format
    stamps = [clock(at // 3600, at // 60 % 60, at % 60) for at in range(len(lines) + 1)]
    texts = {
        "table.md": "| a | b | c | d |\n|---|---|---|---|\n"
        + "".join(f"| {n} | north | 12.5 | open |\n" for n in range(65_000)),
        "large.md": "\n\n".join(paragraphs),
        "large.html": "".join(f"<p>{each}</p>" for each in paragraphs),
        "large.srt": "".join(f"{n + 1}\n{stamps[n]} --> {stamps[n + 1]}\n{line}\n\n" for n, line in enumerate(lines)),
        "large.vtt": "WEBVTT\n\n"
        + "".join(f"{stamps[n]} --> {stamps[n + 1]}\n{line}\n\n" for n, line in enumerate(lines)).replace(
            ",000", ".000"
        ),
        "large.mbox": "".join(
            f"From a Mon Mar  2 09:00:00 2026\nFrom: a@example.org\nSubject: Readings\n\n{each}\n\n"
            for each in paragraphs
        ),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    document, deck = docx.Document(), pptx.Presentation()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    for at in range(0, len(paragraphs), 10):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = "\n".join(paragraphs[at : at + 10])
    document.save(str(folder / "large.docx"))
    deck.save(str(folder / "large.pptx"))
    return sorted(folder.iterdir())


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--generated/--no-generated", default=True, help="Also time large generated files.")
def main(files: tuple[Path, ...], generated: bool) -> None:
    """Time FILES with `auto`: warm in Python, and as a whole command."""
    warnings.simplefilter("ignore", graphsum.GraphsumWarning)
    rows = [["File", "Size", "In Python", "pypdfium2 alone", "Command"]]
    with TemporaryDirectory() as folder:
        for path in [*files, *(_large_files(Path(folder)) if generated else ())]:
            works = [lambda path=path: graphsum.summarize(path, words=300), lambda path=path: _bare(path)]
            ours, *bare = _best(*works[: 1 + (path.suffix == ".pdf")])
            peer = f"{duration(bare[0])} ({times(ours / bare[0])})" if bare else ""
            whole = run_graphsum("summarize", path, "--words", 300)
            rows.append(
                [
                    path.name,
                    f"{path.stat().st_size / 1e3:,.1f} kB",
                    duration(ours),
                    peer,
                    f"{duration(whole.seconds)}, {whole.megabytes:.0f} MB",
                ]
            )
    print_table("From a file to its summary", rows)


if __name__ == "__main__":
    main()
