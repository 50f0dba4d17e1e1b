"""Tuples, lists and deques."""

from collections import deque
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from operator import index
from typing import Any

from gamesolve.compiler.library.annotations import End, Item
from gamesolve.compiler.library.models import by_class, method, models
from gamesolve.compiler.library.ordering import bounded, reverse, slice_range, sort
from gamesolve.compiler.library.primitives import (
    address,
    at,
    changing,
    concatenated,
    extend,
    frozen_as,
    is_fixed,
    is_indexed,
    is_known,
    is_number,
    new_list,
    peek,
    poke,
    push,
    put,
    require,
    unsupported,
    view,
)
from gamesolve.compiler.library.registers import DATA, LENGTH, ROOM

_FEW = 8


@models(list)
@by_class
def listed(iterable: Iterable[Item] = (), /) -> list[Item]:
    return concatenated(list, iterable) if is_indexed(iterable) else [each for each in iterable]  # noqa: C416


@models(tuple)
@by_class
def as_tuple(iterable: Any = (), /) -> Any:
    if type(iterable) is tuple:
        return iterable
    if is_fixed(iterable):
        return iterable[:]
    return concatenated(tuple, iterable) if is_indexed(iterable) else frozen_as(listed(iterable), tuple)


@models(deque)
def as_deque(iterable: Iterable[Item] = ()) -> deque[Item]:
    items: deque[Item] = new_list(deque)
    extend(items, as_tuple(iterable))
    return items


@method("__add__", tuple)
def join_tuples(left: Sequence[Item], right: object) -> object:
    return concatenated(tuple, left, right) if isinstance(right, tuple) else NotImplemented


@method("__add__", list)
def join_lists(left: Sequence[Item], right: object) -> object:
    return concatenated(list, left, right) if isinstance(right, list) else NotImplemented


@method("__mul__", tuple, list, str)
@method("__rmul__", tuple, list, str)
def repeated(sequence: Sequence[Item], times: int) -> object:
    if not is_number(times):
        return NotImplemented
    count = index(times)
    if is_fixed(sequence) and is_known(count) and count * len(sequence) <= _FEW and count <= _FEW:
        return () if count <= 0 else concatenated(tuple, sequence, repeated(sequence, count - 1))
    items: list[Any] = []
    for _ in range(count if len(sequence) else 0):
        for each in sequence:
            push(items, each)
    return (
        items if isinstance(sequence, list) else frozen_as(items, str if isinstance(sequence, str) else tuple)
    )


@method("count", tuple, list, deque)
def count_of(sequence: Sequence[Item], item: Item, /) -> int:
    found = 0
    for each in sequence:
        found += bool(each == item)
    return found


@method("index", tuple, list, deque)
def index_of(sequence: Sequence[Item], item: Item, start: int = 0, stop: int = 2**62, /) -> int:
    for place in range(bounded(index(start), len(sequence), 0), bounded(index(stop), len(sequence), 0)):
        if at(sequence, place) == item:
            return place
    raise ValueError


@method("__getitem__", tuple, list, str)
def _subscript(sequence: Sequence[Item], place: int, /) -> Item:
    return sequence[place]


@method("copy", list, deque)
def copy_of(items: MutableSequence[Item]) -> MutableSequence[Item]:
    return listed(items) if isinstance(items, list) else as_deque(items)


@method("append", list, deque)
def append(items: MutableSequence[Item], item: Item, /) -> None:
    changing(items)
    push(items, item)


@method("extend", list, deque)
@by_class
def append_each(items: MutableSequence[Item], iterable: Iterable[Item], /) -> None:
    changing(items)
    if is_indexed(iterable):
        extend(items, iterable)
    else:
        for each in iterable:
            push(items, each)


@method("__iadd__", list, deque)
def add_in_place(items: MutableSequence[Item], iterable: Iterable[Item]) -> MutableSequence[Item]:
    append_each(items, iterable)
    return items


@method("__imul__", list)
def repeat_in_place(items: list[Item], times: int) -> MutableSequence[Item]:
    set_slice(items, None, None, None, items * times)
    return items


def _place(items: MutableSequence[Item], place: int) -> int:
    found = index(place)
    if found < 0:
        found += len(items)
    if not 0 <= found < len(items):
        raise IndexError
    return found


def shorten(items: MutableSequence[Item], count: int) -> None:
    poke(address(items), LENGTH, count)


def close_gap(items: MutableSequence[Item], place: int) -> None:
    for later in range(place + 1, len(items)):
        put(items, later - 1, at(items, later))
    shorten(items, len(items) - 1)


@method("__setitem__", list, deque)
def set_item(items: MutableSequence[Item], place: int, item: Item) -> None:
    changing(items)
    put(items, _place(items, place), item)


@method("pop", list)
def pop(items: MutableSequence[Item], place: int = -1, /) -> Item:
    changing(items)
    found = _place(items, place)
    item = at(items, found)
    if is_known(place) and place == -1:
        shorten(items, found)
    else:
        close_gap(items, found)
    return item


@method("__delitem__", list, deque)
def delete_item(items: MutableSequence[Item], place: int) -> None:
    pop(items, place)


@method("pop", deque)
def pop_right(items: MutableSequence[Item]) -> Item:
    return pop(items)


@method("popleft", deque)
def pop_left(items: MutableSequence[Item]) -> Item:
    changing(items)
    item, header = at(items, _place(items, 0)), address(items)
    second = address(view(items, 1, len(items) - 1))
    poke(header, ROOM, peek(header, ROOM) - ((second - peek(header, DATA)) >> 3))
    poke(header, DATA, second)
    shorten(items, len(items) - 1)
    return item


@method("insert", list, deque)
def insert(items: MutableSequence[Item], place: int, item: Item, /) -> None:
    found = bounded(index(place), len(items), 0)
    append(items, item)
    for later in range(len(items) - 1, found, -1):
        put(items, later, at(items, later - 1))
    put(items, found, item)


@method("appendleft", deque)
def append_left(items: MutableSequence[Item], item: Item, /) -> None:
    insert(items, 0, item)


@method("remove", list, deque)
def remove(items: MutableSequence[Item], item: Item, /) -> None:
    changing(items)
    close_gap(items, index_of(items, item))


@method("clear", list, deque)
def clear(items: MutableSequence[Item]) -> None:
    changing(items)
    shorten(items, 0)


@method("reverse", list, deque)
def reverse_in_place(items: MutableSequence[Item]) -> None:
    changing(items)
    reverse(items)


@method("rotate", deque)
def rotate(items: MutableSequence[Item], steps: int = 1, /) -> None:
    changing(items)
    before = as_tuple(items)
    for place in range(len(before)):
        put(items, (place + index(steps)) % len(before), at(before, place))


@method("sort", list)
def sort_in_place(
    items: MutableSequence[Item], /, *, key: Callable[[Item], object] | None = None, reverse: bool = False
) -> None:
    changing(items)
    ordered = listed(items)
    # While Python sorts a list, the key function sees it empty.
    shorten(items, 0)
    try:
        sort(ordered, key, reverse)
    except BaseException:
        unsupported("the key of `sort` raises an exception")
    require(not items, "a list changes while it is sorted")
    extend(items, ordered)


@by_class
def set_slice(
    items: MutableSequence[Item], start: End, stop: End, step: End, iterable: Iterable[Item]
) -> None:
    """`items[start:stop:step] = iterable`."""
    if not isinstance(items, list):
        unsupported("assigning to a slice is compiled only for lists")
    changing(items)
    count, given = len(items), as_tuple(iterable)
    require(len(items) == count, "a list changes while a slice of it is set")
    if step is None:
        first, last = bounded(start, count, 0), bounded(stop, count, count)
        tail = items[last if last > first else first :]
        shorten(items, first)
        extend(items, given)
        extend(items, tail)
        return
    places = slice_range(count, start, stop, step)
    require(len(places) == len(given), "a slice with a step is deleted, or given another length")
    for place, item in zip(places, given):  # noqa: B905
        put(items, place, item)
