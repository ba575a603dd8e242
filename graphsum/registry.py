"""Methods and parts by name, found through entry points. Only the one asked for is imported."""

import os
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from graphsum.errors import GraphsumError, SettingError, unknown

# Each scan reads the metadata of every installed package.
_installed = cache(lambda: entry_points())


@cache
def entries(kind: str) -> dict[str, EntryPoint]:
    """What is registered in the group `graphsum.<kind>s`: "method", "graph", "encoder" and so on."""
    return {entry.name: entry for entry in _installed().select(group=f"graphsum.{kind}s")}


@cache
def find(kind: str, name: str) -> Any:
    entry = entries(kind).get(name) or entries(kind).get(name.lower().replace("_", "-"))
    if entry is None:
        raise unknown(kind, name, entries(kind))
    try:
        return entry.load()
    except GraphsumError:
        raise
    except Exception as error:  # a plugin's import can fail in any way
        raise SettingError(f"the {kind} {name!r} failed to load ({error!r}); reinstall its package") from error


def name_of(kind: str, part: object) -> str:
    """The name under which the class of `part` is registered."""
    for name, entry in entries(kind).items():
        if entry.attr == type(part).__name__ and find(kind, name) is type(part):
            return name
    raise SettingError(f"{type(part).__name__} has no name; register it in the entry-point group graphsum.{kind}s")


def is_path(name: str, place: Path) -> bool:
    """Whether `name` is no method's name, and stands for a recipe or a trained method that would be at `place`."""
    if name in entries("method"):
        return False
    return name.lower().endswith(".toml") or Path(name).name != name or (bool(name) and os.path.exists(place))  # noqa: PTH110  # Path's may raise
