"""How large an input may be. Each limit lies well above a long book."""

from graphsum.errors import InputError

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_PAGES = 10_000


def check_size(size: int, limit: int, name: str, what: str = "is larger than") -> None:
    if size > limit:
        raise InputError(f"{name} {what} the limit of {limit // 1_000_000} MB; divide it into smaller files")
