"""The output file of a batch, and resuming it.

The output is its own record of progress: line n belongs to entry n. Beside it, a state file that is written
once, before the first line, says which input and settings the lines come from.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from graphsum import recipes
from graphsum.errors import InputError
from graphsum.runtime.inert import to_json

from .entries import Entry, files_under, is_document
from .job import Job

FORMAT_VERSION = 1
"""Of the output's lines, the state file, and where chunks end."""
_FORMAT_NAME = "graphsum-batch"


@dataclass
class Tally:
    """Counts of output lines."""

    done: int = 0
    failed: int = 0
    resumed: int = 0
    """How many of `done` an earlier run wrote."""
    first_error: str | None = None
    warned: int = 0
    first_warning: str | None = None

    def count(self, error: str | None, warnings: Sequence[str] = ()) -> None:
        self.warned += bool(warnings)
        self.first_warning = self.first_warning or next(iter(warnings), None)
        self.done += 1
        self.failed += error is not None
        self.first_error = self.first_error or error


def line_of(fields: dict[str, Any]) -> bytes:
    return to_json(fields).encode() + b"\n"


@contextmanager
def resumed(
    path: Path, source: Path, job: Job, chunks: Iterator[list[Entry]], tally: Tally
) -> Iterator[tuple[BinaryIO, Iterator[list[Entry]], int]]:
    """The locked output, the chunks that it lacks, and how many lines of the first of them it already has."""
    _refuse_own_input(path, source)
    state = _state(source, job)
    with path.open("a+b") as output:
        _lock(output, path)
        if output.seek(0, os.SEEK_END):
            _check_state(path, state)
        else:
            _write_state(path, state)
        output.seek(0)
        yield output, *_skip_written(output, path, chunks, tally)


def _refuse_own_input(path: Path, source: Path) -> None:
    is_inside = is_document(path.resolve()) and path.resolve().is_relative_to(source.resolve())
    if is_inside or (path.exists() and path.samefile(source)):
        raise InputError(f"{path} is also an input; choose another output file")


def _lock(output: BinaryIO, path: Path) -> None:
    """The system drops this lock when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            output.seek(0)
            msvcrt.locking(output.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(output, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError) as error:
        raise InputError(f"another run is writing {path}; wait for it, or choose another output") from error


def _state(source: Path, job: Job) -> dict[str, Any]:
    """Each key is worded to fit the message of `_check_state`."""
    length = {name: repr(value) for name, value in vars(job.budget).items() if value is not None}
    return {
        "format": _FORMAT_NAME,
        "version": FORMAT_VERSION,
        "input": _digest(source),
        "method or setting": recipes.dumps(job.method),
        "length": length,
        "query": job.query,
        "language": job.language,
        **{name.replace("_", " "): value for name, value in asdict(job.reader).items()},
        "graphsum version": version("graphsum"),
    }


def _digest(source: Path) -> str:
    """By content, so that a corpus may be moved or copied between runs."""
    digest = hashlib.sha256()
    for path in filter(is_document, files_under(source)) if source.is_dir() else [source]:
        digest.update(os.fsencode(path.relative_to(source)) + b"\0")
        if os.access(path, os.R_OK):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _state_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.state")


def _read_state(path: Path) -> dict[str, Any] | None:
    try:
        state = json.loads(_state_path(path).read_bytes())
    except FileNotFoundError, ValueError:
        return None
    return state if isinstance(state, dict) and state.get("format") == _FORMAT_NAME else None


def _write_state(path: Path, state: dict[str, Any]) -> None:
    content = json.dumps(state, indent=2).encode() + b"\n"
    with _state_path(path).open("a+b") as file:
        file.seek(0)
        # A run that died here left any prefix of a state file.
        if not content.startswith(file.read(content.index(b","))):
            raise InputError(f"{file.name} is not a batch's state file; move it, or choose another output")
        file.truncate(0)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _check_state(path: Path, state: dict[str, Any]) -> None:
    earlier = _read_state(path)
    if earlier is None:
        raise _unrelated(path)
    if earlier.get("version") != FORMAT_VERSION:
        raise InputError(
            f"{path} has batch format {earlier.get('version')!r} and this graphsum writes {FORMAT_VERSION}; "
            "resume with the graphsum that began it, or delete it to start over"
        )
    if changed := [key for key in state if earlier.get(key) != state[key]]:
        raise InputError(
            f"{path} was begun with a different {' and '.join(changed)} (see {_state_path(path).name}); "
            "resume it with the same, choose another output, or delete it to start over"
        )


def _skip_written(
    output: BinaryIO, path: Path, chunks: Iterator[list[Entry]], tally: Tally
) -> tuple[Iterator[list[Entry]], int]:
    """Read the output beside the input. Nothing is removed but a cut-off start of the line due next."""
    for chunk in chunks:
        for written, entry in enumerate(chunk):
            line, opening = output.readline(), line_of({"id": entry.id})[:-2] + b", "
            if not line.endswith(b"\n"):
                # After a power cut, what was never stored reads as zeros.
                if not opening.startswith(line.rstrip(b"\0")[: len(opening)]):
                    raise _unrelated(path)
                output.truncate(output.tell() - len(line))
                output.seek(0, os.SEEK_END)
                return chain([chunk], chunks), written
            try:
                fields = json.loads(line) if line.startswith(opening) else {}
            except ValueError:
                fields = {}
            if "error" not in fields and "sentences" not in fields:
                raise _unrelated(path)
            tally.count(fields.get("error"), fields.get("warnings", ()))
            tally.resumed += 1
    if output.read(1):
        raise _unrelated(path)
    return chunks, 0


def _unrelated(path: Path) -> InputError:
    return InputError(f"{path} exists and is not this batch's output; choose another output, or delete it")
