"""Methods as TOML. A recipe is data: it can name registered parts and other recipes, and runs no code."""

import tomllib
from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from graphsum import registry
from graphsum.errors import SettingError, require, unknown
from graphsum.method.pipeline import Method
from graphsum.read import decode

from .parts import from_data, to_data
from .places import RECIPE_FILE, inside, located
from .settings import configure

RECIPE_VERSION = 1
_MAX_BYTES = 1_000_000


def dumps(method: Method) -> str:
    """The recipe of `method`, with every setting spelt out."""
    import tomli_w

    return tomli_w.dumps({"version": RECIPE_VERSION, **to_data(method, Method)})


def loads(recipe: str) -> Method:
    """The method of a recipe: its parts or `method = NAME`, then any changes in a `[settings]` table."""
    try:
        data = tomllib.loads(recipe)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingError(f"not valid TOML ({error}); `graphsum methods auto` prints a valid recipe") from error
    version = data.pop("version", None)
    require(version is not None, f"the recipe has no format version; put `version = {RECIPE_VERSION}` first")
    require(
        version == RECIPE_VERSION,
        f"the recipe has format version {version!r} and this graphsum reads {RECIPE_VERSION}; upgrade graphsum",
    )
    return _method(data, "recipe")


def named_method(value: str | PathLike[str] | Mapping[str, Any], where: str) -> Method:
    """A method that a recipe or a setting brings in: by its name, its path, or a table with `method` and `settings`."""
    if isinstance(value, Mapping):
        for key in value.keys() - {"method", "settings"}:
            raise unknown(f"key in {where}:", key, ["method", "settings"])
        return _method(dict(value), where)
    if isinstance(value, str) and not registry.is_path(value, located(value)):
        method: Method = registry.find("method", value)
        return method
    return load(located(fspath(value)))


def _method(data: dict[str, Any], where: str) -> Method:
    changes = data.pop("settings", {})
    require(isinstance(changes, dict), "settings must be a table")
    method: Method = from_data(data["method"] if data.keys() == {"method"} else data, Method, where)
    # What a user has stored must keep opening.
    return configure(method, _dotted(changes), lenient=True)


def _dotted(table: dict[str, object]) -> dict[str, object]:
    """TOML reads `zh.lambda1 = 0` as nested tables; a table with a `type` or a `method` is a part."""
    flat = {}
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() & {"type", "method"}:
            flat.update({f"{key}.{inner}": item for inner, item in _dotted(value).items()})
        else:
            flat[key] = value
    return flat


def load(path: str | PathLike[str]) -> Method:
    """The method of a recipe's file, or of the folder that `graphsum train` wrote."""
    try:
        if Path(path).is_dir():
            is_trained = (Path(path) / RECIPE_FILE).exists()
            hint = (
                "an encoder's folder goes in --set model="
                if (Path(path) / "config.json").exists()
                else "check the path"
            )
            require(is_trained, f"this folder has no {RECIPE_FILE}, and so no trained method; {hint}")
            path = Path(path) / RECIPE_FILE
        with Path(path).open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
        require(len(content) <= _MAX_BYTES, f"a recipe is at most {_MAX_BYTES:,} bytes; check the path")
        with inside(Path(path)):
            return loads("\n".join(decode(content, str(path)).splitlines()))
    except OSError as error:
        raise SettingError(f"cannot read the recipe {path}: {error.strerror}; check the path") from error
    except SettingError as error:
        raise SettingError(f"{path}: {error}") from error
