"""Reading and changing any setting of a method, by a short name."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, get_args, get_origin

from graphsum.embed import Transformer
from graphsum.errors import SettingError, unknown
from graphsum.parts import KINDS, field_types, from_data, required_type
from graphsum.pipeline import ByLanguage, Method


class Setting(NamedTuple):
    path: tuple[str, ...]
    value: Any
    hint: Any
    role: tuple[str, ...]
    """The path without its language routes, and with list items named by their type where that is unique.

    One name sets the same role in every language.
    """

    @property
    def name(self) -> str:
        return ".".join(self.path)


def settings_of(method: Method) -> list[Setting]:
    """Every setting, parts included, outermost first."""
    return list(_walk(method, Method, (), ()))[1:]


def is_neural(method: Method) -> bool:
    """Whether any part of `method` runs a pretrained model."""
    return any(isinstance(setting.value, Transformer) for setting in settings_of(method))


def _walk(value: Any, hint: Any, path: tuple[str, ...], role: tuple[str, ...]) -> Iterator[Setting]:
    yield Setting(path, value, hint, role)
    hint = required_type(hint)
    if isinstance(value, ByLanguage):
        yield from _walk(value.default, Method, (*path, "default"), role)
        for language, method in value.languages.items():
            yield from _walk(method, Method, (*path, "languages", language), role)
    elif hint in KINDS:
        for name, inner in field_types(value.__class__).items():
            yield from _walk(getattr(value, name), inner, (*path, name), (*role, name))
    elif get_origin(hint) is tuple and get_args(hint)[0] in KINDS:
        names = [type(part).__name__.lower() for part in value]
        for number, (part, name) in enumerate(zip(value, names, strict=True)):
            step = name if names.count(name) == 1 else str(number)
            yield from _walk(part, get_args(hint)[0], (*path, str(number)), (*role, step))


def configure(method: Method, changes: Mapping[str, Any]) -> Method:
    """A copy of `method` with `changes` made in order.

    A name is the end of a setting's path, with any earlier steps that single it out: `lambda1`, `scorer.lambda1`
    or `zh.lambda1`. A part is replaced by an object, a registered name or a table.
    """
    for name, value in changes.items():
        for setting in matching_settings(method, name):
            method = _replaced(method, setting.path, from_data(value, setting.hint, name))
    return method


def matching_settings(method: Method, name: str) -> list[Setting]:
    """The setting that `name` means, once for each language that has it."""
    settings = settings_of(method)
    steps = name.replace("-", "_").split(".")
    matches = [setting for setting in settings if setting.path[-1] == steps[-1] and _leads_to(steps, setting)]
    if not matches:
        raise unknown("setting", name, (setting.path[-1] for setting in settings if not setting.path[-1].isdigit()))
    depth = min(len(setting.role) for setting in matches)
    matches = [setting for setting in matches if len(setting.role) == depth]
    roles = dict.fromkeys(".".join(setting.role) for setting in matches)
    if len(roles) > 1:
        raise SettingError(f"the setting {name!r} is ambiguous; choose from: {', '.join(roles)}")
    return matches


def _leads_to(steps: list[str], setting: Setting) -> bool:
    route = setting.path[: len(setting.path) - len(setting.role)]
    return any(all(step in rest for step in steps) for rest in (iter(setting.path), iter(route + setting.role)))


def _replaced(holder: Any, path: tuple[str, ...], value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(holder, Mapping):
        return {**holder, step: _replaced(holder[step], rest, value)}
    if isinstance(holder, tuple | list):
        return tuple(_replaced(item, rest, value) if str(at) == step else item for at, item in enumerate(holder))
    return replace(holder, **{step: _replaced(getattr(holder, step), rest, value)})


def parse_value(text: str) -> Any:
    """A value typed on a command line: TOML where it is valid TOML, else the text itself."""
    import tomllib

    try:
        return tomllib.loads(f"value = {text.lower() if text in ('True', 'False') else text}")["value"]
    except tomllib.TOMLDecodeError:
        return float(text) if text.lstrip("-").replace(".", "", 1).isdecimal() else text
