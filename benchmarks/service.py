"""Throughput, memory and latency of `graphsum serve`: python -m benchmarks.service DATA_FOLDER [--requests N].

This process makes the load, over loopback, on the same cores as the service.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import aiohttp
import psutil

from .output import duration, print_hardware, print_table, times
from .process import run_graphsum

NEWS_SETS = ("cnndm", "chinanews")
CONNECTIONS = 16
TIMED_REQUESTS = 10_000
NEURAL_ARTICLES = 5
MEMORY_READINGS = 5


class Service(NamedTuple):
    address: str
    process: psutil.Process

    def megabytes(self) -> float:
        """The resident memory of the service and its workers together."""
        return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 1e6


class Load(NamedTuple):
    seconds: float
    latencies: list[float]


@contextmanager
def serving(method: str) -> Iterator[Service]:
    command = [sys.executable, "-m", "graphsum", "serve", "--port", "0", "--method", method]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            if not (ready := re.match(r"Serving on (\S+)", line)):
                raise SystemExit(line)
            yield Service(ready[1], psutil.Process(process.pid))
        finally:
            process.terminate()


def load(service: Service, texts: Sequence[str], requests: int, connections: int = CONNECTIONS) -> Load:
    """Each connection sends its next request when it has the last reply. Any failure ends the benchmark."""
    bodies = islice(cycle([json.dumps({"text": text}, ensure_ascii=False).encode() for text in texts]), requests)
    latencies = []

    async def keep_asking(session: aiohttp.ClientSession) -> None:
        for body in bodies:
            start = time.perf_counter()
            async with session.post("/summarize", data=body) as response:
                assert (await response.json())["summary"]
            latencies.append(time.perf_counter() - start)

    async def run() -> None:
        headers = {"Content-Type": "application/json"}
        async with aiohttp.ClientSession(service.address, headers=headers, raise_for_status=True) as session:
            await asyncio.gather(*(keep_asking(session) for _ in range(connections)))

    start = time.perf_counter()
    asyncio.run(run())
    return Load(time.perf_counter() - start, latencies)


def throughput(news: dict[str, list[str]]) -> None:
    rows = [["Articles", "A second", "Median", "99th percentile", "Median, one connection"]]
    with serving("auto") as service:
        for name, texts in news.items():
            busy, alone = load(service, texts, TIMED_REQUESTS), load(service, texts, 1000, connections=1)
            waits = median(busy.latencies), quantiles(busy.latencies, n=100)[-1], median(alone.latencies)
            rows.append([name, f"{TIMED_REQUESTS / busy.seconds:,.0f}", *map(duration, waits)])
    print_table(f"auto, {CONNECTIONS} connections", rows)


def memory(news: dict[str, list[str]], requests: int) -> None:
    texts, step = [text for texts in news.values() for text in texts], requests // MEMORY_READINGS
    with serving("auto") as service:
        readings = [service.megabytes()]
        for _ in range(MEMORY_READINGS):
            load(service, texts, step)
            readings.append(service.megabytes())
    counts = [f"{number * step:,}" for number in range(len(readings))]
    print_table("Memory", [["Requests", *counts], ["All processes, MB", *(f"{each:.0f}" for each in readings)]])


def warm_against_cold(news: dict[str, list[str]]) -> None:
    """The same articles both ways, and the service sees each for the first time."""
    chosen = {name: texts[:NEURAL_ARTICLES] for name, texts in news.items()}
    with serving("hybrid") as service:
        warm = {name: load(service, texts, len(texts), connections=1).latencies for name, texts in chosen.items()}
    rows = [["Articles", "Cold command", "Warm request", "Gain"]]
    for name, texts in chosen.items():
        cold, request = median(map(cold_seconds, texts)), median(warm[name])
        rows.append([name, duration(cold), duration(request), times(cold / request)])
    print_table(f"hybrid, median of {NEURAL_ARTICLES} articles", rows)


def cold_seconds(text: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "article.txt")).write_text(text, encoding="utf-8")
        return run_graphsum("summarize", path, "--method", "hybrid", "--format", "json").seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--requests", type=int, default=50_000, help="how many the memory is watched over")
    parser.add_argument("--only", choices=["throughput", "memory", "hybrid"])
    arguments = parser.parse_args()
    lines = {name: (arguments.data / f"{name}.jsonl").read_bytes().splitlines() for name in NEWS_SETS}
    news = {name: [json.loads(line)["text"] for line in records] for name, records in lines.items()}
    print_hardware()
    if arguments.only in (None, "throughput"):
        throughput(news)
    if arguments.only in (None, "memory"):
        memory(news, arguments.requests)
    if arguments.only in (None, "hybrid"):
        warm_against_cold(news)


if __name__ == "__main__":
    main()
