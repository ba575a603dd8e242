"""Output that was not all written is a failure, and what the reader should know is said."""

import json
import os
import subprocess
import sys

import pytest

from graphsum import summarize_many
from graphsum.errors import ChangedInputError


def shell(script, tmp_path, **environment):
    command = ["bash", "-c", script.replace("graphsum", f"{sys.executable} -B -m graphsum")]
    return subprocess.run(command, cwd=tmp_path, env={**os.environ, **environment}, capture_output=True, text=True)


@pytest.mark.parametrize("unbuffered", ["1", ""])
@pytest.mark.parametrize("command", ["summarize in.txt", "batch in.jsonl"])
def test_a_short_write_is_an_error(english, tmp_path, command, unbuffered):
    (tmp_path / "in.txt").write_text(english)
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": english}))
    done = shell(f"ulimit -f 1; graphsum {command} --ratio 1 > out", tmp_path, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "File too large" in done.stderr


@pytest.mark.parametrize("script", ["summarize <&-", "graph - <&-", "summarize 0>file", "methods >&-"])
def test_a_closed_stream_gives_one_line(tmp_path, script):
    done = shell(f"graphsum {script}", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "standard" in done.stderr


@pytest.mark.parametrize("name", ["in.csv", "in.jsonl"])
def test_a_corpus_that_shrinks_stops_the_batch(tmp_path, name):
    path, text = tmp_path / name, "The council met. " * 20
    path.write_text(f"text\n{f'{text}{chr(10)}' * 9000}" if name == "in.csv" else f'{{"text": "{text}"}}\n' * 9000)
    results = summarize_many(path, "lead", jobs=1)
    assert next(results).summary
    os.truncate(path, path.stat().st_size // 2)
    with pytest.raises(ChangedInputError, match="changed while it was being read"):
        list(results)


def test_parquet_with_times_that_python_lacks(tmp_path):
    import pyarrow as arrow
    from pyarrow import parquet

    nanoseconds = arrow.array([1_700_000_000_123_456_789], arrow.timestamp("ns"))
    columns = {
        "id": nanoseconds,
        "text": ["The council met."],
        "nested": arrow.StructArray.from_arrays([nanoseconds], ["at"]),
        "far": arrow.array([4_000_000], arrow.date32()),
    }
    parquet.write_table(arrow.table(columns), tmp_path / "in.parquet")
    # Without pandas, as in an install of the extra alone.
    (tmp_path / "pandas.py").write_text("raise ImportError")
    line = json.loads(shell("graphsum batch in.parquet", tmp_path).stdout)
    assert (line["id"], line["summary"]) == ("2023-11-14 22:13:20.123456789", "The council met.")


def test_a_question_that_matches_nothing_is_said_everywhere(cli, english, tmp_path):
    done = cli("summarize", "-q", "zebra", "--format", "json", stdin=english)
    said = "the question matches nothing in the document, so this is its general summary"
    assert (done.returncode, done.stderr) == (0, f"Warning: {said}\n")
    assert json.loads(done.stdout).items() >= {"query_matched": False, "warnings": [said]}.items()
    (tmp_path / "in.jsonl").write_text(f'{json.dumps({"text": english})}\n{{"text": "A zebra ran."}}')
    done = cli("batch", tmp_path / "in.jsonl", "-q", "zebra")
    assert [json.loads(line)["query_matched"] for line in done.stdout.splitlines()] == [False, True]
    assert "1 with a warning" in done.stderr
