"""Timing a method or a peer on an input, through each interface. Each is measured once, however often it is asked."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import graphsum
from graphsum.text.lexicon import forget_spellings

from ..process import run_graphsum, run_python
from .inputs import Input
from .peers import PEERS

PEER_LIMIT_SECONDS = 60
_ENOUGH_SECONDS, _MOST_RUNS = 3.0, 5
_LEXICAL = ("auto", "textrank", "lexrank")


class Timed(NamedTuple):
    seconds: float
    """For one document."""
    outputs: list[object]


def repeated(measure: Callable[[], float]) -> float:
    """The median of a few runs, or the one run of what is slow."""
    runs = [measure()]
    while len(runs) < _MOST_RUNS and sum(runs) < _ENOUGH_SECONDS:
        runs.append(measure())
    return median(runs)


def warm(work: Callable[[str], object], source: Input) -> Timed:
    outputs: list[object] = []

    def once() -> float:
        # Stems of the timed texts must not be remembered from an earlier run.
        forget_spellings()
        start = perf_counter()
        for number, text in enumerate(source.warm_up):
            work(text)
            if number and perf_counter() - start > 1:
                break
        start = perf_counter()
        outputs[:] = [work(text) for text in source.texts]
        return perf_counter() - start

    return Timed(repeated(once) / len(source.texts), outputs)


@dataclass(frozen=True, eq=False)
class Timer:
    inputs: dict[str, Input]

    @cache  # noqa: B019
    def python(self, system: str, name: str) -> Timed:
        """Warm, from a string to a summary."""
        source = self.inputs[name]
        rivals = (*_LEXICAL, *PEERS[source.language])
        if system in rivals and source.references:
            return self._in_turns(rivals, name)[system]
        return self._once(system, source)

    @cache  # noqa: B019
    def _in_turns(self, systems: tuple[str, ...], name: str) -> dict[str, Timed]:
        """A shared machine's speed drifts, so the systems take turns, and each gets the median of its own."""
        turns = [{system: self._once(system, self.inputs[name]) for system in systems} for _ in range(_MOST_RUNS)]
        return {
            system: Timed(median(turn[system].seconds for turn in turns), turns[0][system].outputs)
            for system in systems
        }

    def _once(self, system: str, source: Input) -> Timed:
        if peer := PEERS[source.language].get(system):
            return warm(lambda text: peer(text, source.peer_words), source)
        words, sentences = source.budget.words, source.budget.sentences
        return warm(lambda text: graphsum.summarize(text, system, words=words, sentences=sentences).text, source)

    @cache  # noqa: B019
    def command(self, system: str, name: str) -> float:
        """The whole process, on the text of median length."""
        source = self.inputs[name]
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "text.txt")
            path.write_text(sorted(source.texts, key=len)[len(source.texts) // 2], encoding="utf-8")
            run = partial(run_graphsum, "summarize", path, "-m", system, *source.length_option)
            if system in PEERS[source.language]:
                words = source.peer_words
                run = partial(run_python, "-m", "benchmarks.speed.peers", system, path, words, limit=PEER_LIMIT_SECONDS)
            return repeated(lambda: run().seconds)

    @cache  # noqa: B019
    def batch(self, method: str, name: str) -> float:
        """The whole process, on all the texts; a book is given twice."""
        source = self.inputs[name]
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "corpus.jsonl")
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in source.texts) * (1 + source.is_book))
            return repeated(lambda: run_graphsum("batch", path, "-m", method, *source.length_option).seconds)

    @cache  # noqa: B019
    def encoding(self, model: str, name: str) -> Timed:
        """sentence-transformers' default `encode`, of sentences that are already split."""
        from sentence_transformers import SentenceTransformer

        encoder, source = SentenceTransformer(model, device="cpu"), self.inputs[name]
        sentences = {
            text: graphsum.Document.from_text(text).sentence_texts for text in (*source.texts, *source.warm_up)
        }
        return warm(lambda text: encoder.encode(sentences[text]), source)
