import json
import resource
import signal
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphsum import Budget, load_method
from graphsum.corpus.batch import write_batch
from graphsum.corpus.entries import CorpusReader
from graphsum.corpus.job import Job
from graphsum.errors import InputError

JOB = Job(load_method("lead"), Budget(sentences=1))


@pytest.fixture
def finished(write_corpus, tmp_path):
    source, output = write_corpus(tmp_path / "in.jsonl", 20), tmp_path / "out.jsonl"
    write_batch(JOB, source, output)
    return source, output


@pytest.fixture(scope="module")
def long_run(write_corpus, tmp_path_factory, cli):
    """A corpus, and the output of an unbroken run on one core."""
    source = write_corpus(tmp_path_factory.mktemp("long") / "in.jsonl", 1200)
    return source, cli("batch", source, "--jobs", 1).stdout.encode()


def start(source, output, **options):
    command = [sys.executable, "-m", "graphsum", "batch", source, "-o", output, "--jobs", "2"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def paused_midway(source, output):
    run = start(source, output, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while run.poll() is None and not (output.exists() and output.stat().st_size):
        time.sleep(0.002)
    run.send_signal(signal.SIGSTOP)
    return run


@pytest.mark.parametrize(
    ("victim", "blow", "status", "message"),
    [
        ("parent", signal.SIGKILL, -9, ""),
        ("parent", signal.SIGINT, 130, "Stopped; the same command resumes.\n"),
        (
            "worker",
            signal.SIGKILL,
            1,
            "Error: a worker process died (signal 9); if memory ran out, use fewer jobs\n",
        ),
    ],
)
def test_kill_and_resume(long_run, tmp_path, cli, victim, blow, status, message):
    (source, expected), output = long_run, tmp_path / "out.jsonl"
    run = paused_midway(source, output)
    (run if victim == "parent" else psutil.Process(run.pid).children()[0]).send_signal(blow)
    run.send_signal(signal.SIGCONT)
    assert (run.communicate(timeout=120)[1], run.returncode) == (message, status)
    assert 0 < output.stat().st_size < len(expected)
    again = cli("batch", source, "-o", output)
    assert (again.returncode, "in an earlier run" in again.stderr) == (3, True)
    assert output.read_bytes() == expected


def test_resume_after_a_write_fails(long_run, tmp_path, cli):
    (source, expected), output = long_run, tmp_path / "out.jsonl"
    run = start(source, output, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000,) * 2))
    (message,) = run.communicate()[1].splitlines()
    assert (run.returncode, output.stat().st_size) == (1, 300_000)
    assert "run the same command" in message
    cli("batch", source, "-o", output)
    assert output.read_bytes() == expected


def test_a_second_run_on_one_output_is_refused(long_run, tmp_path, cli):
    (source, expected), output = long_run, tmp_path / "out.jsonl"
    first = paused_midway(source, output)
    second = cli("batch", source, "-o", output)
    first.send_signal(signal.SIGCONT)
    first.communicate()
    assert (second.returncode, "another run is writing" in second.stderr) == (1, True)
    assert output.read_bytes() == expected


def test_a_cut_at_any_byte_resumes_with_the_same_chunks(write_corpus, tmp_path, monkeypatch):
    source, output = write_corpus(tmp_path / "in.jsonl", 100), tmp_path / "out.jsonl"
    chunks, results = [], Job.results
    monkeypatch.setattr(Job, "results", lambda job, chunk: chunks.append(chunk) or results(job, chunk))
    write_batch(JOB, source, output, jobs=1)
    expected, all_chunks = output.read_bytes(), chunks.copy()
    assert len(all_chunks) > 2

    @settings(max_examples=30)
    @given(st.integers(0, len(expected) - 1), st.sampled_from([b"", b"\0" * 99]))
    def resume(cut, zeros):
        output.write_bytes(expected[:cut] + zeros)
        chunks.clear()
        tally = write_batch(JOB, source, output, jobs=1)
        assert output.read_bytes() == expected
        assert (tally.done, tally.failed, tally.resumed) == (100, 1, expected[:cut].count(b"\n"))
        assert chunks == all_chunks[-len(chunks) :]

    resume()


def test_a_finished_run_is_left_alone_even_if_its_input_moved(finished):
    source, output = finished
    before = output.stat().st_mtime_ns
    tally = write_batch(JOB, source.rename(source.with_name("moved.jsonl")), output)
    assert (tally.done, tally.resumed, tally.failed, output.stat().st_mtime_ns) == (20, 20, 1, before)


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"method": load_method("auto")}, "method or setting"),
        ({"method": load_method("lead", {"clauses": True})}, "method or setting"),
        ({"budget": Budget(words=1)}, "length"),
        ({"query": "rain"}, "query"),
        ({"language": "de"}, "language"),
        ({"reader": CorpusReader(text_field="id")}, "text field"),
    ],
)
def test_other_settings_are_refused_until_the_output_is_deleted(finished, change, name):
    source, output = finished
    before = output.read_bytes()
    with pytest.raises(InputError, match=f"different {name} "):
        write_batch(replace(JOB, **change), source, output)
    assert output.read_bytes() == before
    output.unlink()
    assert write_batch(replace(JOB, **change), source, output).done == 20


def test_a_changed_input_of_the_same_size_is_refused(finished):
    source, output = finished
    source.write_text(source.read_text().replace("rain", "hail", 1))
    with pytest.raises(InputError, match="different input"):
        write_batch(JOB, source, output)


def test_a_changed_folder_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("It rained.")
    write_batch(JOB, tmp_path, tmp_path / "out.jsonl")
    assert write_batch(JOB, tmp_path, tmp_path / "out.jsonl").resumed == 1
    (tmp_path / "a.txt").write_text("It hailed.")
    with pytest.raises(InputError, match="different input"):
        write_batch(JOB, tmp_path, tmp_path / "out.jsonl")


def test_a_later_format_is_refused(finished):
    source, output = finished
    state = output.with_name("out.jsonl.state")
    state.write_text(json.dumps({**json.loads(state.read_text()), "version": 2}))
    with pytest.raises(InputError, match="batch format 2"):
        write_batch(JOB, source, output)


@pytest.mark.parametrize("content", [b"notes", b"notes\n", b'{"id": "n0", "text": "Mine."}\n'])
@pytest.mark.parametrize("name", ["out.jsonl", "other.jsonl"])
def test_an_unrelated_file_is_kept_even_beside_a_state_file(finished, name, content):
    source, output = finished
    output.with_name(name).write_bytes(content)
    with pytest.raises(InputError, match="not this batch's output"):
        write_batch(JOB, source, output.with_name(name))
    assert output.with_name(name).read_bytes() == content


def test_an_unrelated_state_file_is_kept(finished, tmp_path):
    (tmp_path / "new.state").write_text("notes")
    with pytest.raises(InputError, match="not a batch's state file"):
        write_batch(JOB, finished[0], tmp_path / "new")
    assert (tmp_path / "new.state").read_text() == "notes"


def test_the_input_is_never_the_output(finished, tmp_path):
    source, _ = finished
    (tmp_path / "link").hardlink_to(source)
    (tmp_path / "empty.txt").touch()
    for corpus, output in ((source, source), (source, tmp_path / "link"), (tmp_path, tmp_path / "empty.txt")):
        with pytest.raises(InputError, match="also an input"):
            write_batch(JOB, corpus, output)
