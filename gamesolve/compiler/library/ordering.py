"""What tuples, strings and lists have in common: slices, searches, comparison and sorting."""

import bisect
from collections import deque
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from operator import ge, gt, index, le, lt
from typing import Any

from gamesolve.compiler.library.annotations import Comparison, End, Item
from gamesolve.compiler.library.models import MODELS, by_class, models
from gamesolve.compiler.library.primitives import (
    at,
    concatenated,
    forgets_order,
    frozen_as,
    is_own,
    is_record,
    parts,
    probe,
    put,
    unsupported,
    view,
)


def bounded(place: End, count: int, default: int, lowest: int = 0) -> int:
    """An end of a slice, within a sequence of `count` items. `lowest` is -1 for one that runs backwards."""
    if place is None:
        return default
    found = index(place)
    if found < 0:
        return found + count if found + count > lowest else lowest
    return found if found < count + lowest else count + lowest


def slice_range(count: int, start: End, stop: End, step: int) -> range:
    if index(step) < 0:
        return range(bounded(start, count, count - 1, -1), bounded(stop, count, -1, -1), step)
    return range(bounded(start, count, 0), bounded(stop, count, count), step)


def slice_of(sequence: Sequence[Item], start: End, stop: End, step: End) -> object:
    count = len(sequence)
    if step is None:
        first, last = bounded(start, count, 0), bounded(stop, count, count)
        part = view(sequence, first, last - first if last > first else 0)
        return concatenated(list, part) if isinstance(sequence, list) else part
    items = [at(sequence, place) for place in slice_range(count, start, stop, step)]
    return (
        items if isinstance(sequence, list) else frozen_as(items, str if isinstance(sequence, str) else tuple)
    )


def same_items(left: Sequence[Item], right: Sequence[Item]) -> bool:
    if len(left) != len(right):
        return False
    for place in range(len(left)):  # noqa: SIM110, as a generator takes longer to compile
        if not at(left, place) == at(right, place):  # noqa: SIM201, as containers use `==` alone
            return False
    return True


def is_among(item: object, iterable: Iterable[object]) -> bool:
    for each in iterable:  # noqa: SIM110
        if each == item:
            return True
    return False


def _lexicographic(left: Sequence[Any], right: Sequence[Any], holds: Comparison) -> object:
    for kind in (tuple, str, list, deque):
        if isinstance(left, kind) and not isinstance(right, kind):
            return NotImplemented
    for place, one in enumerate(left):
        if place == len(right):
            break
        other = at(right, place)
        if not one == other:  # noqa: SIM201
            return holds(ord(one), ord(other)) if isinstance(left, str) else holds(one, other)
    return holds(len(left), len(right))


def _comparison(holds: Comparison) -> Callable[..., object]:
    def compare(left: Sequence[Item], right: Sequence[Item]) -> object:
        return _lexicographic(left, right, holds)

    return compare


for _holds in (lt, le, gt, ge):
    for _cls in (tuple, str, list, deque):
        MODELS[getattr(_cls, f"__{_holds.__name__}__")] = _comparison(_holds)


@by_class
def _require_total_order(item: object) -> None:
    """With any other order, the result of a sort would depend on its method."""
    if isinstance(item, set | frozenset):
        unsupported("sorting sets, which are only partly ordered, is not compiled", "Sort with `key=sorted`.")
    elif is_own(item, "__lt__"):
        unsupported("sorting by your own `__lt__` is not compiled", "Give a `key`.")
    elif isinstance(item, tuple | list | deque):
        for each in item:
            _require_total_order(each)
    elif is_record(item):
        _require_total_order(parts(item))


def reverse(items: MutableSequence[Item]) -> None:
    low, high = 0, len(items) - 1
    while low < high:
        item = at(items, low)
        put(items, low, at(items, high))
        put(items, high, item)
        low, high = low + 1, high - 1


def sort(items: MutableSequence[Item], key: Callable[[Item], object] | None, descending: bool) -> None:
    """Binary insertion, which is stable, as Python's sort is."""
    keys: MutableSequence[Any] = items if key is None else [key(item) for item in items]
    for each in keys:
        _require_total_order(each)
    for place in range(1, len(items)):
        item, rank, low, high = at(items, place), at(keys, place), 0, place
        while low < high:
            middle = (low + high) >> 1
            other = at(keys, middle)
            if other < rank if descending else rank < other:
                high = middle
            else:
                low = middle + 1
        for gap in range(place, low, -1):
            put(items, gap, at(items, gap - 1))
            if key is not None:
                put(keys, gap, at(keys, gap - 1))
        put(items, low, item)
        if key is not None:
            put(keys, low, rank)
    if key is not None and forgets_order():
        probe(_has_ties(keys))


def _has_ties(ordered: Sequence[object]) -> bool:
    is_tied = False
    for place in range(1, len(ordered)):
        is_tied |= bool(at(ordered, place - 1) == at(ordered, place))
    return is_tied


@models(bisect.bisect_left)
def bisect_left(items: Sequence[Any], item: object, /) -> int:
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if items[middle] < item else (low, middle)
    return low


@models(bisect.bisect_right)
def bisect_right(items: Sequence[Any], item: object, /) -> int:
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) >> 1
        low, high = (low, middle) if item < items[middle] else (middle + 1, high)
    return low
