"""Warm worker processes, and the two lanes in which requests wait for one.

A worker does one task at a time, so no library is entered from two threads, and a crash costs one request.
"""

import asyncio
import pickle
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

from graphsum.errors import GraphsumError
from graphsum.runtime.inert import one_line
from graphsum.runtime.workers import Worker, WorkerError, pickled

from .replies import Refusal, Reply, overloaded
from .work import Summarizer, Task

_SHORT_TASKS_PER_WORKER, _LONG_TASKS_PER_WORKER = 64, 4
_SECONDS_BETWEEN_STARTS = 5


class _Lane:
    """At most `running` tasks run, and one that finds `room` tasks here already is refused."""

    def __init__(self, running: int, room: int) -> None:
        self._turns, self._room = asyncio.Semaphore(running), room

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._room:
            raise overloaded()
        self._room -= 1
        try:
            async with self._turns:
                yield
        finally:
            self._room += 1


class _AsyncWorker:
    def __init__(self, work: bytes) -> None:
        self._worker = Worker(work)
        self.process = self._worker.process
        # With one thread for the pipes, they are never closed under a task.
        self._pipes, self._watch = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def run(self, task: Task | None) -> asyncio.Future[Any]:
        return asyncio.wrap_future(self._pipes.submit(self._worker.run, pickle.dumps(task)))

    def death(self) -> asyncio.Future[int]:
        return asyncio.wrap_future(self._watch.submit(self.process.wait))

    def close(self) -> None:
        self.process.kill()
        self._pipes.shutdown()
        self._watch.shutdown()
        self._worker.close()


class Pool:
    """`jobs` workers for any task, and one more, so that long tasks never take them all."""

    def __init__(self, summarizer: Summarizer, jobs: int, timeout: float) -> None:
        self._work, self._size, self._timeout = pickled(summarizer), jobs + 1, timeout
        self._short = _Lane(self._size, self._size * _SHORT_TASKS_PER_WORKER)
        self._long = _Lane(jobs, jobs * _LONG_TASKS_PER_WORKER)
        # The worker that ran last has the warmest caches.
        self._idle: asyncio.LifoQueue[_AsyncWorker] = asyncio.LifoQueue()
        self.ready = 0
        """How many workers are alive and warm."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[list[str]]:
        """Start the workers, and give their warnings once all are warm."""
        starts = [asyncio.get_running_loop().create_future() for _ in range(self._size)]
        keepers = [asyncio.create_task(self._keep_a_worker(start)) for start in starts]
        try:
            outcomes = await asyncio.gather(*starts)
            yield outcomes[0]
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.wait(keepers)

    async def run(self, task: Task, is_long: bool) -> Reply:
        try:
            async with asyncio.timeout(self._timeout) as waiting, (self._long if is_long else self._short).turn():
                worker = await self._living_worker()
                waiting.reschedule(None)
                return await self._run_on(worker, task)
        except TimeoutError:
            raise overloaded() from None

    async def _living_worker(self) -> _AsyncWorker:
        while True:
            worker = await self._idle.get()
            if worker.process.returncode is None:
                return worker

    async def _run_on(self, worker: _AsyncWorker, task: Task) -> Reply:
        try:
            async with asyncio.timeout(self._timeout):
                reply: Reply = await worker.run(task)
        except WorkerError:
            line = "the worker died on this request and is being replaced; try again, or with a smaller document"
            raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, line) from None
        except TimeoutError:
            worker.process.kill()
            line = f"the summary took over {self._timeout:g} s; send less, or start the service with a longer --timeout"
            raise Refusal(HTTPStatus.GATEWAY_TIMEOUT, line) from None
        except BaseException:
            worker.process.kill()
            raise
        self._idle.put_nowait(worker)
        return reply

    async def _keep_a_worker(self, first_start: asyncio.Future[list[str]]) -> None:
        while True:
            try:
                status = await self._life_of_a_worker(first_start)
                print(f"Warning: a worker ended with status {status}; starting another", file=sys.stderr)
            except Exception as error:
                if not first_start.done():
                    return first_start.set_exception(error)
                cause = error if isinstance(error, GraphsumError) else repr(error)
                print(one_line(f"Warning: cannot start a worker: {cause}"), file=sys.stderr)
                await asyncio.sleep(_SECONDS_BETWEEN_STARTS)

    async def _life_of_a_worker(self, first_start: asyncio.Future[list[str]]) -> int:
        worker = _AsyncWorker(self._work)
        try:
            problems = await worker.run(None)
            if not first_start.done():
                first_start.set_result(problems)
            self._idle.put_nowait(worker)
            self.ready += 1
            try:
                return await worker.death()
            finally:
                self.ready -= 1
        finally:
            worker.close()
