"""How large an input may be. Each limit lies well above a long book."""

from graphsum.errors import InputError
from graphsum.text.document import MAX_CHARACTERS

MAX_BYTES = 200_000_000
MAX_PAGES = 10_000

_LIMITS = {
    "bytes": MAX_BYTES,
    "bytes when unpacked": MAX_BYTES,
    "characters": MAX_CHARACTERS,
    "pages": MAX_PAGES,
    "messages": 100_000,
}


def check_limit(name: str, count: int, unit: str) -> None:
    if count > _LIMITS[unit]:
        raise InputError(f"{name} is over the limit of {_LIMITS[unit]:,} {unit}; divide it into smaller files")
