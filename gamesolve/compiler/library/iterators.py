"""The builtins that take or give iterators, and those of `itertools`, `functools` and `operator`."""

import functools
import itertools
import operator
import sys
from collections import deque
from operator import index
from types import GeneratorType
from typing import Any

from gamesolve.compiler.library.lists import as_tuple, listed
from gamesolve.compiler.library.models import by_class, models
from gamesolve.compiler.library.ordering import sort
from gamesolve.compiler.library.primitives import (
    at,
    each_part,
    frozen_as,
    in_bits,
    is_fixed,
    is_indexed,
    is_known,
    require,
    special,
    universe_of,
    unset,
    unsupported,
    view,
    wrong_type,
)
from gamesolve.compiler.library.sets import any_order
from gamesolve.rules.joint_moves import JointMoves

_COMPENSATED = sys.version_info >= (3, 12)
_MISSING = object()
_FEW = 4


@models(iter)
@by_class
def iterator(iterable: Any, /) -> Any:
    return iterable if isinstance(iterable, GeneratorType) else (each for each in iterable)


@models(next)
@by_class
def first(iterable: Any, default: Any = _MISSING, /) -> Any:
    """An iterator cannot be taken up again, so a second use of it goes back to Python."""
    if not isinstance(iterable, GeneratorType):
        for _ in iterable:
            break
        wrong_type()
    for each in iterable:
        return each
    if default is _MISSING:
        raise StopIteration
    return default


@models(any)
def holds_somewhere(iterable: Any, /) -> bool:
    for each in iterable:  # noqa: SIM110
        if each:
            return True
    return False


@models(all)
def holds_everywhere(iterable: Any, /) -> bool:
    for each in iterable:  # noqa: SIM110
        if not each:
            return False
    return True


@models(sum)
@by_class
def total(iterable: Any, /, start: Any = 0) -> Any:
    if isinstance(start, str):
        wrong_type()
    error = 0.0
    for each in any_order(iterable) if type(start) is int else iterable:
        start, error = _compensated(start, error, each) if _COMPENSATED else (start + each, error)
    if _COMPENSATED and isinstance(start, float) and error:
        require(abs(error) < 1e308, "a sum of floats is not finite")
        return _corrected(start, error)
    return start


@by_class
def _compensated(so_far: Any, error: float, item: Any) -> tuple[Any, float]:
    """Neumaier's summation, which Python uses for floats since 3.12."""
    result = so_far + item
    if isinstance(so_far, float) and isinstance(item, float):
        return result, error + (
            (so_far - result) + item if abs(so_far) >= abs(item) else (item - result) + so_far
        )
    require(not isinstance(result, float) or type(so_far) is int, "a sum mixes floats with other numbers")
    return result, error


@by_class
def _corrected(result: Any, error: float) -> Any:
    return result + error if isinstance(result, float) else result


@by_class
def _best(iterable: Any, beats: Any, key: Any, default: Any) -> Any:
    best, best_rank, found = unset(), unset(), False
    for item in any_order(iterable) if key is None else iterable:
        rank = item if key is None else key(item)
        if not found or beats(rank, best_rank):
            best, best_rank = item, rank
        found = True
    if found:
        return best
    if default is _MISSING:
        raise ValueError
    return default


def _candidates(values: Any, default: Any) -> Any:
    if is_fixed(values) and len(values) == 1:
        return values[0]
    require(len(values) > 1 and default is _MISSING, "`min` or `max` gets too few values")
    return values


@models(min)
def least(*values: Any, key: Any = None, default: Any = _MISSING) -> Any:
    return _best(_candidates(values, default), operator.lt, key, default)


@models(max)
def greatest(*values: Any, key: Any = None, default: Any = _MISSING) -> Any:
    return _best(_candidates(values, default), operator.gt, key, default)


@models(sorted)
@by_class
def in_order(iterable: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    if key is None and isinstance(iterable, set | frozenset):
        items = listed(any_order(iterable))
        if in_bits(iterable) and _ascends(universe_of(iterable)):
            return items[::-1] if reverse else items
    else:
        items = listed(iterable)
    sort(items, key, reverse)
    return items


@functools.cache
def _ascends(members: tuple[Any, ...]) -> bool:
    try:
        return all(one < other for one, other in itertools.pairwise(members))
    except TypeError:
        return False


@models(reversed)
@by_class
def backwards(sequence: Any, /) -> Any:
    if method := special(sequence, "__reversed__"):
        return method(sequence)
    if not is_indexed(sequence):
        unsupported("`reversed` is compiled only for tuples, strings, lists and ranges", "Make a list first.")
    return iter(sequence[::-1]) if is_fixed(sequence) else _from_place(sequence, len(sequence) - 1)


def _from_place(sequence: Any, last: int) -> Any:
    for place in range(last, -1, -1):
        require(
            place < len(sequence) and not (isinstance(sequence, deque) and len(sequence) != last + 1),
            "a list shrinks",
        )
        yield at(sequence, place)


@models(enumerate)
def numbered(iterable: Any, start: Any = 0) -> Any:
    return _numbered(iterable, index(start))


def _numbered(iterable: Any, number: int) -> Any:
    for each in iterable:
        yield number, each
        number += 1


@models(zip)
@by_class
def zipped(*iterables: Any, strict: Any = False) -> Any:
    """Sequences are indexed, and so at most one of the iterables may be anything else."""
    if not is_fixed(iterables):
        return _transposed(iterables, strict)
    sources = each_part(_indexed_if_constant, iterables)
    streams = _streams(sources)
    if len(streams) > 1:
        unsupported("`zip` is compiled with at most one iterator, set or dict", "Make lists of the others.")
    return _beside(streams[0], sources, strict) if streams else _in_step(sources, strict)


def _indexed_if_constant(iterable: Any) -> Any:
    return as_tuple(iterable) if isinstance(iterable, range | frozenset) else iterable


def _streams(sources: Any) -> Any:
    return () if not sources else (() if is_indexed(sources[0]) else sources[:1]) + _streams(sources[1:])


def _shortest(sources: Any) -> Any:
    rest = _shortest(sources[1:]) if len(sources) > 1 else 2**62
    return len(sources[0]) if is_indexed(sources[0]) and len(sources[0]) < rest else rest


def _require_spent(sources: Any, count: int, strict: Any) -> None:
    if strict:
        each_part(lambda each: require(not is_indexed(each) or len(each) == count, "lengths differ"), sources)


def _in_step(sources: Any, strict: Any) -> Any:
    if not sources:
        return
    count = _shortest(sources)
    for place in range(count):
        yield each_part(lambda each: at(each, place), sources)  # noqa: B023
        require(_shortest(sources) == count, "a list changes its length in a loop over `zip`")
    _require_spent(sources, count, strict)


def _beside(stream: Any, sources: Any, strict: Any) -> Any:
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


def _transposed(rows: Any, strict: Any) -> Any:
    for row in rows:
        require(is_indexed(row) and (not strict or len(row) == len(rows[0])), "rows are not alike")
    count = min([len(row) for row in rows], default=0)
    for place in range(count):
        yield view(frozen_as([row[place] for row in rows], tuple), 0, len(rows))
        require(
            all(len(row) >= count for row in rows) and any(len(row) == count for row in rows), "a row changes"
        )


@models(map)
def mapped(function: Any, iterable: Any, /, *others: Any) -> Any:
    if others:
        return (function(*items) for items in zipped(iterable, *others))
    return (function(item) for item in iterable)


@models(filter)
def filtered(test: Any, iterable: Any, /) -> Any:
    return (item for item in iterable if (item if test is None else test(item)))


@models(itertools.filterfalse)
def rejected(test: Any, iterable: Any, /) -> Any:
    return (item for item in iterable if not (item if test is None else test(item)))


@models(itertools.starmap)
def star_mapped(function: Any, iterable: Any, /) -> Any:
    return (function(*items) for items in iterable)


@models(itertools.compress)
def compressed(data: Any, selectors: Any) -> Any:
    return (item for item, selected in zipped(data, selectors) if selected)


@models(itertools.chain)
def chained(*iterables: Any) -> Any:
    return flattened(iterables)


@models(itertools.chain.from_iterable)
def flattened(iterables: Any, /) -> Any:
    return (item for iterable in iterables for item in iterable)


@models(itertools.takewhile)
def taken_while(test: Any, iterable: Any, /) -> Any:
    for item in iterable:
        if not test(item):
            return
        yield item


@models(itertools.dropwhile)
def dropped_while(test: Any, iterable: Any, /) -> Any:
    dropping = True
    for item in iterable:
        dropping = dropping and bool(test(item))
        if not dropping:
            yield item


@models(itertools.islice)
def sliced(iterable: Any, first: Any, /, *more: Any) -> Any:
    start, stop = (first or 0, more[0]) if more else (0, first)
    step = (more[1] if more[1] is not None else 1) if len(more) == 2 else 1
    require(
        len(more) <= 2 and step > 0 and start >= 0 and (stop is None or stop >= start),
        "`islice` gets odd bounds",
    )
    return _sliced(iterable, index(start), stop, index(step))


def _sliced(iterable: Any, start: int, stop: Any, step: int) -> Any:
    if stop != 0:
        for number, item in _numbered(iterable, 0):
            if number >= start and (number - start) % step == 0:
                yield item
            if number + 1 == stop:
                return


@models(itertools.count)
def counted(start: Any = 0, step: Any = 1) -> Any:
    for _ in range(10**7):
        yield start
        start = start + step
    unsupported("`count` goes on for very long")


@models(itertools.repeat)
def again(object: Any, times: Any = _MISSING) -> Any:
    return (object for _ in (counted() if times is _MISSING else range(times)))


@models(itertools.cycle)
def cycled(iterable: Any, /) -> Any:
    if not isinstance(iterable, tuple | str | range) and not is_known(iterable):
        unsupported("`cycle` is compiled only for tuples, strings and ranges", "Give it a tuple.")
    return (item for _ in (counted() if len(iterable) else ()) for item in iterable)


@models(itertools.pairwise)
def neighbours(iterable: Any, /) -> Any:
    before, begun = unset(), False
    for item in iterable:
        if begun:
            yield before, item
        before, begun = item, True


@models(itertools.accumulate)
def running(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    so_far, begun = unset(), initial is not None
    if begun:
        so_far = initial
        yield so_far
    for item in iterable:
        so_far = item if not begun else so_far + item if func is None else func(so_far, item)
        begun = True
        yield so_far


@models(functools.reduce)
def reduced(function: Any, iterable: Any, initial: Any = _MISSING, /) -> Any:
    so_far, begun = unset(), initial is not _MISSING
    if begun:
        so_far = initial
    for item in iterable:
        so_far, begun = function(so_far, item) if begun else item, True
    return so_far


@models(itertools.groupby)
def grouped(iterable: Any, key: Any = None) -> Any:
    """A sequence is taken whole at the start, which only a list that then changes could show."""
    items = as_tuple(iterable)
    keys = items if key is None else [key(item) for item in items]
    start = 0
    for stop in range(1, len(items) + 1):
        if stop == len(items) or not at(keys, start) == at(keys, stop):  # noqa: SIM201
            yield at(keys, start), iter(view(items, start, stop - start))
            require(not isinstance(iterable, list) or as_tuple(iterable) == items, "a list changes")
            start = stop


@models(itertools.zip_longest)
def zipped_longest(*iterables: Any, fillvalue: Any = None) -> Any:
    each_part(
        lambda each: require(is_indexed(each) or isinstance(each, range), "`zip_longest` gets an iterator"),
        iterables,
    )
    for place in counted():
        if place >= max(each_part(len, iterables), default=0):
            return
        yield each_part(lambda each: each[place] if place < len(each) else fillvalue, iterables)  # noqa: B023


@models(itertools.product)
def product(*iterables: Any, repeat: Any = 1) -> Any:
    require(repeat >= 0, "`repeat` is negative")
    if is_fixed(iterables) and is_known(repeat) and len(iterables) * repeat <= _FEW:
        return _nested_loops(each_part(_pool, iterables) * repeat, ())
    return _odometer([as_tuple(each) for each in iterables] * repeat)


@models(JointMoves)
def joint_moves(*options: Any) -> Any:
    return as_tuple(product(*options))


def _pool(iterable: Any) -> Any:
    return iterable if isinstance(iterable, range) else as_tuple(iterable)


def _nested_loops(pools: Any, chosen: Any) -> Any:
    if not pools:
        yield chosen
    else:
        for item in pools[0]:
            yield from _nested_loops(pools[1:], (*chosen, item))


def _odometer(pools: Any) -> Any:
    places, turning = [0] * len(pools), 0
    while turning >= 0 and all(pools):
        yield frozen_as([at(pool, place) for pool, place in zipped(pools, places)], tuple)
        turning = len(pools) - 1
        while turning >= 0 and places[turning] == len(pools[turning]) - 1:
            places[turning] = 0
            turning -= 1
        if turning >= 0:
            places[turning] += 1


def _chosen(pool: Any, places: Any, count: int) -> Any:
    return view(frozen_as([at(pool, at(places, each)) for each in range(count)], tuple), 0, count)


def _selections(pool: Any, count: int, gap: int) -> Any:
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
def combinations(iterable: Any, r: Any) -> Any:
    require(r >= 0, "a count is negative")
    return _selections(as_tuple(iterable), index(r), 1)


@models(itertools.combinations_with_replacement)
def multisets(iterable: Any, r: Any) -> Any:
    require(r >= 0, "a count is negative")
    return _selections(as_tuple(iterable), index(r), 0)


@models(itertools.permutations)
def permutations(iterable: Any, r: Any = None) -> Any:
    pool = as_tuple(iterable)
    count = len(pool) if r is None else index(r)
    require(count >= 0, "a count is negative")
    return _arrangements(pool, count)


def _arrangements(pool: Any, count: int) -> Any:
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


@models(functools.partial)
def partial(function: Any, /, *first: Any, **keywords: Any) -> Any:
    return lambda *rest, **more: function(*first, *rest, **keywords, **more)


def get_items(places: Any, value: Any) -> Any:
    return value[places[0]] if len(places) == 1 else tuple([value[place] for place in places])


def get_attributes(names: Any, value: Any) -> Any:
    return (
        getattr(value, names[0]) if len(names) == 1 else each_part(lambda name: getattr(value, name), names)
    )


@models(operator.itemgetter)
def item_getter(*places: Any) -> Any:
    return lambda value: get_items(places, value)


@models(operator.attrgetter)
def attribute_getter(*names: Any) -> Any:
    return lambda value: get_attributes(names, value)


@models(hasattr)
def has_attribute(value: Any, name: Any, /) -> bool:
    return getattr(value, name, _MISSING) is not _MISSING


def enum_member(cls: Any, value: Any) -> Any:
    for member in cls:
        if member.value == value:
            return member
    return unsupported(
        "an enum is called with a value that is none of its named members'", "Use ints for flags."
    )
