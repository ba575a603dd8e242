"""Word tables that come with other packages."""

from importlib.util import find_spec
from pathlib import Path


def packaged_text(package: str, path: str) -> str:
    """A file inside `package`, which is not imported."""
    spec = find_spec(package)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return (Path(spec.origin).parent / path).read_text(encoding="utf-8")


def packaged_table(package: str, path: str) -> dict[str, str]:
    """The first two columns of such a file."""
    lines = packaged_text(package, path).splitlines()
    return {fields[0]: fields[1] for fields in map(str.split, lines) if len(fields) > 1}
