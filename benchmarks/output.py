"""What the benchmarks print: Markdown, for the docs."""

import platform
import re
from collections.abc import Sequence
from pathlib import Path

from graphsum.evaluate.tables import table
from graphsum.runtime.workers import available_cores


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    print(f"### {title}\n\n{table(rows, markdown=True)}\n", flush=True)


def print_hardware() -> None:
    about = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    model = re.search(r"model name\s*: (.*)", about)
    name = (model[1] if model else platform.machine()) + (" with AVX512-BF16" if "avx512_bf16" in about else "")
    print(f"{available_cores()} cores of {name}, Python {platform.python_version()}\n", flush=True)


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "ms")
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:.{int(ratio < 20)}f}x"
