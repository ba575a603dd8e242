"""The life of the service: take the port, warm the workers, serve, and end them."""

import asyncio
import errno
import logging
import os
import signal
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from graphsum import registry
from graphsum.api import load_method
from graphsum.errors import SettingError, require
from graphsum.method.pipeline import Method

from .app import make_app
from .guard import is_loopback
from .pool import Pool
from .work import Summarizer

_SECONDS_TO_FINISH = 3


def serve(
    methods: Iterable[str],
    *,
    host: str,
    port: int,
    token: str | None,
    jobs: int,
    most_bytes: int,
    timeout: float,
    on_ready: Callable[[str, list[str]], None],
) -> None:
    """Serve until SIGINT or SIGTERM. `on_ready` gets the address, and the warnings of the warm-up."""
    require(bool(token) or is_loopback(host), f"other machines may reach {host!r}; set GRAPHSUM_TOKEN to a secret")
    require(all("!" <= each <= "~" for each in token or ""), "the token must be ASCII, with no spaces")
    loaded = _by_name(methods)
    # The libraries' logs may quote a request.
    logging.disable()
    with _listener(host, port) as listener, suppress(asyncio.CancelledError):
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        pool = Pool(Summarizer(loaded), jobs, timeout)
        app = make_app(loaded, pool, most_bytes, token)
        asyncio.run(_run(app, pool, listener, lambda problems: on_ready(address, problems)))


def _by_name(methods: Iterable[str]) -> dict[str, Method]:
    """A recipe goes by the stem of its file, and a trained method by its folder, so that no request names a path."""
    loaded: dict[str, Method] = {}
    for method in dict.fromkeys(methods):
        path = Path(method).absolute()
        name = method if method in registry.entries("method") else path.name if path.is_dir() else path.stem
        require(name not in loaded, f"two methods would be called {name!r}; rename a recipe")
        loaded[name] = load_method(method)
    return loaded


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise SettingError(f"port {port} is in use; choose another with --port") from error
        cause = os.strerror(number) if number > 0 else "no such host"
        raise SettingError(f"cannot listen on {host}, port {port}: {cause}; check --host and --port") from error
    # asyncio sets this only on sockets of its own making. Without it each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _run(app: ASGIApp, pool: Pool, listener: socket.socket, on_ready: Callable[[list[str]], None]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    # While it serves, uvicorn takes these signals, and passes them on once the requests have ended.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(task.cancel))
    config = uvicorn.Config(
        app,
        ws="none",
        lifespan="off",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    async with pool.running() as problems:
        on_ready(problems)
        await uvicorn.Server(config).serve([listener])
