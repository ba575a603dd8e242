"""Progress bars for long neural work. They show only where a caller asks, and only on a terminal."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_SECONDS_BEFORE_SHOWING = 2
_wanted = ContextVar("graphsum_progress", default=False)


@contextmanager
def show_progress() -> Iterator[None]:
    """Let the work inside draw progress bars on standard error."""
    token = _wanted.set(True)
    try:
        yield
    finally:
        _wanted.reset(token)


def progress_is_shown() -> bool:
    return _wanted.get() and sys.stderr.isatty()


def tracked[Step](steps: Sequence[Step], description: str) -> Iterable[Step]:
    if not progress_is_shown():
        return steps
    from tqdm import tqdm

    bar: Iterable[Step] = tqdm(steps, description, delay=_SECONDS_BEFORE_SHOWING, leave=False, unit="batch")
    return bar


def counter(description: str, total: int | None) -> Any:
    """A bar over documents, to use in a `with` block and to `update`."""
    from tqdm import tqdm

    return tqdm(desc=description, total=total, unit=" documents", leave=False, disable=not progress_is_shown())
