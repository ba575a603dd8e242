"""The comparisons with the peers that matter most."""

from collections.abc import Mapping

import numpy as np

from graphsum import Document, load_method
from graphsum.embed import Encoder, Transformer
from graphsum.embed.devices import one_thread
from graphsum.embed.transformer import ENGLISH_MODEL
from graphsum.graph import normalized
from graphsum_plugins.methods.pacsum import CHINESE_BERT

from ..known_vectors import KnownVectors
from ..output import duration, print_table, times
from ..process import run_graphsum
from .inputs import Input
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
    print(f"Graph training takes {_training_share(news):.0%} of hge's time, on one thread as in batch.\n")


def _training_share(news: Input) -> float:
    """All that hge does but encode, as a share of the whole."""
    import torch

    def seconds(encoder: Encoder) -> float:
        method = load_method("hge", {"encoder": encoder})
        return warm(lambda text: method.summarize([Document.from_text(text)], news.budget), news).seconds

    news, known = news._replace(texts=news.texts[:20], warm_up=()), KnownVectors(CHINESE_BERT)
    with one_thread(torch):
        seconds(known)
        return seconds(known) / seconds(CHINESE_BERT)
