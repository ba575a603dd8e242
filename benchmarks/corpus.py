"""Throughput and memory of `graphsum batch`: python -m benchmarks.corpus DATA_FOLDER [--articles N]."""

import argparse
import filecmp
import json
import tempfile
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from .output import print_hardware
from .process import run_graphsum

NEWS_SETS = ("chinanews", "cnndm", "newsbench", "ttnews")


class Run(NamedTuple):
    articles: int
    jobs: int
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: Path

    @property
    def rate(self) -> float:
        return self.articles / self.seconds


def write_corpus(data: Path, articles: int, path: Path) -> None:
    """The news samples, half Chinese and half English, repeated. graphsum remembers no document."""
    samples = {name: (data / f"{name}.jsonl").read_bytes().splitlines() for name in NEWS_SETS}
    english = samples.pop("cnndm")
    pairs = zip(cycle(english), cycle([line for lines in samples.values() for line in lines]))
    with path.open("w", encoding="utf-8") as file:
        for number, line in enumerate(islice((line for pair in pairs for line in pair), articles)):
            print(json.dumps({**json.loads(line), "id": number}, ensure_ascii=False), file=file)


def measure(corpus: Path, articles: int, jobs: int) -> Run:
    """The whole command, start-up included."""
    output = corpus.with_suffix(f".{jobs}.out")
    return Run(articles, jobs, *run_graphsum("batch", corpus, "-o", output, "--jobs", jobs), output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with NAME.jsonl for {', '.join(NEWS_SETS)}")
    parser.add_argument("--articles", type=int, default=100_000)
    arguments = parser.parse_args()
    print_hardware()
    print("| Articles | Jobs | Seconds | Articles a second | Largest process |\n|---|---|---|---|---|")
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for articles, jobs in (
            (arguments.articles // 10, 2),
            (arguments.articles, 2),
            (arguments.articles, 1),
        ):
            corpus = Path(folder, f"{articles}.jsonl")
            if not corpus.exists():
                write_corpus(arguments.data, articles, corpus)
            runs.append(run := measure(corpus, articles, jobs))
            row = f"{articles:,} | {jobs} | {run.seconds:.1f} | {run.rate:,.0f} | {run.megabytes:.0f} MB"
            print(f"| {row} |", flush=True)
        tenth, two, one = runs
        if not filecmp.cmp(one.output, two.output, shallow=False):
            raise SystemExit("The outputs of one and two jobs differ.")
    print(f"\nTwo jobs are {two.rate / one.rate:.2f}x as fast as one, with the same output.")
    print(f"Ten times the articles take {two.megabytes / tenth.megabytes:.2f}x the memory.")


if __name__ == "__main__":
    main()
