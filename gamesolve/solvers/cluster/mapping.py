"""A cluster as a `map`."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from gamesolve.solvers.cluster.connection import Result, connect, shareable

Item = TypeVar("Item")


def cluster_map(
    address: str, processes: int | None, function: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """`map(function, items)`. The function and the items may be of classes that the workers lack."""
    shared = shareable((function, items))
    with connect(address, processes) as cluster:
        yield from cluster.run(_apply, shared, [(place,) for place in range(len(items))])


def _apply(shared: tuple[Callable[[Item], Result], Sequence[Item]], place: int) -> Result:
    function, items = shared
    return function(items[place])
