"""`itertools`, and `functools.reduce`."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import index
from typing import Any

from gamesolve.compiler.library.annotations import End, Item, Result
from gamesolve.compiler.library.iterators import MISSING, numbered_from, zipped
from gamesolve.compiler.library.lists import as_tuple, listed
from gamesolve.compiler.library.models import models
from gamesolve.compiler.library.primitives import (
    at,
    each_part,
    frozen_as,
    is_fixed,
    is_indexed,
    is_known,
    require,
    unset,
    unsupported,
    view,
)
from gamesolve.rules.joint_moves import JointMoves

_MOST_NESTED_LOOPS = 4


@models(itertools.filterfalse)
def rejected(test: Callable[[Item], object] | None, iterable: Iterable[Item], /) -> Iterator[Item]:
    return (item for item in iterable if not (item if test is None else test(item)))


@models(itertools.starmap)
def star_mapped(function: Callable[..., Result], iterable: Iterable[Iterable[object]], /) -> Iterator[Result]:
    return (function(*items) for items in iterable)


@models(itertools.compress)
def compressed(data: Iterable[Item], selectors: Iterable[object]) -> Iterator[Item]:
    return (item for item, selected in zipped(data, selectors) if selected)


@models(itertools.chain)
def chained(*iterables: Iterable[Item]) -> Iterator[Item]:
    return flattened(iterables)


@models(itertools.chain.from_iterable)
def flattened(iterables: Iterable[Iterable[Item]], /) -> Iterator[Item]:
    return (item for iterable in iterables for item in iterable)


@models(itertools.takewhile)
def taken_while(test: Callable[[Item], object], iterable: Iterable[Item], /) -> Iterator[Item]:
    for item in iterable:
        if not test(item):
            return
        yield item


@models(itertools.dropwhile)
def dropped_while(test: Callable[[Item], object], iterable: Iterable[Item], /) -> Iterator[Item]:
    dropping = True
    for item in iterable:
        dropping = dropping and bool(test(item))
        if not dropping:
            yield item


@models(itertools.islice)
def sliced(iterable: Iterable[Item], first: End, /, *more: End) -> Iterator[Item]:
    start, stop = (first or 0, more[0]) if more else (0, first)
    step = (more[1] if more[1] is not None else 1) if len(more) == 2 else 1
    require(
        len(more) <= 2 and step > 0 and start >= 0 and (stop is None or stop >= start),
        "`islice` gets odd bounds",
    )
    return _sliced(iterable, index(start), stop, index(step))


def _sliced(iterable: Iterable[Item], start: int, stop: End, step: int) -> Iterator[Item]:
    if stop != 0:
        for number, item in numbered_from(iterable, 0):
            if number >= start and (number - start) % step == 0:
                yield item
            if number + 1 == stop:
                return


@models(itertools.count)
def counted(start: float = 0, step: float = 1) -> Iterator[float]:
    require(type(start) in (int, float), "`count` starts from other than an int or a float")
    while True:
        yield start
        start = start + step


@models(itertools.repeat)
def again(object: Item, times: Any = MISSING) -> Iterator[Item]:
    return (object for _ in (counted() if times is MISSING else range(times)))


@models(itertools.cycle)
def cycled(iterable: Sequence[Item], /) -> Iterator[Item]:
    if not isinstance(iterable, tuple | str | range) and not is_known(iterable):
        unsupported("`cycle` is compiled only for tuples, strings and ranges", "Give it a tuple.")
    return (item for _ in (counted() if len(iterable) else ()) for item in iterable)


@models(itertools.pairwise)
def neighbours(iterable: Iterable[Item], /) -> Iterator[tuple[Item, Item]]:
    before, begun = unset(), False
    for item in iterable:
        if begun:
            yield before, item
        before, begun = item, True


@models(itertools.accumulate)
def running(
    iterable: Iterable[Item], func: Callable[[Item, Item], Item] | None = None, *, initial: Item | None = None
) -> Iterator[Item | None]:
    so_far, begun = unset(), initial is not None
    if begun:
        so_far = initial
        yield so_far
    for item in iterable:
        so_far = item if not begun else so_far + item if func is None else func(so_far, item)
        begun = True
        yield so_far


@models(functools.reduce)
def reduced(
    function: Callable[..., Result], iterable: Iterable[Item], initial: object = MISSING, /
) -> object:
    so_far, begun = unset(), initial is not MISSING
    if begun:
        so_far = initial
    for item in iterable:
        so_far, begun = function(so_far, item) if begun else item, True
    return so_far


@models(itertools.zip_longest)
def zipped_longest(*iterables: Sequence[object], fillvalue: object = None) -> Iterator[tuple[object, ...]]:
    each_part(
        lambda each: require(is_indexed(each) or isinstance(each, range), "`zip_longest` gets an iterator"),
        iterables,
    )
    lengths = each_part(len, iterables)
    for place in range(max(lengths, default=0)):
        yield each_part(lambda each: each[place] if place < len(each) else fillvalue, iterables)  # noqa: B023
        require(
            each_part(len, iterables) == lengths, "a list changes its length in a loop over `zip_longest`"
        )


@models(itertools.product)
def product(*iterables: Iterable[Item], repeat: int = 1) -> Iterator[tuple[object, ...]]:
    require(repeat >= 0, "`repeat` is negative")
    if is_fixed(iterables) and is_known(repeat) and len(iterables) * repeat <= _MOST_NESTED_LOOPS:
        return _nested_loops(each_part(_pool, iterables) * repeat, ())
    return _odometer([as_tuple(each) for each in iterables] * repeat)


@models(JointMoves)
def joint_moves(*options: Iterable[Item]) -> object:
    return as_tuple(product(*options))


def _pool(iterable: Iterable[Item]) -> Iterable[object]:
    return iterable if isinstance(iterable, range) else as_tuple(iterable)


def _nested_loops(pools: Sequence[Sequence[Item]], chosen: tuple[Item, ...]) -> Iterator[tuple[Item, ...]]:
    if not pools:
        yield chosen
    else:
        for item in pools[0]:
            yield from _nested_loops(pools[1:], (*chosen, item))


def _odometer(pools: Sequence[Sequence[Item]]) -> Iterator[tuple[Item, ...]]:
    places, turning = [0] * len(pools), 0
    while turning >= 0 and all(pools):
        yield frozen_as([at(pool, place) for pool, place in zipped(pools, places)], tuple)
        turning = len(pools) - 1
        while turning >= 0 and places[turning] == len(pools[turning]) - 1:
            places[turning] = 0
            turning -= 1
        if turning >= 0:
            places[turning] += 1


def _chosen(pool: Sequence[Item], places: list[int], count: int) -> Any:
    return view(frozen_as([at(pool, at(places, each)) for each in range(count)], tuple), 0, count)


def _selections(pool: Sequence[Item], count: int, gap: int) -> Iterator[tuple[Item, ...]]:
    """Places in the pool that rise by at least `gap`, in lexicographic order."""
    places, turning = [gap * each for each in range(count)], 0
    while turning >= 0 and (count == 0 or gap * (count - 1) < len(pool)):
        yield _chosen(pool, places, count)
        turning = count - 1
        while turning >= 0 and at(places, turning) == len(pool) - 1 - gap * (count - 1 - turning):
            turning -= 1
        if turning >= 0:
            lowest = at(places, turning) + 1
            for later in range(turning, count):
                places[later] = lowest + gap * (later - turning)


@models(itertools.combinations)
def combinations(iterable: Iterable[Item], r: int) -> Iterator[tuple[Item, ...]]:
    require(r >= 0, "a count is negative")
    return _selections(as_tuple(iterable), index(r), 1)


@models(itertools.combinations_with_replacement)
def multisets(iterable: Iterable[Item], r: int) -> Iterator[tuple[Item, ...]]:
    require(r >= 0, "a count is negative")
    return _selections(as_tuple(iterable), index(r), 0)


@models(itertools.permutations)
def permutations(iterable: Iterable[Item], r: int | None = None) -> Iterator[tuple[Item, ...]]:
    pool = as_tuple(iterable)
    count = len(pool) if r is None else index(r)
    require(count >= 0, "a count is negative")
    return _arrangements(pool, count)


def _arrangements(pool: Sequence[Item], count: int) -> Iterator[tuple[Item, ...]]:
    """Narayana's next permutation, with the unused places reversed first so that each prefix comes once."""
    places, turning = listed(range(len(pool))), 0
    while turning >= 0 and count <= len(pool):
        yield _chosen(pool, places, count)
        places[count:] = places[count:][::-1]
        turning = len(places) - 2
        while turning >= 0 and places[turning] > places[turning + 1]:
            turning -= 1
        if turning >= 0:
            larger = len(places) - 1
            while places[larger] < places[turning]:
                larger -= 1
            places[turning], places[larger] = places[larger], places[turning]
            places[turning + 1 :] = places[turning + 1 :][::-1]
