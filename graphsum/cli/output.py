"""Writing results: UTF-8 under any locale, inert on a terminal, and never over an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from graphsum.errors import InputError
from graphsum.runtime.inert import printable
from graphsum.runtime.streams import standard_output, write_whole

SOME_RECORDS_FAILED = 3
"""The exit status of a run that finished without some of its records."""


def say_warnings(messages: Iterable[object]) -> None:
    for message in messages:
        click.echo(printable(f"Warning: {message}"), err=True)


def refuse_overwriting(output: str | None, inputs: Iterable[str | None]) -> None:
    """Call before the work, so that a slip of the hand costs neither a file nor time. An input may be a folder."""
    if output is None or output == "-" or not os.path.isfile(output):  # noqa: PTH113  # Path's may raise
        return
    target = Path(output).stat()
    if any(os.path.samestat(found, target) for name in filter(None, inputs) for found in _statuses(name)):
        raise InputError(f"{output} is also an input; choose another output file")


def _statuses(name: str) -> Iterator[os.stat_result]:
    with suppress(OSError, ValueError):
        yield os.fstat(0) if name == "-" else Path(name).stat()
    for parent, _, files in os.walk(name):
        for file in files:
            with suppress(OSError):
                yield Path(parent, file).stat()


def write_output(content: str | bytes, output: str | None = None) -> None:
    """To standard output, or to a file that is replaced only once the whole content is written."""
    if isinstance(content, str):
        content = (content + "\n" if content and not content.endswith("\n") else content).encode(errors="replace")
    try:
        if output is None or output == "-":
            write_whole(standard_output(), content)
        elif Path(output).exists() and not Path(output).is_file():
            Path(output).write_bytes(content)
        else:
            _replace(Path(output).resolve(), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {output or 'the output'}: {error.strerror}; choose another place") from error


def _replace(path: Path, content: bytes) -> None:
    # click's atomic files replace the target even when writing fails.
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.tmp")
    try:
        draft.touch(path.stat().st_mode if path.exists() else 0o666, exist_ok=False)
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
