"""The time and memory of a whole process.

A process's peak memory includes that of its parent at the time it started. So the command is started by this
file, run as a small script, and not by the benchmark, which may hold a model.
"""

import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Usage(NamedTuple):
    seconds: float
    """Infinite if the process was stopped at its time limit."""
    megabytes: float
    """The peak of the largest process."""


def run_python(*arguments: object, limit: float = 3600) -> Usage:
    command = [sys.executable, __file__, limit, sys.executable, *arguments]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    return Usage(*map(float, done.stdout.split()))


def run_graphsum(*arguments: object) -> Usage:
    return run_python("-m", "graphsum", *arguments)


def _watch(limit: str, *command: str) -> None:
    # Given a time limit and no pipe, `run` would poll, and add up to 50 ms.
    start = time.perf_counter()
    try:
        subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=float(limit))
        seconds = time.perf_counter() - start
    except subprocess.TimeoutExpired:
        seconds = float("inf")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


if __name__ == "__main__":
    _watch(*sys.argv[1:])
