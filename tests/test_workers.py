import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.errors import InputError, SettingError
from graphsum.runtime.chunks import chunked
from graphsum.runtime.workers import WorkerError, map_chunks


@given(st.lists(st.integers(0, 9)), st.integers(1, 20))
def test_a_chunk_closes_as_soon_as_it_is_full(weights, size):
    chunks = list(chunked(weights, size, lambda weight: weight))
    assert [weight for chunk in chunks for weight in chunk] == weights
    assert all(sum(chunk[:-1]) < size for chunk in chunks)
    assert all(sum(chunk) >= size for chunk in chunks[:-1])


def test_order_is_kept_when_early_chunks_are_slow():
    assert list(map_chunks(lambda n: time.sleep(0.3 * (n == 0)) or n * n, range(30), 3)) == [n * n for n in range(30)]


@pytest.mark.parametrize(("chunks", "jobs"), [(5, 1), (1, 4)])
def test_no_process_is_started_where_it_cannot_pay(chunks, jobs):
    assert set(map_chunks(lambda _: os.getpid(), range(chunks), jobs)) == {os.getpid()}


def test_each_worker_keeps_its_state_and_has_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    seen = []

    def work(chunk):
        print("printing does not disturb the replies")
        seen.append(chunk)
        return os.getpid(), len(seen), os.environ["OMP_NUM_THREADS"]

    results = list(map_chunks(work, range(20), 2))
    assert sum({pid: calls for pid, calls, _ in results}.values()) == 20
    assert len({pid for pid, _, _ in results} - {os.getpid()}) == 2
    assert {threads for _, _, threads in results} == {"1"}
    assert os.environ["OMP_NUM_THREADS"] == "7"


def test_an_endless_input_is_read_only_a_little_ahead_and_closing_ends_the_workers():
    source = count()
    results = map_chunks(lambda _: os.getpid(), source, 2)
    pids = set(islice(results, 10))
    results.close()
    assert next(source) < 25
    assert not any(map(psutil.pid_exists, pids))


def test_an_error_arrives_as_itself_after_the_results_before_it():
    def work(chunk):
        if chunk == 3:
            raise InputError("three is bad")
        return chunk

    results = map_chunks(work, range(9), 2)
    assert list(islice(results, 3)) == [0, 1, 2]
    with pytest.raises(InputError, match="three is bad"):
        next(results)


def test_a_dead_worker_is_named():
    with pytest.raises(WorkerError, match=r"died \(signal 9\)"):
        list(map_chunks(lambda n: n == 5 and os.kill(os.getpid(), signal.SIGKILL), range(9), 2))


def test_zero_jobs_is_refused():
    with pytest.raises(SettingError, match="jobs must be 1 or more"):
        list(map_chunks(str, [1], 0))


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from graphsum.runtime.workers import map_chunks\n"
        "def double(n): return 2 * n\n"
        "print(list(map_chunks(double, range(4), 2)))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[0, 2, 4, 6]\n", "")


def test_busy_workers_end_when_their_parent_is_killed():
    program = (
        "import os, time; from graphsum.runtime.workers import map_chunks\n"
        "list(map_chunks(lambda _: os.write(2, b'busy\\n') and time.sleep(600), range(4), 2))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as parent:
        assert [parent.stderr.readline() for _ in range(2)] == [b"busy\n"] * 2
        parent.kill()
        # The workers hold the same pipe, so it closes only once they are gone.
        assert parent.communicate(timeout=60)[1] == b""
