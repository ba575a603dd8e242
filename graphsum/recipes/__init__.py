"""Methods as data: their settings by name, and recipes in TOML."""

from .files import RECIPE_VERSION, dumps, load, loads

__all__ = ["RECIPE_VERSION", "dumps", "load", "loads"]
