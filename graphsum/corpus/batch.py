"""A corpus summarized into JSON lines."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from graphsum.errors import InputError
from graphsum.runtime.progress import progress_is_shown
from graphsum.runtime.streams import standard_output, write_whole

from .entries import Entry
from .job import Job
from .resume import Tally, line_of, resumed
from .stream import run_chunks

# The bar's total costs one more reading of the input.
_MAX_BYTES_TO_COUNT = 500_000_000


def write_batch(job: Job, source: Path, path: Path | None, jobs: int | None = None, ray: str | None = None) -> Tally:
    """Write a line for each document of `source`: to a file, resuming it, or else to standard output."""
    chunks: Iterator[list[Entry]] = job.chunks(source)
    tally, written = Tally(), 0
    output: BinaryIO
    is_resumable = path is not None and not is_stream(path)
    try:
        with ExitStack() as stack:
            if path and is_resumable:
                output, chunks, written = stack.enter_context(resumed(path, source, job, chunks, tally))
            else:
                output = stack.enter_context(path.open("ab")) if path else standard_output()
                # As after `>> IN`, where the run would go on to read its own lines.
                if os.path.samestat(os.fstat(output.fileno()), source.stat()):
                    raise InputError(f"the output goes to the input {source}; choose another output file")
            is_shown = progress_is_shown() and not output.isatty()
            bar = stack.enter_context(_bar(job, source, tally.done)) if is_shown else None
            for lines in stack.enter_context(closing(run_chunks(partial(_lines, job), chunks, jobs, ray))):
                # A chunk that was cut short is summarized whole again, so that its batches are the same.
                lines, written = lines[written:], 0
                write_whole(output, b"".join(line for line, *_ in lines))
                for _, error, warnings in lines:
                    tally.count(error, warnings)
                if bar is not None:
                    bar.update(len(lines))
            if is_resumable:
                os.fsync(output.fileno())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"cannot write {error.filename or path or 'the output'}: {error.strerror}; "
            "make room or mend the path, and run the same command to go on"
        ) from error
    return tally


def is_stream(path: Path) -> bool:
    """Whether `path` is a pipe or a device, which cannot be resumed."""
    return path.parent in (Path("/dev"), Path("/dev/fd")) or (path.exists() and not path.is_file())


def _lines(job: Job, chunk: Sequence[Entry]) -> list[tuple[bytes, str | None, list[str]]]:
    objects = (result.to_dict() for result in job.results(chunk))
    return [(line_of(fields), fields.get("error"), fields.get("warnings", [])) for fields in objects]


def _bar(job: Job, source: Path, done: int) -> Any:
    from tqdm import tqdm

    is_small = source.stat().st_size <= _MAX_BYTES_TO_COUNT
    total = sum(1 for _ in job.reader.entries(source)) if is_small else None
    return tqdm(desc="Summarizing", total=total, initial=done, unit="doc", leave=False)
