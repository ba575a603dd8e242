"""Where the paths in a recipe lead. They are relative to the recipe, which may itself be named by another."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from graphsum.errors import require

RECIPE_FILE = "recipe.toml"
"""In the folder of a trained method."""
_MOST_RECIPES = 100

_open: ContextVar[tuple[tuple[Path, ...], count[int]] | None] = ContextVar("graphsum_recipes", default=None)
_seen: ContextVar[list[Path] | None] = ContextVar("graphsum_recipe_paths", default=None)


def located(name: str) -> Path:
    path = (state[0][-1].parent if (state := _open.get()) else Path()) / name
    if (seen := _seen.get()) is not None:
        seen.append(path)
    return path


@contextmanager
def recording() -> Iterator[list[Path]]:
    """The paths that recipes lead to inside this block."""
    token = _seen.set(seen := list[Path]())
    try:
        yield seen
    finally:
        _seen.reset(token)


@contextmanager
def inside(recipe: Path) -> Iterator[None]:
    outer, opened = _open.get() or ((), count())
    require(recipe.resolve() not in outer, "the recipe names itself, directly or through others")
    require(next(opened) < _MOST_RECIPES, f"a recipe can bring in at most {_MOST_RECIPES} others")
    token = _open.set(((*outer, recipe.resolve()), opened))
    try:
        yield
    finally:
        _open.reset(token)
