"""Labelled data from pandas and from Hugging Face's `datasets`, neither of which is imported."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from graphsum.errors import InputError, SettingError, require, unknown
from graphsum.records import ID_FIELDS, Record, read_records
from graphsum.records.fields import plain_name

from .folders import read_text

_SPLITS_FILE, _STATE_FILE = "dataset_dict.json", "state.json"
_VALIDATION = ("valid", "validation", "dev", "val")


def split_among(names: Collection[str], asked: str | None, usual: str) -> str:
    """The split that was `asked` for, or else the only one, or the `usual` one."""
    if asked is None and len(names) == 1:
        return next(iter(names))
    wanted = asked or usual
    for name in (wanted, *(_VALIDATION if wanted in _VALIDATION else ())):
        if name in names:
            return name
    if asked:
        raise unknown("split", asked, names)
    raise SettingError(f"the data has no split {usual!r}; choose one with --split: {', '.join(map(str, names))}")


def items_of(data: Any, split: str | None, usual: str) -> Iterable[Any]:
    """The rows of a DataFrame or a data set, of one split if it has several. Any other iterable is its own rows."""
    if isinstance(data, Mapping):
        has_splits = bool(data) and all(
            hasattr(each, "column_names") or hasattr(each, "columns") for each in data.values()
        )
        require(has_splits, "a mapping must hold a data set for each split; give records in a list")
        data = data[split_among(data, split, usual)]
    else:
        require(split is None, "this data has no splits; leave out the split")
    if hasattr(data, "with_format"):
        data = data.with_format(None)  # rows of plain values, not tensors
    elif hasattr(data, "itertuples"):
        data = _frame_rows(data)
    rows: Iterable[Any] = data
    return rows


def _frame_rows(frame: Any) -> Iterator[dict[str, Any]]:
    """The index gives the ids, unless a column does."""
    require(frame.columns.is_unique, "two columns of the DataFrame have one name; rename one")
    index_names = [*filter(None, [frame.index.name])]
    has_ids = any((plain_name(name),) in ID_FIELDS for name in (*index_names, *frame.columns))
    index_names += ["id"] * (not has_ids)
    for label, *values in frame.astype(object).where(frame.notna(), None).itertuples(name=None):
        row = dict(zip(frame.columns, map(_plain, values), strict=True))
        yield dict.fromkeys(index_names, _plain(label)) | row


def _plain(value: Any) -> Any:
    """From Parquet pandas gives each list as an array, and beside a gap each whole number as a float."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def is_saved(folder: Path) -> bool:
    """Whether `save_to_disk` wrote it."""
    return (folder / _SPLITS_FILE).is_file() or ((folder / _STATE_FILE).is_file() and any(folder.glob("*.arrow")))


def saved_records(folder: Path, split: str | None, usual: str) -> Iterator[Record]:
    try:
        if (folder / _SPLITS_FILE).is_file():
            names = json.loads(read_text(folder / _SPLITS_FILE, "utf-8"))["splits"]
            folder /= Path(split_among(names, split, usual)).name
        else:
            require(split is None, f"{folder} holds one split; leave out --split")
        listed = json.loads(read_text(folder / _STATE_FILE, "utf-8"))["_data_files"]
        paths = [folder / Path(each["filename"]).name for each in listed]
    except (json.JSONDecodeError, KeyError, TypeError) as error:
        raise InputError(f"{folder} is a damaged data set; save it again with save_to_disk") from error
    records = (record for path in paths for record in read_records(path))
    return (record._replace(number=number) for number, record in enumerate(records, start=1))
