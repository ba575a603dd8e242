import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

# For the oracles' own downloads, which do not go through graphsum's bound_hub_timeout.
os.environ["HF_HUB_ETAG_TIMEOUT"] = "600"

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party samples, which is not part of the project."""
    folder = Path(os.environ.get("GRAPHSUM_SHARED", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("no evaluation samples: set GRAPHSUM_SHARED to the folder that holds data/")
    return folder


@pytest.fixture(scope="session")
def records(shared):
    """Load one sample set, by name."""

    def load(name):
        with (shared / "data" / f"{name}.jsonl").open(encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    return load


@pytest.fixture(scope="session")
def cli():
    """Run the real command in a new process."""

    def run(*arguments, stdin=b"", env=None, cwd=None):
        done = subprocess.run(
            [sys.executable, "-m", "graphsum", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            env={**os.environ, **(env or {})},
            cwd=cwd,
        )
        return subprocess.CompletedProcess(done.args, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture(scope="session")
def english():
    return (ROOT / "samples" / "en.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def chinese():
    return (ROOT / "samples" / "zh.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def main_text():
    """The sentences of a document that a summary draws on without doubt."""

    def of(document):
        return [
            text for text, weight in zip(document.sentence_texts, document.prose_weights(), strict=True) if weight == 1
        ]

    return of
