"""A cluster as a `map`."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from gamesolve.solvers.cluster.connection import Result, connect, shareable

Item = TypeVar("Item")

_CHUNKS_PER_WORKER = 50


def cluster_map(
    address: str, processes: int | None, function: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """`map(function, items)`. The function and the items may be of classes that the workers lack."""
    shared = shareable((function, items))
    with connect(address, processes) as cluster:
        step = len(items) // (_CHUNKS_PER_WORKER * cluster.count) + 1
        calls = [(first, first + step) for first in range(0, len(items), step)]
        for results in cluster.run(_apply, shared, calls):
            yield from results


def _apply(shared: tuple[Callable[[Item], Result], Sequence[Item]], first: int, stop: int) -> list[Result]:
    function, items = shared
    return list(map(function, items[first:stop]))
