"""A stream in runs of bounded weight."""

from collections.abc import Callable, Iterable, Iterator


def chunked[Item](
    items: Iterable[Item], size: int, weigh: Callable[[Item], int] = lambda item: 1
) -> Iterator[list[Item]]:
    """Runs of `items`, each closed by the item that brings its weight to `size`."""
    chunk: list[Item] = []
    weight = 0
    for item in items:
        chunk.append(item)
        weight += weigh(item)
        if weight >= size:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk
