"""Parts to and from plain data, guided by the annotations of their dataclass fields."""

import math
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from os import PathLike
from types import NoneType
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

from graphsum import registry
from graphsum.embed import Embedder, Encoder
from graphsum.errors import SettingError, require, unknown
from graphsum.graph import GraphBuilder
from graphsum.learn.weights import Weights
from graphsum.method.pipeline import Method, RankerOf
from graphsum.method.rankers import Ranker
from graphsum.rank import Prior, Scorer
from graphsum.select import Selector

from .places import located

KINDS: dict[Any, str] = {
    Method: "pipeline",
    Ranker: "ranker",
    GraphBuilder: "graph",
    Encoder: "encoder",
    Embedder: "embedder",
    Scorer: "scorer",
    Prior: "prior",
    Selector: "selector",
}
NONE = "none"
"""TOML has no null."""
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@cache
def field_types(part_class: type) -> dict[str, Any]:
    if not is_dataclass(part_class):
        return {}
    hints = get_type_hints(part_class)
    return {field.name: _unaliased(hints[field.name]) for field in fields(part_class) if field.init}


def _unaliased(hint: Any) -> Any:
    return _unaliased(hint.__value__) if isinstance(hint, TypeAliasType) else hint


def required_type(hint: Any) -> Any:
    """`X` for `X | None`."""
    if get_origin(hint) is Union:
        return _unaliased(next(member for member in get_args(hint) if member is not NoneType))
    return hint


def from_data(value: Any, hint: Any, where: str) -> Any:
    """The value of type `hint` that plain data describes. `where` names it in messages."""
    if required_type(hint := _unaliased(hint)) is not hint:
        return None if value is None or value == NONE else from_data(value, required_type(hint), where)
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in KINDS:
        return _part_from_data(value, hint, where)
    if hint is Weights and not isinstance(value, Weights):
        return _weights(value, where)
    if origin is tuple:
        value = () if value is None or value == NONE else value
        require(isinstance(value, list | tuple), f"{where} must be a list, not {value!r}")
        return tuple(from_data(item, arguments[0], f"{where}.{number}") for number, item in enumerate(value))
    if origin is Mapping:
        require(isinstance(value, Mapping), f"{where} must be a table, not {value!r}")
        return {key: from_data(item, arguments[1], f"{where}.{key}") for key, item in value.items()}
    if origin is Literal:
        if value not in arguments:
            raise unknown(f"value of {where}", value, map(str, arguments))
        return value
    if hint in _WANTED:
        value = value.item() if hasattr(value, "item") else value
        value = float(value) if hint is float and type(value) is int else value
        is_valid = type(value) is hint and (hint is not float or math.isfinite(value))
        require(is_valid, f"{where} must be {_WANTED[hint]}, not {value!r}")
    return value


def _weights(value: Any, where: str) -> Weights:
    stored = from_data(value, Mapping[str, str], where)
    require(
        stored.keys() == {"file", "sha256"}, f"{where} must have the keys file and sha256, as `graphsum train` writes"
    )
    return Weights.load(located(stored["file"]), stored["sha256"])


def _names_method(value: Any, protocol: Any) -> bool:
    """Whether `value` is a method's name or path, or a table of that and its settings."""
    if isinstance(value, Mapping):
        return "method" in value and "type" not in value
    if protocol is Method or not isinstance(value, str):
        return isinstance(value, str | PathLike)
    if value in registry.entries("ranker"):
        return False
    if value not in registry.entries("method") and not registry.is_path(value, located(value)):
        raise unknown("ranker or method", value, [*registry.entries("ranker"), *registry.entries("method")])
    return True


def _part_from_data(value: Any, protocol: Any, where: str) -> Any:
    kind = KINDS[protocol]
    if protocol in (Method, Ranker) and _names_method(value, protocol):
        from .files import named_method

        method = named_method(value, where)
        return method if protocol is Method else RankerOf(method)
    if isinstance(value, str):
        value = {"type": value}
    if not isinstance(value, Mapping):
        needed = [name for name in vars(protocol) if not name.startswith("_")]
        is_part = not isinstance(value, type) and all(hasattr(value, name) for name in needed)
        require(is_part, f"{where} must be the name, the table or an instance of a {kind}, not {value!r}")
        return value
    name = value.get("type", "pipeline" if protocol is Method else "graph" if protocol is Ranker else None)
    require(
        isinstance(name, str),
        f"{where} needs a type; choose from: {', '.join(sorted(registry.entries(kind)))}",
    )
    part_class = registry.find(kind, name)
    types = field_types(part_class)
    given = {key: item for key, item in value.items() if key != "type"}
    for key in given.keys() - types.keys():
        raise unknown(f"key in {where}:", key, ["type", *types])
    for field in fields(part_class) if types else ():
        if field.init and field.name not in given and field.default is field.default_factory is MISSING:
            raise SettingError(f"{where} lacks the key {field.name!r}; add it")
    return part_class(**{key: from_data(item, types[key], f"{where}.{key}") for key, item in given.items()})


def to_data(value: Any, hint: Any) -> Any:
    """The inverse of `from_data`, with every setting spelt out."""
    hint = required_type(hint)
    if value is None:
        return NONE
    if hint in KINDS:
        settings = {name: to_data(getattr(value, name), inner) for name, inner in field_types(value.__class__).items()}
        return {"type": registry.name_of(KINDS[hint], value), **settings}
    if hint is Weights:
        require(value.file is not None, "this trained method has no folder; give train() an output")
        return {"file": str(value.file), "sha256": value.sha256}
    if get_origin(hint) is tuple:
        return [to_data(item, get_args(hint)[0]) for item in value]
    if get_origin(hint) is Mapping:
        return {key: to_data(item, get_args(hint)[1]) for key, item in value.items()}
    return value
