"""The methods of one study: each with its changed settings, in each combination of the varied ones, for each seed."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from graphsum.errors import SettingError, require
from graphsum.method.pipeline import Method
from graphsum.recipes.settings import applicable, configure, configured, format_value, settings_of

Grid = Mapping[str, Sequence[Any]]
MAX_TRIALS = 5000
_MOST_SEEDS = 100


class Run(NamedTuple):
    """One of the runs that a row is the mean of."""

    row: str
    seed: int | None = None


def combinations(grid: Grid) -> list[dict[str, Any]]:
    for name, values in grid.items():
        require(not isinstance(values, str) and hasattr(values, "__len__"), f"give a list of values for {name!r}")
    count = prod(map(len, grid.values()))
    require(0 < count <= MAX_TRIALS, f"the grid has {count:,} combinations; give from 1 to {MAX_TRIALS:,}")
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def label_of(settings: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={format_value(value)}" for name, value in settings.items())


def with_own(method: Method, settings: Mapping[str, Any]) -> tuple[Method, dict[str, str | None]]:
    """`method` with those `settings` that it has, and for each of those, why it has no effect if it has none."""
    own = applicable(method, settings, {})
    changed, idle = configured(method, own)
    return changed, {key: idle.get(key) for key in own}


def variants(methods: Mapping[str, Method], settings: Mapping[str, Any], grid: Grid) -> dict[str, dict[str, Method]]:
    """For each method, its rows. A setting goes to the methods that have it, and must have an effect in one of them."""
    if (settings or grid) and not methods:
        raise SettingError(f"no method has the setting {next(iter({**settings, **grid}))!r}; name one with --method")
    for name in settings.keys() & grid.keys():
        raise SettingError(f"the setting {name!r} is both set and varied; choose one")
    rows: dict[str, dict[str, Method]] = {name: {} for name in methods}
    refusals: dict[str, str | None] = {}
    for (name, method), varied in product(methods.items(), combinations(grid)):
        changed, own = with_own(method, {**settings, **varied})
        refusals.update({key: refusal for key, refusal in own.items() if refusals.get(key, key)})
        label = label_of({key: value for key, value in varied.items() if key in own and not own[key]})
        rows[name][f"{name} {label}".rstrip()] = changed
    for key in (*settings, *grid):
        if key not in refusals:
            configure(changed, {key: None})  # the last method's refusal lists the choices
        elif refusal := refusals[key]:
            raise SettingError(refusal)
    return rows


def seeded(row: str, method: Method, seeds: int) -> dict[Run, Method]:
    """A method with no `seed` runs once. Any other counts up from its own."""
    require(isinstance(seeds, int) and 0 < seeds <= _MOST_SEEDS, f"seeds must be from 1 to {_MOST_SEEDS}")
    own = {each.name: each.value for each in settings_of(method) if each.path[-1] == "seed" and not each.unused}
    if seeds == 1 or not own:
        return {Run(row): method}
    first = next(iter(own.values()))
    return {
        Run(row, first + step): configure(method, {name: seed + step for name, seed in own.items()})
        for step in range(seeds)
    }
