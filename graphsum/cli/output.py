"""Writing results: UTF-8 under any locale, inert on a terminal, and never over an input."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from graphsum.errors import InputError

SOME_RECORDS_FAILED = 3
"""The exit status of a run that finished without some of its records."""
# C0 and C1 controls but tab and line feed, and the marks that reorder a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOURS = re.compile(r"\x1b\[[\d;]{0,30}m")


def printable(text: str) -> str:
    """`text` without the characters that would command a terminal."""
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else "\ufffd", _COLOURS.sub("", text))


def to_json(data: object, indent: int | None = 2) -> str:
    """JSON with readable Chinese, and with every control character escaped."""
    import json

    text = json.dumps(data, ensure_ascii=False, indent=indent)
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def refuse_overwriting(output: str | None, inputs: Iterable[str]) -> None:
    """Call before the work, so that a slip of the hand costs neither a file nor time."""
    if output in (None, "-") or not Path(str(output)).is_file():
        return
    for name in inputs:
        source = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat() if Path(name).exists() else None
        if source and os.path.samestat(source, Path(str(output)).stat()):
            raise InputError(f"{output} is also an input; choose another output file")


def write_output(content: str | bytes, output: str | None = None) -> None:
    """To standard output, or to a file that is replaced only once the whole content is written."""
    if isinstance(content, str):
        content = (content + "\n" if content and not content.endswith("\n") else content).encode(errors="replace")
    try:
        if output is None or output == "-":
            click.echo(content, nl=False)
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
