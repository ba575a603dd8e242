"""python -m benchmarks.gpu DATA_FOLDER: what a CUDA device buys, as in docs/speed.md."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

import click

import graphsum
from graphsum import Budget, Document

from .output import duration, print_hardware, print_table, times
from .samples import GENRES, SAMPLES, halves, load, load_sample

_CPU_THREADS, _STEPS, _TAUGHT = 2, 40, 200


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Time each job on the GPU, and on two threads of the same machine's CPU."""
    import torch
    from sentence_transformers import SentenceTransformer

    from graphsum.embed.transformer import ENGLISH_MODEL

    torch.set_num_threads(_CPU_THREADS)
    print_hardware()
    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}\n")
    warm_up, reports = ([each.document.text for each in half] for half in halves(load_sample(folder, "govreport")))
    calls = load(folder / "genres" / "ectsum-train.jsonl.gz", limit=_TAUGHT)

    def each_report(work: Callable[[str], object]) -> float:
        for text in warm_up[:3]:
            work(text)
        return timeit(lambda: [work(text) for text in reports], number=1) / len(reports)

    def summarizing(name: str, device: str) -> float:
        method = graphsum.load_method(name, {"device": device})
        return each_report(lambda text: graphsum.summarize(text, method, words=SAMPLES["govreport"].budget.words))

    def peer(device: str) -> float:
        encoder = SentenceTransformer(ENGLISH_MODEL, device=device)
        sentences = {text: Document.from_text(text).sentence_texts for text in (*warm_up, *reports)}
        return each_report(lambda text: encoder.encode(sentences[text]))

    def training(device: str) -> float:
        return timeit(
            lambda: graphsum.train(calls, budget=Budget(words=GENRES["ectsum"]), device=device, jobs=1), number=1
        )

    def adapting(device: str) -> float:
        with TemporaryDirectory() as scratch:
            return timeit(lambda: graphsum.train_encoder(reports, scratch, steps=_STEPS, device=device), number=1)

    jobs = {
        **{f"{name}, a report": partial(summarizing, name) for name in ("c2f-far", "hybrid")},
        "sentence-transformers, encoding a report": peer,
        f"train --encoder, {_STEPS} steps": adapting,
        f"train, {_TAUGHT} earnings calls": training,
    }
    rows = [["", "CPU", "GPU", "Gain"]]
    for name, job in jobs.items():
        here, there = job("cpu"), job("cuda")
        rows.append([name, duration(here), duration(there), times(here / there)])
    print_table("With and without a GPU", rows)


if __name__ == "__main__":
    main()
