"""Writing a model's folder, such that an interruption leaves the old model whole, or none."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from graphsum import recipes
from graphsum.errors import InputError
from graphsum.learn.weights import Weights
from graphsum.method.pipeline import Method
from graphsum.recipes.places import RECIPE_FILE

_WEIGHTS = "weights-{}.safetensors"


def check_folder(folder: Path, may_hold_method: bool) -> None:
    """Before the work, which may take hours."""
    with _writing(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file; name a new folder for the model")
        if _has_files(folder) and not (may_hold_method and _holds_method(folder)):
            raise InputError(f"{folder} already holds other files; name a new folder for the model")
        if folder.resolve() == Path.cwd() and not _has_files(folder):
            raise InputError("the model's folder cannot be the working one; name a new folder in it")
        with _draft(folder):
            pass


def save_method(folder: Path, weights: Weights, method_with: Callable[[Weights], Method], comment: str) -> None:
    """The recipe names its weights by their content, so replacing the recipe replaces the model in one step."""
    content = weights.to_bytes()
    digest = sha256(content).hexdigest()
    name = _WEIGHTS.format(digest[:12])
    recipe = recipes.dumps(method_with(replace(weights, file=Path(name), sha256=digest)))
    check_folder(folder, may_hold_method=True)
    with new_folder(folder) as draft:
        (draft / name).write_bytes(content)
        (draft / RECIPE_FILE).write_text(f"# {comment}\n{recipe}", encoding="utf-8")
        if _has_files(folder):
            _store(draft)
            old = [path for path in folder.glob(_WEIGHTS.format("*")) if path.name != name]
            for each in (name, RECIPE_FILE):
                (draft / each).replace(folder / each)
            for path in old:
                path.unlink(missing_ok=True)


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A hidden folder to fill. Whatever is left in it at the end becomes `folder`, all at once."""
    with _writing(folder), _draft(folder) as draft:
        yield draft
        if _has_files(draft):
            _store(draft)
            if (target := folder.resolve()).is_dir():
                target.rmdir()  # Windows replaces no folder, even an empty one
            draft.rename(target)


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    draft = folder.resolve().parent / f".graphsum-{uuid4().hex}.tmp"
    draft.mkdir(parents=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror or error}; choose another place") from error


def _store(draft: Path) -> None:
    for path in filter(Path.is_file, draft.rglob("*")):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _has_files(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())


def _holds_method(folder: Path) -> bool:
    return (folder / RECIPE_FILE).is_file() and any(folder.glob(_WEIGHTS.format("*")))
