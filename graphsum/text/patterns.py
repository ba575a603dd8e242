"""Regular expressions with names, so that each can be explained and tested by itself."""

import re
from functools import cached_property


class Patterns:
    """Alternatives in `re.VERBOSE` syntax, compiled on first use. A match's `lastgroup` is the name of its pattern."""

    def __init__(self, **named: str) -> None:
        self.named = named

    def __or__(self, other: Patterns) -> Patterns:
        shared = self.named.keys() & other.named.keys()
        joined = {name: f"{self.named[name]}\n|{other.named[name]}" for name in shared}
        return Patterns(**self.named | other.named | joined)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile("|".join(f"(?P<{name}>{each}\n)" for name, each in self.named.items()) or "(?!)", re.VERBOSE)


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())
