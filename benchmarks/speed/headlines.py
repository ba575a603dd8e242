"""The comparisons with the peers that matter most."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from graphsum import Document, load_method
from graphsum.embed import Transformer
from graphsum.embed.transformer import ENGLISH_MODEL
from graphsum.graph import normalized
from graphsum.text import Floats
from graphsum_plugins.methods.pacsum import CHINESE_BERT

from ..output import duration, print_table, times
from ..process import run_graphsum
from .peers import PEERS
from .timing import Timer, repeated, warm

REPORT, NEWS, CHINESE_NEWS = "English report", "English article", "Chinese article"
_HEADER = ["Work", "graphsum", "Peers"]


def _row(work: str, ours: float, theirs: Mapping[str, float]) -> list[str]:
    peers = (f"{peer} {duration(seconds)} (**{times(seconds / ours)}**)" for peer, seconds in theirs.items())
    return [work, duration(ours), "; ".join(peers)]


def lexical(timer: Timer) -> None:
    rows = [_HEADER]
    for method, name, peers in (
        ("auto", REPORT, PEERS["en"]),
        ("auto", CHINESE_NEWS, PEERS["zh"]),
        ("auto", NEWS, PEERS["en"]),
        ("textrank", REPORT, ("summa", "sumy TextRank")),
        ("lexrank", REPORT, ("sumy LexRank",)),
    ):
        theirs = {peer: timer.python(peer, name).seconds for peer in peers}
        rows.append(_row(f"{method}, {name}", timer.python(method, name).seconds, theirs))
    for name in (NEWS, CHINESE_NEWS):
        theirs = {peer: timer.command(peer, name) for peer in PEERS[timer.inputs[name].language]}
        rows.append(_row(f"the whole process, {name}", timer.command("auto", name), theirs))
    rows.append(["graphsum --help", duration(repeated(lambda: run_graphsum("--help").seconds)), ""])
    print_table("With no model", rows)


def neural(timer: Timer) -> None:
    peer = "sentence-transformers"
    theirs = timer.encoding(ENGLISH_MODEL, REPORT)
    rows = [_HEADER]
    for precision in ("auto", "float32"):
        encoder = Transformer(precision=precision)
        ours = warm(lambda text, encoder=encoder: encoder.encode([Document.from_text(text)])[0], timer.inputs[REPORT])
        cosines = np.vecdot(np.concatenate(ours.outputs), normalized(np.concatenate(theirs.outputs)))
        work = f"the encoder, {REPORT}, precision={precision} (lowest cosine to the peer {cosines.min():.4f})"
        rows.append(_row(work, ours.seconds, {peer: theirs.seconds}))
    for method in ("c2f-far", "hybrid"):
        rows.append(_row(f"{method}, {REPORT}", timer.python(method, REPORT).seconds, {peer: theirs.seconds}))
    news = timer.inputs[CHINESE_NEWS]
    in_batch = (timer.batch("hge", CHINESE_NEWS) - timer.command("hge", CHINESE_NEWS)) / (len(news.texts) - 1)
    encoding = timer.encoding(str(CHINESE_BERT.model), CHINESE_NEWS).seconds
    rows.append(_row(f"hge in batch, {CHINESE_NEWS}, start-up taken off", in_batch, {peer: encoding}))
    print_table("With a model; the peer only encodes", rows)
    print(f"Graph training takes {_training_share(timer):.0%} of hge's time, on one thread as in batch.\n")


@dataclass(frozen=True)
class _Given:
    """An encoder that looks its vectors up."""

    vectors_of: Callable[[Document], Floats]

    def encode(self, documents: list[Document]) -> list[Floats]:
        return list(map(self.vectors_of, documents))


def _training_share(timer: Timer) -> float:
    import torch

    news = timer.inputs[CHINESE_NEWS]
    news = news._replace(texts=news.texts[:30])
    blank = _Given(lambda document: np.ones((len(document), 768), dtype=np.float32))
    methods = (load_method("hge", {"encoder": blank}), load_method("hge"))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    unencoded, whole = (
        warm(lambda text, method=method: method.summarize([Document.from_text(text)], news.budget), news).seconds
        for method in methods
    )
    torch.set_num_threads(threads)
    return unencoded / whole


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


def ranking(timer: Timer) -> None:
    """C2F-FAR's own headline: the time to rank and select, given the vectors."""
    rows = [["Input", "c2f-far", "far", "pacsum", "pairwise PacSum"]]
    for name in (REPORT, "English book"):
        source = timer.inputs[name]._replace(warm_up=timer.inputs[name].texts)
        split = cache(Document.from_text)
        known: dict[str, Floats] = {}

        def vectors_of(document: Document, known: dict[str, Floats] = known) -> Floats:
            if document.text not in known:
                known[document.text] = Transformer().encode([document])[0]
            return known[document.text]

        def rank(method: str, source=source, split=split) -> float:
            given = load_method(method, {"encoder": _Given(vectors_of)})
            for text in source.texts:
                given.summarize([split(text)], source.budget)
            return warm(lambda text: given.summarize([replace(split(text))], source.budget), source).seconds

        ours, *others = map(rank, rows[0][1:4])
        others.append(warm(lambda text, known=known: pairwise_pacsum(known[text]), source._replace(warm_up=())).seconds)
        rows.append([name, duration(ours), *(f"{duration(other)} ({times(other / ours)})" for other in others)])
    print_table("Ranking, given the vectors", rows)
