"""Every method and peer, on every input, through every interface; and quality against time."""

import sys
from pathlib import Path
from statistics import mean

from graphsum import registry
from graphsum.evaluate import Rouge

from ..output import duration, print_table
from ..plots import save_points
from .peers import PEERS
from .timing import PEER_LIMIT_SECONDS, Timer

METHODS = tuple(registry.entries("method"))


def _peer_cell(timer: Timer, peer: str, name: str) -> str:
    whole = timer.command(peer, name)
    if whole > PEER_LIMIT_SECONDS:
        return f"over {PEER_LIMIT_SECONDS} s"
    return f"{duration(timer.python(peer, name).seconds)} / {duration(whole)}"


def _method_cell(timer: Timer, method: str, name: str) -> str:
    spent = (timer.python(method, name).seconds, timer.command(method, name), timer.batch(method, name))
    return " / ".join(map(duration, spent))


def interfaces(timer: Timer, language: str) -> None:
    names = [name for name, source in timer.inputs.items() if source.language == language]
    rows = [["", *(f"{name} (batch of {max(len(timer.inputs[name].texts), 2)})" for name in names)]]
    for system in (*METHODS, *PEERS[language]):
        cell = _method_cell if system in METHODS else _peer_cell
        rows.append([system, *(cell(timer, system, name) for name in names)])
        print(*rows[-1], sep=" | ", file=sys.stderr)  # the whole table takes long
    print_table("Python, a document / the whole summarize command / the whole batch command", rows)


def plot(timer: Timer, path: Path) -> None:
    rouge, panels = Rouge(metrics=("rouge1", "rouge2")), {}
    for name, source in timer.inputs.items():
        if source.references:
            panels[name] = {}
            for system in (*METHODS, *PEERS[source.language]):
                seconds, summaries = timer.python(system, name)
                scores = map(rouge.score, summaries, source.references)
                quality = mean(score.f1 for both in scores for score in both.values())
                panels[name][system] = (1000 * seconds, 100 * quality, system in METHODS)
    save_points(panels, "milliseconds a document", "mean of ROUGE-1 and -2", path)
