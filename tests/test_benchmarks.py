"""The benchmarks are too slow for CI, but must keep up with the code that they import."""

import subprocess
import sys
from pathlib import Path

import pytest

import graphsum

ROOT = Path(__file__).parent.parent
RUNNABLE = [path for path in sorted(ROOT.glob("benchmarks/**/*.py")) if '== "__main__"' in path.read_text("utf-8")]


@pytest.mark.parametrize("path", [path for path in RUNNABLE if path.stem not in ("peers", "process")], ids=str)
def test_a_benchmark_starts(path):
    module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    done = subprocess.run([sys.executable, "-m", module, "--help"], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.lower().startswith("usage:"), done.stderr


def test_the_timer_summarizes_at_its_inputs_length(english, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.speed.inputs import Input
    from benchmarks.speed.timing import Timer

    timer = Timer({"text": Input("text", "en", [english], graphsum.Budget(words=50), ())})
    assert timer.python("lead", "text").outputs == [graphsum.summarize(english, "lead", words=50).text]
