"""python -m benchmarks.evaluation_speed DATA_FOLDER: ROUGE beside rouge-score, and a whole evaluation."""

import json
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat

import click
import rjieba
from rouge_score.rouge_scorer import RougeScorer

import graphsum
from graphsum.evaluate import Rouge, porter
from graphsum.evaluate.tables import table

from .process import run_graphsum
from .samples import SAMPLES, load_sample

METRICS = ("rouge1", "rouge2", "rougeLsum")
CNEWSUM_TEST_SIZE = 14_000


def rouge_rows(folder: Path) -> list[list[str]]:
    examples = load_sample(folder, "govreport")
    summaries = graphsum.load_method().summarize([e.document for e in examples], SAMPLES["govreport"].budget)
    pairs = [
        ("\n".join(sentence.text for sentence in summary.sentences), example.references[0])
        for summary, example in zip(summaries, examples, strict=True)
    ]
    rouge, peer = Rouge(metrics=METRICS), RougeScorer(METRICS, use_stemmer=True)
    # Each run starts with no stems remembered, as a first pass over a test set does.
    cpu_times = partial(repeat, timer=process_time, number=1, repeat=3)
    ours = min(cpu_times(lambda: [rouge.score(*pair) for pair in pairs], porter.stem.cache_clear))
    theirs = min(cpu_times(lambda: [peer.score(*pair[::-1]) for pair in pairs]))
    work, each = "ROUGE-1, -2 and -Lsum of a GovReport pair, stemmed", 1000 / len(pairs)
    return [
        [f"{work}: rouge-score", f"{theirs * each:.1f} ms"],
        [f"{work}: graphsum", f"{ours * each:.1f} ms ({theirs / ours:.0f}x)"],
    ]


def evaluation_row(folder: Path) -> list[str]:
    """The whole process, on the news samples repeated and laid out as CNewSum is."""
    lines = [
        json.dumps(
            {
                "article": [" ".join(rjieba.cut(text)) for text in example.document.sentence_texts],
                "summary": " ".join(rjieba.cut(example.references[0])),
            }
        )
        for example in load_sample(folder, "ttnews") + load_sample(folder, "chinanews")
    ]
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "test.jsonl")
        path.write_text("\n".join(islice(cycle(lines), CNEWSUM_TEST_SIZE)))
        seconds = run_graphsum("evaluate", path, "-m", "lead", "-m", "auto", "--jobs", 2).seconds
    return [
        f"graphsum evaluate, lead and auto, {CNEWSUM_TEST_SIZE:,} news articles, 2 jobs",
        f"{seconds:.1f} s",
    ]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    print(table([["Work", "Time"], *rouge_rows(folder), evaluation_row(folder)], markdown=True))


if __name__ == "__main__":
    main()
