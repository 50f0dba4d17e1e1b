"""What a Counter has that a dict lacks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from gamesolve.compiler.library.annotations import Key
from gamesolve.compiler.library.dicts import READABLE, append, changing_dict, find, lists_of, update
from gamesolve.compiler.library.models import by_class, method, models
from gamesolve.compiler.library.primitives import at, make, put


@models(Counter)
def new_counter(source: Iterable[Key] = (), /) -> Any:
    counts = make(Counter, [], [], [])
    count_in(counts, source)
    return counts


@method("update", Counter)
@by_class
def count_in(counts: Counter[Key], source: Iterable[Key] = (), /) -> None:
    if not isinstance(source, READABLE):
        for key in source:
            _count(counts, key, 1)
    elif counts:
        for key, count in source.items():
            _count(counts, key, count)
    else:
        update(counts, source)


def _count(counts: Counter[Key], key: Key, more: int) -> None:
    changing_dict(counts)
    place, values = find(counts, key), lists_of(counts)[1]
    append(counts, key, more + 0) if place < 0 else put(values, place, at(values, place) + more)


@method("subtract", Counter)
@by_class
def count_out(counts: Counter[Key], source: Iterable[Key] = (), /) -> None:
    for key in source:
        _count(counts, key, -source[key] if isinstance(source, READABLE) else -1)


@method("total", Counter)
def total(counts: Counter[Key]) -> int:
    return sum(counts.values())


@method("elements", Counter)
def elements(counts: Counter[Key]) -> Iterator[Key]:
    return (key for key, count in counts.items() for _ in range(count))


@method("most_common", Counter)
def most_common(counts: Counter[Key], n: int | None = None) -> list[tuple[Key, int]]:
    return sorted(counts.items(), key=lambda pair: pair[1], reverse=True)[: None if n is None else max(n, 0)]


def _combination(combine: Callable[[int, int], int], takes_new: bool) -> Callable[..., object]:
    """An operator of Counters. It keeps the counts above 0, the left one's keys first."""

    def operate(left: Counter[Key], right: object) -> object:
        if not isinstance(right, Counter):
            return NotImplemented
        result = new_counter()
        for key, count in left.items():
            if (combined := combine(count, right[key])) > 0:
                append(result, key, combined)
        for key, count in right.items():
            if takes_new and key not in left and (combined := combine(0, count)) > 0:
                append(result, key, combined)
        return result

    return operate


method("__add__", Counter)(_combination(lambda one, other: one + other, True))
method("__sub__", Counter)(_combination(lambda one, other: one - other, True))
method("__or__", Counter)(_combination(lambda one, other: other if one < other else one, True))
method("__and__", Counter)(_combination(lambda one, other: one if one < other else other, False))
