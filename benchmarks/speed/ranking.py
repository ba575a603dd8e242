"""C2F-FAR's own headline: the time to rank and select, given the vectors."""

from dataclasses import replace

from graphsum import Document, load_method
from graphsum.text import Floats

from ..known_vectors import KnownVectors
from ..output import duration, print_table, times
from .inputs import Input
from .timing import Timer, warm

_METHODS = ("c2f-far", "far", "pacsum")


def pairwise_pacsum(vectors: Floats, beta: float = 0.3) -> list[float]:
    """PacSum as its equations read: a similarity for each pair, a threshold, and two sums."""
    pairs = {(i, j): float(vectors[i] @ vectors[j]) for i in range(len(vectors)) for j in range(i)}
    lowest, highest = min(pairs.values()), max(pairs.values())
    scores = [0.0] * len(vectors)
    for (later, earlier), similarity in pairs.items():
        weight = max(similarity - lowest - beta * (highest - lowest), 0)
        scores[later] += weight / 2
        scores[earlier] += weight
    return scores


def _row(source: Input) -> list[str]:
    documents, encoder = {text: Document.from_text(text) for text in source.texts}, KnownVectors()
    source = source._replace(warm_up=())

    def seconds(name: str) -> float:
        method = load_method(name, {"encoder": encoder})
        method.summarize(list(documents.values()), source.budget)
        return warm(lambda text: method.summarize([replace(documents[text])], source.budget), source).seconds

    ours, *others = map(seconds, _METHODS)
    others.append(warm(lambda text: pairwise_pacsum(encoder.vectors[text]), source).seconds)
    return [source.name, duration(ours), *(f"{duration(other)} ({times(other / ours)})" for other in others)]


def ranking(timer: Timer) -> None:
    rows = [_row(timer.inputs[name]) for name in ("English report", "English book")]
    print_table("Ranking, given the vectors", [["Input", *_METHODS, "pairwise PacSum"], *rows])
