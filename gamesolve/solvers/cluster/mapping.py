"""A cluster as a `map`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from gamesolve.solvers.cluster.connection import connect, shareable

_CHUNKS_PER_WORKER = 50


def cluster_map(
    address: str, processes: int | None, function: Callable[[Any], Any], items: Sequence[Any]
) -> Iterator[Any]:
    """`map(function, items)`. The function and the items may be of classes that the workers lack."""
    shared = shareable((function, items))
    with connect(address, processes) as cluster:
        step = len(items) // (_CHUNKS_PER_WORKER * cluster.count) + 1
        calls = [(first, first + step) for first in range(0, len(items), step)]
        for results in cluster.run(_apply, shared, calls):
            yield from results


def _apply(shared: tuple[Callable[[Any], Any], Sequence[Any]], first: int, stop: int) -> list[Any]:
    function, items = shared
    return list(map(function, items[first:stop]))
