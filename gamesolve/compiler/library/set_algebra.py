"""Operations on two sets. On hash tables each takes CPython's steps, which show in the order."""

from collections.abc import Callable, Iterable

from gamesolve.compiler.library import set_tables as tables
from gamesolve.compiler.library.annotations import Item, Members
from gamesolve.compiler.library.models import by_class, method
from gamesolve.compiler.library.primitives import (
    address,
    as_class,
    bits,
    changing,
    expect_members,
    in_bits,
    peek,
    poke,
    require,
)
from gamesolve.compiler.library.sets import (
    SETS,
    absorb,
    any_order,
    empty_set,
    insert,
    new_set,
    set_bits,
    take_out,
)


def _like(original: Members[Item], members: Members[Item]) -> Members[Item]:
    return as_class(members, frozenset) if isinstance(original, frozenset) else members


def _are_one(left: Members[Item], right: object, result: Members[Item]) -> bool:
    """Whether two operands are one object, for which CPython takes a shortcut that shows in the order."""
    if in_bits(result) or not isinstance(right, SETS) or type(left) is not type(right):
        return False
    if in_bits(left, right) and isinstance(left, frozenset):
        require(bits(left) != bits(right) or not left, "two equal sets may be one object")
        return False
    return not in_bits(left) and not in_bits(right) and address(left) == address(right)


@method("union", *SETS)
def union(members: Members[Item], *others: Iterable[Item]) -> Members[Item]:
    result = new_set(members)
    for other in others:
        _unite(result, members, other)
    return _like(members, result)


@by_class
def _unite(result: Members[Item], members: Members[Item], other: Iterable[Item]) -> None:
    if not _are_one(members, other, result):
        absorb(result, other)


@by_class
def _common(members: Members[Item], other: Iterable[Item]) -> Members[Item]:
    """CPython walks the smaller set, and the second if they are of one size."""
    result = empty_set()
    if not isinstance(other, SETS):
        for item in other:
            if item in members:
                insert(result, item)
                if len(result) >= len(members):
                    break
        return result
    expect_members(result, members)
    expect_members(result, other)
    if in_bits(result, members, other):
        set_bits(result, bits(members) & bits(other))
    elif _are_one(members, other, result):
        absorb(result, members)
    elif len(other) > len(members):
        _keep(result, members, other, True)
    else:
        _keep(result, other, members, True)
    return result


def _keep(result: Members[Item], walked: Members[Item], other: Iterable[Item], shared: bool) -> None:
    """Add the members of `walked` that are in `other`, or else those that are not."""
    for item in any_order(walked) if in_bits(result) else walked:
        if (item in other) == shared:
            insert(result, item)


@method("intersection", *SETS)
def intersection(members: Members[Item], *others: Iterable[Item]) -> Members[Item]:
    if not others:
        return _like(members, new_set(members))
    result = _common(members, others[0])
    for other in others[1:]:
        result = _common(result, other)
    return _like(members, result)


@by_class
def _subtract(members: Members[Item], other: Iterable[Item]) -> None:
    if isinstance(other, SETS) and in_bits(members, other):
        set_bits(members, bits(members) & ~bits(other))
    elif isinstance(other, set) and not in_bits(members) and _are_one(members, other, members):
        tables.empty(address(members))
    else:
        for item in any_order(other):
            take_out(members, item)
        if not in_bits(members):
            tables.tidy(members)


@by_class
def _without(members: Members[Item], other: Iterable[Item]) -> Members[Item]:
    """CPython copies and removes if the other is much the smaller, and else builds a new set."""
    result = empty_set()
    expect_members(result, members)
    if (
        in_bits(result)
        or not (isinstance(other, SETS) or type(other) is dict)
        or len(members) >> 2 > len(other)
    ):
        absorb(result, members)
        _subtract(result, other)
    else:
        _keep(result, members, other, False)
    return result


@method("difference", *SETS)
def difference(members: Members[Item], *others: Iterable[Item]) -> Members[Item]:
    result = _without(members, others[0]) if others else new_set(members)
    for other in others[1:]:
        _subtract(result, other)
    return _like(members, result)


def _toggle(members: Members[Item], other: Members[Item]) -> None:
    expect_members(members, other)
    if in_bits(members, other):
        set_bits(members, bits(members) ^ bits(other))
    elif _are_one(members, other, members):
        tables.empty(address(members))
    else:
        for item in any_order(other) if in_bits(members) else other:
            if not take_out(members, item):
                insert(members, item)


@method("symmetric_difference", *SETS)
def symmetric_difference(members: Members[Item], other: Iterable[Item], /) -> Members[Item]:
    result = new_set(other)
    _toggle(result, members)
    return _like(members, result)


def _as_set(iterable: Iterable[Item]) -> Members[Item]:
    return iterable if isinstance(iterable, SETS) else new_set(iterable)


def _within(members: Members[Item], other: Members[Item]) -> bool:
    if in_bits(members, other):
        return bits(members) & ~bits(other) == 0
    return len(members) <= len(other) and all(item in other for item in any_order(members))


@method("issubset", *SETS)
@by_class
def is_subset(members: Members[Item], other: Iterable[Item], /) -> bool:
    return _within(members, _as_set(other))


@method("issuperset", *SETS)
@by_class
def is_superset(members: Members[Item], other: Iterable[Item], /) -> bool:
    return _within(other, members) if isinstance(other, SETS) else all(item in members for item in other)


@method("isdisjoint", *SETS)
@by_class
def is_disjoint(members: Members[Item], other: Iterable[Item], /) -> bool:
    if isinstance(other, SETS) and in_bits(members, other):
        return bits(members) & bits(other) == 0
    return not any(item in members for item in any_order(other))


@method("update", set)
def update(members: Members[Item], *others: Iterable[Item]) -> None:
    changing(members)
    for other in others:
        absorb(members, other)


@method("difference_update", set)
def difference_update(members: Members[Item], *others: Iterable[Item]) -> None:
    changing(members)
    for other in others:
        _subtract(members, other)


@method("symmetric_difference_update", set)
@by_class
def symmetric_difference_update(members: Members[Item], other: Iterable[Item], /) -> None:
    changing(members)
    _toggle(members, other) if isinstance(other, SETS) else _toggle(members, new_set(require_no_dict(other)))


def require_no_dict(iterable: Iterable[Item]) -> Iterable[Item]:
    require(not isinstance(iterable, dict), "a set is combined with a dict")
    return iterable


@method("intersection_update", set)
def intersection_update(members: Members[Item], *others: Iterable[Item]) -> None:
    """CPython moves the result's table into the set. Choosing between them gives the two one type."""
    changing(members)
    result = intersection(members, *others)
    source = address(result if address(members) else members)
    for word in range(1 if in_bits(members) else tables.HEADER):
        if word != tables.FINGER:
            poke(address(members), word, peek(source, word))


def _operator(function: Callable[..., object], in_place: bool = False) -> Callable[..., object]:
    def operate(left: Members[Item], right: object) -> object:
        if not isinstance(right, SETS):
            return NotImplemented
        result = function(left, right)
        return left if in_place else result

    return operate


def _equal(left: Members[Item], right: Members[Item]) -> bool:
    if in_bits(left, right):
        return bits(left) == bits(right)
    return len(left) == len(right) and _within(left, right)


for _name, _function in {
    "or": union,
    "and": intersection,
    "sub": difference,
    "xor": symmetric_difference,
    "eq": _equal,
    "le": _within,
    "ge": lambda left, right: _within(right, left),
    "lt": lambda left, right: len(left) < len(right) and _within(left, right),
    "gt": lambda left, right: len(right) < len(left) and _within(right, left),
}.items():
    method(f"__{_name}__", *SETS)(_operator(_function))
for _name, _update in {
    "or": update,
    "and": intersection_update,
    "sub": difference_update,
    "xor": symmetric_difference_update,
}.items():
    method(f"__i{_name}__", set)(_operator(_update, in_place=True))
