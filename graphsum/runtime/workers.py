"""An ordered, bounded map over chunks of work, on worker processes.

Each worker is a fresh interpreter on two pipes of its own. docs/architecture.md says why no library's pool serves.
"""

import math
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from graphsum.errors import GraphsumError, require

ONE_THREAD = {
    f"{library}_THREADS": "1" for library in ("OMP_NUM", "MKL_NUM", "OPENBLAS_NUM", "RAYON_NUM", "VECLIB_MAXIMUM")
}
"""The environment of a worker: with one worker to a core, more threads only contend."""
_CHUNKS_AHEAD = 4
_WORKER_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"


class WorkerError(GraphsumError):
    """A worker process died."""


def available_cores() -> int:
    """The cores that this process may use, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores


def map_chunks[Chunk, Result](
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], jobs: int | None = None, few: int = 1
) -> Generator[Result]:
    """`map(work, chunks)` on `jobs` processes (by default one a core), reading only a few chunks ahead.

    `work` is sent to each worker once, so whatever it loads stays loaded; it may be a lambda or come from a
    notebook. What it raises is raised here. With `jobs=1`, or at most `few` chunks, no process is started.
    """
    require(jobs is None or (isinstance(jobs, int) and jobs > 0), f"jobs must be 1 or more, not {jobs!r}")
    jobs = jobs or available_cores()
    chunks = iter(chunks)
    head = [] if jobs == 1 else list(islice(chunks, few + 1))
    run = map(work, chain(head, chunks)) if len(head) <= few else _on_workers(work, chain(head, chunks), jobs)
    yield from run


def _on_workers[Chunk, Result](work: Callable[[Chunk], Result], chunks: Iterable[Chunk], jobs: int) -> Iterator[Result]:
    workers: list[Worker] = []
    idle: SimpleQueue[Worker] = SimpleQueue()
    pending: deque[Future[Result]] = deque()
    pickled_work = pickled(work)

    def run(chunk: bytes) -> Any:
        worker = idle.get()
        try:
            return worker.run(chunk)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(jobs)
    try:
        for chunk in chunks:
            if len(workers) < jobs:
                workers.append(Worker(pickled_work))
                idle.put(workers[-1])
            pending.append(threads.submit(run, pickled(chunk)))
            if len(pending) >= _CHUNKS_AHEAD * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for worker in workers:
            worker.process.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


class Worker:
    """A process that applies the `pickled` function `work` to one `pickled` chunk at a time."""

    def __init__(self, work: bytes) -> None:
        self._unsent = [work]
        # In a session of its own, a worker does not hear Ctrl-C: the parent ends it.
        self.process: Any = subprocess.Popen(
            [sys.executable, "-c", _WORKER_PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ONE_THREAD},
            start_new_session=True,
        )

    def run(self, chunk: bytes) -> Any:
        try:
            while self._unsent:
                _send(self._unsent.pop(), self.process.stdin)
            _send(chunk, self.process.stdin)
            reply = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            status = self.process.wait()
            cause = f"signal {-status}" if status < 0 else f"status {status}"
            raise WorkerError(f"a worker process died ({cause}); if memory ran out, use fewer jobs") from error
        result, failure = pickle.loads(reply)
        if failure:
            raise failure
        return result

    def close(self) -> None:
        with suppress(OSError):
            self.process.stdin.close()
        self.process.stdout.close()
        self.process.wait()


def pickled(value: object) -> bytes:
    import cloudpickle  # type: ignore[import-untyped]

    message: bytes = cloudpickle.dumps(value)
    return message


def _send(message: bytes, pipe: IO[bytes]) -> None:
    """Pickled twice, so that a message which cannot be rebuilt is not taken for a broken pipe."""
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:
    """The life of a worker."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        # The pipe closes when the parent dies, however it dies; that ends the worker even in mid-chunk.
        try:
            while True:
                inbox.put(pickle.load(requests))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    pickled_work, work = inbox.get(), None
    while True:
        chunk = inbox.get()
        try:
            work = work or pickle.loads(pickled_work)
            reply = pickled((work(pickle.loads(chunk)), None))
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            reply = pickled((None, error))
        with suppress(BrokenPipeError):
            _send(reply, replies)
