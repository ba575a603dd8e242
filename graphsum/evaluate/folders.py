"""The data sets that come as a folder with a file for each document: GovReport and Education."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from graphsum.errors import InputError
from graphsum.read import MAX_BYTES, decode
from graphsum.records import Record, read_records

_AGENCIES = ("crs", "gao")
_EDUCATION = re.compile(r"\s*summary\{\{(?P<summary>.*?)\}\}\s*text\{\{(?P<text>.*)\}\}\s*", re.DOTALL)


def read_text(path: Path, encoding: str | None) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes; divide it")
        return decode(path.read_bytes(), str(path), encoding)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from error


def read_lines(path: Path, encoding: str | None) -> list[str]:
    """Without the empty lines at the end. Unlike `splitlines`, a form feed does not shift the rest."""
    text = read_text(path, encoding).rstrip()
    return re.split(r"\r\n?|\n", text) if text else []


def is_govreport(folder: Path) -> bool:
    return any((folder / agency).is_dir() for agency in _AGENCIES) or any(folder.glob("*.json"))


def govreport_records(
    folder: Path, split: str | None, usual: str, encoding: str | None
) -> Iterator[tuple[str, Record]]:
    """The reports that `split_ids` lists for the `split` or else the `usual` one, or without it, all."""
    if split or (folder / "split_ids").is_dir():
        paths = [
            folder / agency / f"{Path(name).name}.json"
            for agency in _AGENCIES
            for name in read_text(folder / "split_ids" / f"{agency}_{split or usual}.ids", encoding).split()
        ]
    else:
        paths = [path for inner in (".", *_AGENCIES) for path in sorted((folder / inner).glob("*.json"))]

    def record_of(path: Path) -> Record:
        records = list(read_records(path, encoding=encoding))
        if len(records) != 1:
            raise InputError("not one GovReport report; for a file of many records, name the file itself")
        return records[0]

    return _each_file(folder, paths, record_of)


def education_records(folder: Path, encoding: str | None) -> Iterator[tuple[str, Record]]:
    def record_of(path: Path) -> Record:
        if not (match := _EDUCATION.fullmatch(read_text(path, encoding))):
            raise InputError("not `summary{{...}}` and `text{{...}}`; for a file of records, name the file itself")
        return Record(1, {"id": path.name, **match.groupdict()})

    return _each_file(folder, [path for path in sorted(folder.glob("[!.]*")) if path.is_file()], record_of)


def _each_file(folder: Path, paths: list[Path], record_of: Callable[[Path], Record]) -> Iterator[tuple[str, Record]]:
    for path in paths:
        try:
            record = record_of(path)
        except InputError as error:
            record = Record(1, {}, str(error))
        yield path.relative_to(folder).as_posix(), record
