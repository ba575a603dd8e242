"""The errors a user can act on. Each message is one line that names the cause and the remedy."""

import importlib
from collections.abc import Iterable
from typing import Any


class GraphsumError(Exception):
    """Base of every error that graphsum raises on purpose."""


class InputError(GraphsumError, ValueError):
    """A file, record or text cannot be read."""


class ChangedInputError(GraphsumError):
    """A file changed while it was read, so that no record from there on can be trusted."""


class SettingError(GraphsumError, ValueError):
    """A method, setting, recipe or length is unknown or out of range."""


class MissingExtraError(GraphsumError, ImportError):
    """An optional dependency is not installed."""


class ModelError(GraphsumError):
    """A pretrained model cannot be found or loaded."""


class GraphsumWarning(UserWarning):
    """The result stands, but is not all that was asked for."""


def require(condition: bool, message: str) -> None:
    """Refuse a setting unless `condition` holds."""
    if not condition:
        raise SettingError(message)


def unknown(kind: str, name: object, choices: Iterable[str]) -> SettingError:
    """The error for a name that is not among `choices`."""
    import difflib

    names = sorted(set(choices))
    guesses = difflib.get_close_matches(str(name), names, n=1)
    hint = f" (did you mean {guesses[0]!r}?)" if guesses else ""
    return SettingError(f"unknown {kind} {name!r}{hint}; choose from: {', '.join(names) or 'none'}")


def import_extra(module: str, extra: str) -> Any:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name or module} is not installed; in the graphsum checkout, run: pip install '.[{extra}]'"
        ) from error
