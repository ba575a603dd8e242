"""What a user may say of a file of records."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .files import read_records
from .record import Record


@dataclass(frozen=True, kw_only=True)
class RecordOptions:
    """What is None is guessed."""

    text_field: str | None = None
    id_field: str | None = None
    encoding: str | None = None

    def records(self, path: Path) -> Iterator[Record]:
        return read_records(path, encoding=self.encoding, text_field=self.text_field)
