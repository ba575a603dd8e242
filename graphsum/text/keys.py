"""Numbers that stand for the same word or name in every document and every process."""

import re
from functools import lru_cache
from zlib import crc32

_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=100_000)
def key_of(name: str) -> int:
    """Figures of one shape share a key. Trained models store these, so they cannot change within a model format."""
    return crc32(_DIGIT.sub("0", name.lower()).encode(errors="replace"))
