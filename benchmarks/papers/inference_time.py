"""C2F-FAR's inference-time plot: ranking and selecting given the sentence vectors, beside the encoder."""

from collections.abc import Callable
from functools import partial
from timeit import repeat

from graphsum import Document, load_method
from graphsum.embed import Transformer
from graphsum.embed.cache import vector_cache

from ..known_vectors import KnownVectors
from ..output import print_table
from ..plots import save_bars
from .study import Study

_METHODS = ("pacsum", "far", "c2f-far")
_RANKED_DOCUMENTS, _ENCODED_DOCUMENTS = 100, 8


def _milliseconds(work: Callable[[list[Document]], object], documents: list[Document], runs: int) -> float:
    return 1000 * min(repeat(partial(work, documents), number=1, repeat=runs)) / len(documents)


def inference_time(study: Study) -> None:
    times: dict[str, dict[str, float]] = {}
    for data in study.sets_in("en"):
        documents = [example.document for example in data.to_report[:_RANKED_DOCUMENTS]]
        encoder = KnownVectors()
        methods = {name: load_method(name, {"encoder": encoder}) for name in _METHODS}
        with vector_cache(study.cache):
            methods["pacsum"].summarize(documents, data.budget)
        times[data.name] = {
            name: _milliseconds(partial(method.summarize, budget=data.budget), documents, runs=5)
            for name, method in methods.items()
        }
        times[data.name]["encoding"] = _milliseconds(Transformer().encode, documents[:_ENCODED_DOCUMENTS], runs=2)
    rows = [[name, *(f"{spent:.2f}" for spent in row.values())] for name, row in times.items()]
    print_table("C2F-FAR, Figure 5: milliseconds a document", [["Set", *_METHODS, "encoding"], *rows])
    save_bars(times, "milliseconds a document", study.plots / "c2f-far-time.png")
