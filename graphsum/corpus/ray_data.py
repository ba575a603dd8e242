"""The ordered map over chunks, on Ray Data."""

import logging
import os
import pickle
import socket
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import Any

from graphsum.errors import GraphsumError, SettingError, import_extra
from graphsum.runtime.chunks import chunked
from graphsum.runtime.workers import ONE_THREAD, WorkerError, available_cores

_WINDOW_BYTES_PER_CORE = 10_000_000
_MAX_WINDOW_BYTES = 250_000_000
# The second name is Ray's switch for listening on loopback only, on Linux too.
_LOCAL_ENVIRONMENT = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", **ONE_THREAD}


def map_on_ray[Chunk, Result](
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], address: str, jobs: int | None = None
) -> Generator[Result]:
    """`map(work, chunks)` on the cluster at `address`, or for "local" on a Ray that lasts as long as the map.

    A Dataset cannot draw on an iterator of the driver's, so each window of chunks is one Dataset. Its tasks
    run in Ray's lasting workers, which keep a model loaded from one window to the next.
    """

    def summarize(row: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"pickle": pickle.dumps(work(pickle.loads(row["pickle"])))}
        except GraphsumError as error:
            return {"pickle": pickle.dumps(error)}

    chunks = iter(chunks)
    if (first := next(chunks, None)) is None:
        return
    with _connected(address, jobs) as ray:
        cores = jobs or max(1, int(ray.cluster_resources().get("CPU", 1)))
        size = min(cores * _WINDOW_BYTES_PER_CORE, _MAX_WINDOW_BYTES)
        for window in chunked(map(pickle.dumps, chain([first], chunks)), size, len):
            rows = [{"pickle": chunk} for chunk in window]
            dataset = ray.data.from_items(rows, override_num_blocks=min(len(rows), 8 * cores))
            dataset.context.execution_options.preserve_order = True
            dataset.context.enable_progress_bars = False
            try:
                for row in dataset.map(summarize, compute=ray.data.TaskPoolStrategy(size=jobs)).iter_rows():
                    result = pickle.loads(row["pickle"])
                    if isinstance(result, GraphsumError):
                        raise result
                    yield result
            except ray.exceptions.RayError as error:
                cause = str(error).strip().splitlines()[-1]
                raise WorkerError(f"Ray failed ({cause}); check that every node has graphsum") from error


@contextmanager
def _connected(address: str, jobs: int | None) -> Iterator[Any]:
    from unittest.mock import patch

    with ExitStack() as stack:
        if address == "local":
            stack.enter_context(patch.dict(os.environ, _LOCAL_ENVIRONMENT))
        ray = import_extra("ray", "ray")
        import_extra("ray.data", "ray")
        logger = logging.getLogger("ray.data")
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        if not ray.is_initialized():
            options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
            if address == "local":
                options |= {"num_cpus": jobs or available_cores(), "include_dashboard": False}
                # In case the caller imported Ray before its switch was set.
                stack.enter_context(patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
                # Even with the dashboard and usage reports off, this server asks the clouds' metadata
                # addresses where it runs. No option stops that, and Ray Data works without the server.
                stack.enter_context(patch("ray._private.node.Node.start_api_server"))
            stack.callback(ray.shutdown)
            try:
                _knock(address)
                ray.init(address, **options)
            except (OSError, ValueError, RuntimeError) as error:
                cause = str(error).strip().partition("\n")[0]
                raise SettingError(
                    f"cannot use Ray at {address!r} ({cause}); give a running cluster's HOST:PORT, or local"
                ) from error
        yield ray


def _knock(address: str) -> None:
    """Ray itself would try a wrong address for many minutes."""
    if address not in ("local", "auto"):
        host, _, port = address.removeprefix("ray://").rpartition(":")
        if not (host and port.isdecimal() and int(port) < 1 << 16):
            raise ValueError("it is not HOST:PORT")
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
