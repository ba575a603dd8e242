"""A recipe that names another method, and holds only what differs from it."""

from collections.abc import Iterable, Mapping
from typing import Any

from graphsum.method.pipeline import Method

from .files import RECIPE_VERSION
from .parts import from_data, to_data
from .settings import applicable, configured, inline_toml, matching_settings


def dumps_changes(
    name: str, method: Method, fixed: Mapping[str, Any], changes: Mapping[str, Any], languages: Iterable[str] = ()
) -> str:
    """`method`, called `name`, with the `fixed` settings and then the `changes`: for the `languages`, or for all."""
    head, changed = f"version = {RECIPE_VERSION}\n", applicable(method, fixed, changes)
    if not changes or not (codes := sorted(languages)):
        return head + _section(name, method, changed, "")
    routes = {"default": fixed, **{f"languages.{code}": changed for code in codes}}
    return f'{head}type = "by-language"\n' + "".join(
        f"\n[{route}]\n{_section(name, method, settings, f'{route}.')}" for route, settings in routes.items()
    )


def _section(name: str, method: Method, settings: Mapping[str, Any], prefix: str) -> str:
    lines, idle = [], configured(method, settings)[1]
    for key, value in settings.items():
        hint = matching_settings(method, key)[0].hint
        method = configured(method, {key: value})[0]
        if key not in idle:
            # Spelt out, since a path in a value would be read from the recipe's folder.
            spelt = inline_toml(to_data(from_data(value, hint, key), hint))
            lines.append(f"{key if key.isascii() and key.isidentifier() else inline_toml(key)} = {spelt}\n")
    return f"method = {inline_toml(name)}\n" + f"\n[{prefix}settings]\n" * bool(lines) + "".join(lines)
