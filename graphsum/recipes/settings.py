"""Reading and changing any setting of a method, by a short name."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, get_args, get_origin

from graphsum.embed import Transformer
from graphsum.errors import GraphsumWarning, SettingError, unknown
from graphsum.method.pipeline import ByLanguage, Method, Pipeline, RankerOf
from graphsum.runtime.inert import to_json

from .parts import KINDS, NONE, field_types, from_data, required_type

_OTHER_LANGUAGES = ""
_UNREACHED = "no document takes that route"


class Setting(NamedTuple):
    path: tuple[str, ...]
    value: Any
    hint: Any
    named: tuple[str, ...] = ()
    """The path, with list items named by their type where that is unique."""
    role: tuple[str, ...] = ()
    """`named` without its language routes."""
    holder: type | None = None
    """The class of the part that has it."""
    only: str | None = None
    excluded: frozenset[str] = frozenset()
    """The routes above it let `only` that language through, or all but the `excluded` ones."""
    unused: str | None = None
    """Why it has no effect, if it has none."""
    is_borrowed: bool = False
    """Whether it lies in a method of which only the ranker runs."""

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def serves(self, language: str) -> bool:
        return self.only in (None, language) and language not in self.excluded


def settings_of(method: Method) -> list[Setting]:
    """Every setting, parts included, outermost first."""
    return list(_walk(Setting((), method, Method)))[1:]


def is_neural(method: Method) -> bool:
    """Whether any part of `method` runs a pretrained model."""
    return any(isinstance(setting.value, Transformer) and not setting.unused for setting in settings_of(method))


def _walk(setting: Setting) -> Iterator[Setting]:
    yield setting
    value, hint = setting.value, required_type(setting.hint)
    inners = _routes(setting) if isinstance(value, ByLanguage) else _fields(setting) if hint in KINDS else []
    if get_origin(hint) is tuple and get_args(hint)[0] in KINDS:
        names = [type(part).__name__.lower() for part in value]
        inners = [
            _inner(setting, str(number), name if names.count(name) == 1 else str(number), part, get_args(hint)[0])
            for number, (part, name) in enumerate(zip(value, names, strict=True))
        ]
    for inner in inners:
        yield from _walk(inner)


def _inner(outer: Setting, step: str, name: str, value: Any, hint: Any) -> Setting:
    paths = {"path": (*outer.path, step), "named": (*outer.named, name), "role": (*outer.role, name)}
    return outer._replace(value=value, hint=hint, holder=type(outer.value), **paths)  # type: ignore[arg-type]


def _fields(outer: Setting) -> list[Setting]:
    part = outer.value
    unused = getattr(part, "unused_settings", {})
    if isinstance(part, Pipeline) and outer.is_borrowed:
        unused = dict.fromkeys(field_types(Pipeline).keys() - {"ranker"}, "only the ranker of that method runs")
    return [
        _inner(outer, name, name, getattr(part, name), hint)._replace(
            unused=outer.unused or unused.get(name), is_borrowed=isinstance(part, RankerOf)
        )
        for name, hint in field_types(part.__class__).items()
    ]


def _routes(outer: Setting) -> list[Setting]:
    def route(steps: tuple[str, ...], method: Method, is_reached: bool, **languages: Any) -> Setting:
        unused = outer.unused or (None if is_reached else _UNREACHED)
        path, named = (*outer.path, *steps), (*outer.named, *steps)
        return outer._replace(path=path, named=named, value=method, holder=ByLanguage, unused=unused, **languages)

    routed = outer.value.languages
    return [
        route(("default",), outer.value.default, outer.only not in routed, excluded=outer.excluded.union(routed)),
        *(route(("languages", code), method, outer.serves(code), only=code) for code, method in routed.items()),
    ]


def configure(method: Method, changes: Mapping[str, Any], *, lenient: bool = False) -> Method:
    """A copy of `method` with `changes` made in order.

    A name is the end of a setting's path, with any earlier steps that single it out: `lambda1`, `scorer.lambda1`
    or `zh.lambda1`. A part is replaced by an object, a registered name or a table. A change that has no effect in
    the end is refused, or with `lenient`, warned of.
    """
    method, idle = configured(method, changes)
    for message in idle.values():
        if not lenient:
            raise SettingError(message)
        warnings.warn(message, GraphsumWarning, stacklevel=2)
    return method


def configured(method: Method, changes: Mapping[str, Any]) -> tuple[Method, dict[str, str]]:
    """The changed method, and for each change that has no effect in it, the message that says why."""
    paths: dict[str, list[tuple[str, ...]]] = {}
    for name, value in changes.items():
        settings = matching_settings(method, name)
        parts = {setting.path for setting in settings}
        paths = {key: [() if _lies_in(path, parts) else path for path in own] for key, own in paths.items()}
        paths[name] = [setting.path for setting in settings]
        for setting in settings:
            method = _replaced(method, setting.path, from_data(value, setting.hint, name))
    causes = {setting.path: setting.unused for setting in settings_of(method)} if changes else {}
    found = {name: [causes.get(path, "a later setting replaces its part") for path in paths[name]] for name in paths}
    return method, {name: f"the setting {name!r} has no effect: {why[0]}" for name, why in found.items() if all(why)}


def _lies_in(path: tuple[str, ...], parts: set[tuple[str, ...]]) -> bool:
    return any(path[:depth] in parts for depth in range(len(path)))


def _parts_first(method: Method, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Each change after any that replaces its part. This is for a grid, whose order says nothing."""
    paths = {name: {each.path for each in _candidates(settings_of(method), _steps(name))} for name in changes}

    def depth(name: str) -> int:
        """How many of the others replace a part around it. One that the method lacks may come with any of them."""
        around = (any(_lies_in(path, parts) for path in paths[name]) for parts in paths.values())
        return sum(around) if paths[name] else len(paths)

    return {name: changes[name] for name in sorted(changes, key=depth)}


def applicable(method: Method, fixed: Mapping[str, Any], required: Mapping[str, Any]) -> dict[str, Any]:
    """Both kinds of change, the parts first, but of the `fixed` ones only those that the method then has."""
    own: dict[str, Any] = {}
    for name, value in _parts_first(method, {**fixed, **required}).items():
        # An earlier change may bring the part that has this one, or take it away.
        if name in required or has_setting(configured(method, own)[0], name):
            own[name] = value
    return own


def has_setting(method: Method, name: str) -> bool:
    return bool(_candidates(settings_of(method), _steps(name)))


def matching_settings(method: Method, name: str) -> list[Setting]:
    """The settings that `name` means: in each language, those of one kind of part, wherever it stands."""
    settings, steps = settings_of(method), _steps(name)
    if not (candidates := _candidates(settings, steps)):
        raise unknown("setting", name, (setting.path[-1] for setting in settings if not setting.path[-1].isdigit()))
    if exact := [setting for setting in candidates if setting.path == steps]:
        return exact
    if not (used := [setting for setting in candidates if not setting.unused]):
        return sorted(candidates, key=lambda setting: setting.unused == _UNREACHED)
    matches = {}
    for language in {_OTHER_LANGUAGES, *(setting.only for setting in used if setting.only)}:
        serving = [setting for setting in used if setting.serves(language)]
        serving = [setting for setting in serving if setting.role == steps] or _outermost(serving)
        if len({setting.holder for setting in serving}) > 1:
            roles = dict.fromkeys(".".join(setting.role) for setting in serving)
            raise SettingError(f"the setting {name!r} is ambiguous; choose from: {', '.join(roles)}")
        matches.update({setting.path: setting for setting in serving})
    return [matches[path] for path in sorted(matches)]


def _steps(name: str) -> tuple[str, ...]:
    return tuple(name.replace("-", "_").split("."))


def _candidates(settings: list[Setting], steps: tuple[str, ...]) -> list[Setting]:
    return [
        setting
        for setting in settings
        if setting.path[-1] == steps[-1]
        and any(all(step in rest for step in steps) for rest in (iter(setting.path), iter(setting.named)))
    ]


def _outermost(settings: list[Setting]) -> list[Setting]:
    """Without those that lie inside a part which has such a setting itself, as in a fusion of fusions."""
    holders = {setting.path[:-1] for setting in settings}
    return [s for s in settings if not any(s.path[:depth] in holders for depth in range(len(s.path) - 1))]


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


def format_value(value: Any) -> str:
    """The inverse of `parse_value`."""
    value = NONE if value is None else value
    return value if isinstance(value, str) and parse_value(value) == value else inline_toml(value)


def inline_toml(value: Any) -> str:
    """On one line. tomli-w would move a table below the plain values, and settings apply in order."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline_toml(key)} = {inline_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline_toml, value))}]"
    value = NONE if value is None else value.item() if hasattr(value, "item") else value
    return to_json(value) if isinstance(value, str | int | float) else repr(value)
