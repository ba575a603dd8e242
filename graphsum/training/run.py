"""Training a ranker on labelled data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from statistics import mean
from typing import Any

from graphsum import recipes
from graphsum.api import MethodLike, load_method
from graphsum.embed.devices import check_training
from graphsum.embed.geometric import pyg_layers
from graphsum.errors import require
from graphsum.evaluate import BadRecord, Reading, Rouge, evaluate
from graphsum.evaluate.source import Data, chunks_of
from graphsum.graph import GraphBuilder
from graphsum.method.pipeline import Method
from graphsum.recipes.parts import from_data
from graphsum.select import Budget

from .corpus import Corpus
from .fitting import Fitting
from .folder import check_folder, save_method
from .lessons import Teacher
from .shelf import shelves
from .students import trained, untrained
from .verdict import TRAINED, UNTRAINED, Verdict

_MOST_LAYERS = 8
# To teach a smaller share of the documents too is not worth a second training.
_SHARE_WORTH_TEACHING = 0.1


@dataclass(frozen=True, repr=False)
class Training:
    """Print it for the report."""

    method: Method
    verdicts: Mapping[str, Verdict]
    """For each language of the held-out documents, the commonest first."""
    base: str
    documents: int
    bad_records: Sequence[BadRecord]
    is_forced: bool
    """Whether `trust` was set, so that the network is used whatever the verdicts."""

    @property
    def verdict(self) -> Verdict:
        return next(iter(self.verdicts.values()))

    def __repr__(self) -> str:
        return "\n\n".join(each.report(self.base, code, self.is_forced) for code, each in self.verdicts.items())


def train(
    data: Data,
    output: str | PathLike[str] | None = None,
    *,
    method: MethodLike = "auto",
    graph: str | Mapping[str, Any] | GraphBuilder = "document",
    settings: Mapping[str, Any] | None = None,
    layers: int = 2,
    seed: int = 0,
    device: str = "auto",
    dataset: str | None = None,
    budget: Budget | None = None,
    rouge: Rouge | None = None,
    reading: Reading | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    cache: str | PathLike[str] | None = None,
    say: Callable[[str], None] = lambda line: None,
) -> Training:
    """Learn from the references in `data` to correct the ranking of `method`, and save that in the folder `output`.

    The network passes messages along the `graph` in so many `layers`. `settings` change the untrained method, as in
    `{"encoder": "transformer"}`, and `say` gets a line after each stage. The rest is as in `evaluate`.
    """
    require(isinstance(layers, int) and 0 <= layers <= _MOST_LAYERS, f"layers must be from 0 to {_MOST_LAYERS}")
    base = load_method(method)
    student = load_method(untrained(base, from_data(graph, GraphBuilder, "graph")), settings)
    if output is not None:
        check_folder(Path(output), may_hold_method=True)
        is_inside = bool(cache) and Path(str(cache)).resolve().is_relative_to(Path(output).resolve())
        require(not is_inside, "the cache cannot be in the model's folder; name a file outside it")
        recipes.dumps(student)  # a part with no name cannot be saved
    reading = reading or Reading()
    reader, entries = replace(reading, dataset=dataset or reading.dataset, usual_split="train").open(data)
    budget, rouge = reader.protocol(budget, rouge)
    check_training(device, seed)
    pyg_layers()
    scoring = partial(
        evaluate, budget=budget, rouge=replace(rouge, metrics=("rouge1", "rouge2")), jobs=jobs, cache=cache
    )
    with shelves() as shelf_pair:
        corpus = Corpus(*shelf_pair)
        corpus.read(Teacher(reader, student, budget, rouge, cache), chunks_of(entries, limit), jobs)
        say(f"Read {corpus.size:,} documents{f', and left out {corpus.repeats:,} repeats' * bool(corpus.repeats)}.")
        fitting = Fitting(corpus.lessons, layers, seed, device)
        method_with = partial(trained, student, base)
        folds, rounds = [], []
        for taught, held_out in corpus.folds(seed):
            weights, best_round = fitting.fit(taught, held_out)
            rivals = {UNTRAINED: student, TRAINED: method_with(dict.fromkeys(corpus.languages, True), weights)}
            folds.append(scoring(map(corpus.examples.__getitem__, held_out), rivals))
            rounds.append(best_round)
            say(f"Learnt from {len(taught):,} and checked on {len(held_out):,}; round {best_round} was best.")
        if len(held_out) >= _SHARE_WORTH_TEACHING * corpus.size or len(folds) > 1:
            weights, _ = fitting.fit(corpus.order(seed), rounds=round(mean(rounds)))
            say(f"Learnt from all {corpus.size:,}.")
    parts = {
        code: [fold.languages[code] for fold in folds if code in fold.languages]
        for code, _ in corpus.languages.most_common()
    }
    verdicts = {code: Verdict.of(own) for code, own in parts.items() if own}
    is_forced = any(name.rpartition(".")[2] == "trust" for name in settings or {})
    final = partial(method_with, {code: is_forced or (code in verdicts and verdicts[code].is_better) for code in parts})
    if output is not None:
        save_method(Path(output), weights, final, f"Trained on {corpus.size:,} documents, with seed {seed}.")
    name = fspath(method) if isinstance(method, str | PathLike) else "the untrained method"
    result = final(weights) if output is None else load_method(Path(output))
    return Training(result, verdicts, name, corpus.size, corpus.bad_records, is_forced)
