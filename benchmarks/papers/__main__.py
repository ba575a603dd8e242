"""python -m benchmarks.papers DATA_FOLDER: both papers' tables as Markdown, and their plots."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from graphsum.errors import GraphsumError
from graphsum.runtime.progress import show_progress

from . import c2f_far, defaults, hge
from .adapted import adapted
from .inference_time import inference_time
from .protocol import protocol
from .study import CHINESE_NEWS, CHINESE_PAPERS, LONG_DOCUMENTS, Data, Study

PARTS = {
    "quality": ("en", c2f_far.quality),
    "protocol": ("en", protocol),
    "adapted": ("en", adapted),
    "bertscore": ("en", c2f_far.bertscore),
    "blocks": ("en", c2f_far.blocks),
    "sensitivity": ("en", c2f_far.sensitivity),
    "time": ("en", inference_time),
    "hge": ("zh", hge.tables),
    "defaults-en": ("en", defaults.english),
    "defaults-zh": ("zh", defaults.chinese),
}
_PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("folder", type=_PATH, required=False)
@click.option("--full", type=(str, _PATH), multiple=True, metavar="DATASET PATH", help="A full data set.")
@click.option("--part", "parts", type=click.Choice(list(PARTS)), multiple=True, help="By default all but defaults.")
@click.option("--limit", type=click.IntRange(2), help="Only the first records of each set.")
@click.option("--jobs", type=click.IntRange(1))
@click.option("--cache", type=click.Path(path_type=Path), help="Keep sentence vectors here between runs.")
@click.option("--plots", type=click.Path(path_type=Path), default="docs/images", show_default=True)
@click.option("--bertscore-model", default="distilbert/distilbert-base-uncased", show_default=True)
@click.option("--bertscore-documents", type=click.IntRange(1), default=20, show_default=True)
def main(
    folder: Path | None,
    full: tuple[tuple[str, Path], ...],
    parts: tuple[str, ...],
    limit: int | None,
    jobs: int | None,
    cache: Path | None,
    plots: Path,
    bertscore_model: str,
    bertscore_documents: int,
) -> None:
    """Run on the sample FOLDER, or on data sets as distributed, as in --full cnewsum test.jsonl."""
    if bool(folder) == bool(full):
        raise click.UsageError("Give either the sample folder or --full.")
    try:
        sets = [Data.full(path, name, limit) for name, path in full]
        if folder:
            sets = [Data.sample(folder, name, limit) for name in (*LONG_DOCUMENTS, *CHINESE_NEWS, CHINESE_PAPERS)]
        with TemporaryDirectory() as scratch, show_progress():
            study = Study(sets, cache or Path(scratch, "vectors.db"), jobs, plots, bertscore_model, bertscore_documents)
            for name in parts or (name for name in PARTS if not name.startswith("defaults")):
                language, run = PARTS[name]
                if study.sets_in(language):
                    run(study)
    except GraphsumError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
