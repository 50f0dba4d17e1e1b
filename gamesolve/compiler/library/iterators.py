"""The builtins that take or give iterators."""

import itertools
import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import index
from types import GeneratorType
from typing import Any

from gamesolve.compiler.library.annotations import Comparison, Item, Result
from gamesolve.compiler.library.lists import as_tuple, listed
from gamesolve.compiler.library.models import by_class, in_advance, models
from gamesolve.compiler.library.ordering import sort
from gamesolve.compiler.library.primitives import (
    at,
    each_part,
    forgets_order,
    frozen_as,
    in_bits,
    is_fixed,
    is_indexed,
    probe,
    require,
    special,
    universe_of,
    unset,
    unsupported,
    view,
    wrong_type,
)
from gamesolve.compiler.library.sets import any_order

MISSING = object()


@models(iter)
@by_class
def iterator(iterable: Iterable[Item], /) -> Iterator[Item]:
    return iterable if isinstance(iterable, GeneratorType) else (each for each in iterable)


@models(next)
@by_class
def first(iterable: Iterable[Item], default: object = MISSING, /) -> object:
    """An iterator cannot be taken up again, so a second use of it goes back to Python."""
    if not isinstance(iterable, GeneratorType):
        for _ in iterable:
            break
        wrong_type()
    for each in iterable:
        return each
    if default is MISSING:
        raise StopIteration
    return default


@models(any)
def holds_somewhere(iterable: Iterable[Item], /) -> bool:
    for each in iterable:  # noqa: SIM110
        if each:
            return True
    return False


@models(all)
def holds_everywhere(iterable: Iterable[Item], /) -> bool:
    for each in iterable:  # noqa: SIM110
        if not each:
            return False
    return True


@models(sum)
@by_class
def total(iterable: Iterable[Item], /, start: object = 0) -> object:
    if isinstance(start, str):
        wrong_type()
    for each in _in_any_order(iterable, _are_ints) if type(start) is int else iterable:
        start = _plus(start, each)
    return start


@by_class
def _plus(so_far: Any, item: Any) -> object:
    if isinstance(so_far, float):
        # How Python makes up for rounding in such a sum differs from version to version.
        unsupported("`sum` is not compiled for floats", "Add them in a loop, or use Fractions.")
    return so_far + item


def _in_any_order(iterable: Iterable[Item], commute: Callable[[tuple[Item, ...]], bool]) -> Iterable[Item]:
    """A set in bits is quicker to walk in their order. `commute` says whether its members allow that."""
    if isinstance(iterable, set | frozenset) and in_bits(iterable) and commute(universe_of(iterable)):
        return any_order(iterable)
    return iterable


@in_advance
def _are_ints(members: tuple[object, ...]) -> bool:
    return all(type(each) is int for each in members)


@by_class
def _best(
    iterable: Iterable[Item], beats: Comparison, key: Callable[[Item], object] | None, default: object
) -> object:
    best, best_rank, found, is_tied = unset(), unset(), False, False
    for item in _in_any_order(iterable, _ascends) if key is None else iterable:
        rank = item if key is None else key(item)
        if not found or beats(rank, best_rank):
            best, best_rank, is_tied = item, rank, False
        elif key is not None and forgets_order():
            is_tied |= bool(rank == best_rank)
        found = True
    if key is not None and forgets_order():
        probe(is_tied)
    if found:
        return best
    if default is MISSING:
        raise ValueError
    return default


def _candidates(values: Any, default: object) -> Any:
    if is_fixed(values) and len(values) == 1:
        return values[0]
    require(len(values) > 1 and default is MISSING, "`min` or `max` gets too few values")
    return values


@models(min)
def least(*values: Any, key: Callable[[Item], object] | None = None, default: object = MISSING) -> object:
    return _best(_candidates(values, default), operator.lt, key, default)


@models(max)
def greatest(*values: Any, key: Callable[[Item], object] | None = None, default: object = MISSING) -> object:
    return _best(_candidates(values, default), operator.gt, key, default)


@models(sorted)
@by_class
def in_order(
    iterable: Any, /, *, key: Callable[[Item], object] | None = None, reverse: bool = False
) -> list[Item]:
    is_in_bits = isinstance(iterable, set | frozenset) and in_bits(iterable)
    if key is None and is_in_bits and _ascends(universe_of(iterable)):
        return listed(any_order(iterable))[::-1] if reverse else listed(any_order(iterable))
    items = listed(iterable)
    sort(items, key, reverse)
    return items


@in_advance
def _ascends(members: tuple[Any, ...]) -> bool:
    try:
        pairs = itertools.combinations(members, 2)
        return all(a < b and b > a and not (b < a or a > b) for a, b in pairs)
    except Exception:
        return False


@models(reversed)
@by_class
def backwards(sequence: Sequence[Item], /) -> object:
    if method := special(sequence, "__reversed__"):
        return method(sequence)
    if not is_indexed(sequence) or isinstance(sequence, deque):
        unsupported("`reversed` is compiled only for tuples, strings, lists and ranges", "Make a list first.")
    return iter(sequence[::-1]) if is_fixed(sequence) else _from_place(sequence, len(sequence) - 1)


def _from_place(sequence: Sequence[Item], last: int) -> Iterator[Item]:
    for place in range(last, -1, -1):
        require(place < len(sequence), "a list shrinks")
        yield at(sequence, place)


@models(enumerate)
def numbered(iterable: Iterable[Item], start: int = 0) -> Iterator[tuple[int, Item]]:
    return numbered_from(iterable, index(start))


def numbered_from(iterable: Iterable[Item], number: int) -> Iterator[tuple[int, Item]]:
    for each in iterable:
        yield number, each
        number += 1


@models(zip)
@by_class
def zipped(*iterables: Any, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    """Sequences are indexed, and so at most one of the iterables may be anything else."""
    if not is_fixed(iterables):
        return _transposed(iterables, strict)
    sources = each_part(_indexed_if_constant, iterables)
    streams = _streams(sources)
    if len(streams) > 1 or _streams(sources[2:]):
        unsupported(
            "`zip` is compiled with one iterator, set or dict, which comes first or second",
            "Make lists of the others.",
        )
    return _beside(streams[0], sources, strict) if streams else _in_step(sources, strict)


def _indexed_if_constant(iterable: Iterable[Item]) -> Iterable[Item]:
    return as_tuple(iterable) if isinstance(iterable, range | frozenset) else iterable


def _streams(sources: tuple[Any, ...]) -> tuple[Iterable[object], ...]:
    return () if not sources else (() if is_indexed(sources[0]) else sources[:1]) + _streams(sources[1:])


def _shortest(sources: tuple[Any, ...]) -> int:
    rest = _shortest(sources[1:]) if len(sources) > 1 else 2**62
    return len(sources[0]) if is_indexed(sources[0]) and len(sources[0]) < rest else rest


def _require_spent(sources: tuple[Any, ...], count: int, strict: bool) -> None:
    if strict:
        each_part(lambda each: require(not is_indexed(each) or len(each) == count, "lengths differ"), sources)


def _in_step(sources: tuple[Any, ...], strict: bool) -> Iterator[tuple[Any, ...]]:
    if not sources:
        return
    count = _shortest(sources)
    for place in range(count):
        yield each_part(lambda each: at(each, place), sources)  # noqa: B023
        require(_shortest(sources) == count, "a list changes its length in a loop over `zip`")
    _require_spent(sources, count, strict)


def _beside(stream: Iterable[object], sources: tuple[Any, ...], strict: bool) -> Iterator[tuple[Any, ...]]:
    place = 0
    # As in Python, an item is not taken from the stream once a sequence before it has ended.
    if not is_indexed(sources[0]) or len(sources[0]):
        for item in stream:
            if place >= _shortest(sources):
                require(
                    (not strict and not is_indexed(sources[0])) or (not strict and len(sources[0]) > place),
                    "lengths differ",
                )
                return
            yield each_part(lambda each: at(each, place) if is_indexed(each) else item, sources)  # noqa: B023
            place += 1
            if not strict and is_indexed(sources[0]) and place >= len(sources[0]):
                return
    else:
        require(not strict, "lengths differ")
    _require_spent(sources, place, strict)


def _transposed(rows: Sequence[Sequence[object]], strict: bool) -> Iterator[tuple[Any, ...]]:
    for row in rows:
        require(is_indexed(row) and (not strict or len(row) == len(rows[0])), "rows are not alike")
    count = min([len(row) for row in rows], default=0)
    for place in range(count):
        yield view(frozen_as([row[place] for row in rows], tuple), 0, len(rows))
        require(
            all(len(row) >= count for row in rows) and any(len(row) == count for row in rows), "a row changes"
        )


@models(map)
def mapped(
    function: Callable[..., Result], iterable: Iterable[Item], /, *others: Iterable[object]
) -> Iterator[Result]:
    if others:
        return (function(*items) for items in zipped(iterable, *others))
    return (function(item) for item in iterable)


@models(filter)
def filtered(test: Callable[[Item], object] | None, iterable: Iterable[Item], /) -> Iterator[Item]:
    return (item for item in iterable if (item if test is None else test(item)))
