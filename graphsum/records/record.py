"""What every reader yields."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from graphsum.errors import InputError
from graphsum.read import MAX_BYTES

MAX_RECORD_CHARACTERS = MAX_BYTES
TOO_LONG = f"the record is longer than the limit of {MAX_RECORD_CHARACTERS:,} characters; divide it"


class Record(NamedTuple):
    """One record of a file, or the reason that it could not be read."""

    number: int
    """The line where it starts, from 1; in Parquet and in a JSON list, its position."""
    fields: Mapping[str, Any]
    error: str | None = None
    unit: str = "line"
    """What `number` counts: "line", "row" or "record"."""

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"

    def checked_fields(self) -> Mapping[str, Any]:
        """The fields, or for a bad record an `InputError` with its cause."""
        if self.error:
            raise InputError(self.error)
        return self.fields


def undecodable(text: str) -> str | None:
    """The cause, if `text` holds bytes that its encoding could not read. They arrive as lone surrogates."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return "some bytes are not in the file's encoding; mend them, or name the encoding with --encoding"
    return None
