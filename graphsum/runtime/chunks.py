"""A stream in runs of bounded weight."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def chunked(items: Iterable[_Item], size: int, weigh: Callable[[_Item], int] = lambda item: 1) -> Iterator[list[_Item]]:
    """Runs of `items`, each closed by the item that brings its weight to `size`."""
    chunk: list[_Item] = []
    weight = 0
    for item in items:
        chunk.append(item)
        weight += weigh(item)
        if weight >= size:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk
