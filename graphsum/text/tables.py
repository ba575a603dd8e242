"""Word tables that come with other packages."""

from importlib.metadata import distribution
from pathlib import Path


def packaged_table(package: str, path: str) -> dict[str, str]:
    """The first two columns of a file inside `package`, which is not imported."""
    lines = Path(str(distribution(package).locate_file(f"{package}/{path}"))).read_text(encoding="utf-8").splitlines()
    return {fields[0]: fields[1] for fields in map(str.split, lines) if fields}
