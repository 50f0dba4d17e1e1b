"""Sets and frozensets.

A set is one word of bits while its members come from a small universe and nothing depends on its order.
Otherwise it is a hash table, and each operation here visits members in the order in which CPython does. A
frozenset in a state is the one that Python makes by adding its members in the order of their bits.
"""

from typing import Any

from gamesolve.compiler.library import set_tables as tables
from gamesolve.compiler.library.hashing import hash_of, require_hashable, unordered_hash
from gamesolve.compiler.library.imitation import require_imitated_python
from gamesolve.compiler.library.memory import zeros
from gamesolve.compiler.library.models import MODELS, by_class, method, models
from gamesolve.compiler.library.primitives import (
    address,
    allocate,
    as_class,
    at,
    bits,
    changing,
    count_ones,
    expect,
    expect_members,
    in_bits,
    order_matters,
    peek,
    place_in,
    poke,
    require,
    set_at,
    shift_left,
    trailing_zeros,
    universe_hashes,
    universe_of,
    wrapping_add,
)

_BOTH = set, frozenset


def empty_set(hashed: bool = False) -> Any:
    header = allocate(tables.HEADER)
    members = set_at(header, hashed)
    if in_bits(members):
        poke(header, 0, 0)
        poke(header, 1, 0)
    else:
        tables.set_up(header)
    return members


def set_bits(members: Any, word: int) -> None:
    poke(address(members), 0, word)


def places(word: int) -> Any:
    """The numbers of the bits that are set."""
    while word:
        yield trailing_zeros(word)
        word &= wrapping_add(word, -1)


@by_class
def any_order(iterable: Any) -> Any:
    """For a loop whose result cannot depend on the order of a set's members."""
    if isinstance(iterable, _BOTH) and in_bits(iterable):
        return (at(universe_of(iterable), place) for place in places(bits(iterable)))
    if isinstance(iterable, _BOTH):
        return (item for _, _, item in tables.entries(iterable))
    return iterable


def _table(members: Any) -> Any:
    if not in_bits(members):
        return members
    order_matters(members)
    table = empty_set(True)
    for item in any_order(members):
        insert(table, item)
    return table


def from_bits(universe: Any, words: Any, cls: Any) -> Any:
    """A state's set or frozenset, as a hash table."""
    table = empty_set(True)
    for number, word in enumerate(words):
        for place in places(word):
            insert(table, at(universe, 64 * number + place))
    return as_class(table, cls)


def from_key(members: Any) -> Any:
    """A state's set, from the frozenset of its bits."""
    made = empty_set()
    expect_members(made, members)
    if in_bits(made, members):
        set_bits(made, bits(members))
    else:
        for item in any_order(members):
            insert(made, item)
    return made


def to_bits(members: Any, place_of: Any, length: int) -> int:
    """The address of a frozenset's code, after which comes a word that is 1 if some member has no bit."""
    start = zeros(length + 1)
    for item in any_order(members):
        place = place_of(item)
        word = length if place < 0 else place >> 6
        poke(start, word, peek(start, word) | shift_left(1, place & 63 if place >= 0 else 0))
    return start


@method("__iter__", *_BOTH)
def in_pythons_order(members: Any) -> Any:
    require_imitated_python()
    if not in_bits(members):
        return any_order(members)
    order, universe = tables.order_of_bits(bits(members), universe_hashes(members)), universe_of(members)
    order_matters(members)
    return (at(universe, peek(order, place)) for place in range(len(members)))


@method("__len__", *_BOTH)
def size(members: Any) -> Any:
    return count_ones(bits(members)) if in_bits(members) else peek(address(members), tables.USED)


@method("__hash__", frozenset)
def frozen_hash(members: Any) -> Any:
    return unordered_hash(any_order(members), len(members))


@method("__contains__", *_BOTH)
def holds(members: Any, item: Any) -> bool:
    if not in_bits(members):
        return bool(tables.find(members, item, hash_of(item)) >= 0)
    require_hashable(item)
    place = place_in(members, item)
    return bool((place >= 0) & (bits(members) & shift_left(1, place & 63) != 0))


def insert(members: Any, item: Any) -> None:
    expect(members, item)
    if in_bits(members):
        set_bits(members, bits(members) | shift_left(1, place_in(members, item, True)))
    else:
        tables.add(members, item, hash_of(item))


def _take_out(members: Any, item: Any) -> bool:
    if in_bits(members):
        held = holds(members, item)
        set_bits(members, bits(members) & ~shift_left(held, place_in(members, item) & 63))
        return held
    slot = tables.find(members, item, hash_of(item))
    if slot >= 0:
        tables.vacate(members, slot)
    return bool(slot >= 0)


@by_class
def absorb(members: Any, other: Any) -> None:
    if not isinstance(other, _BOTH):
        if type(other) is dict and not in_bits(members):
            tables.make_room(members, len(other))
        for item in other:
            insert(members, item)
        return
    expect_members(members, other)
    if in_bits(members, other):
        set_bits(members, bits(members) | bits(other))
    elif in_bits(members):
        for item in any_order(other):
            insert(members, item)
    else:
        tables.merge(members, _table(other))


@models(set)
def new_set(iterable: Any = (), /) -> Any:
    members = empty_set()
    absorb(members, iterable)
    return members


@models(frozenset)
@by_class
def new_frozenset(iterable: Any = (), /) -> Any:
    return iterable if isinstance(iterable, frozenset) else as_class(new_set(iterable), frozenset)


def _like(original: Any, members: Any) -> Any:
    return as_class(members, frozenset) if isinstance(original, frozenset) else members


def _are_one(left: Any, right: Any, result: Any) -> Any:
    """Whether two operands are one object, for which CPython takes a shortcut that shows in the order."""
    if in_bits(result) or not isinstance(right, _BOTH) or type(left) is not type(right):
        return False
    if in_bits(left, right) and isinstance(left, frozenset):
        require(bits(left) != bits(right) or not left, "two equal sets may be one object")
        return False
    return not in_bits(left) and not in_bits(right) and address(left) == address(right)


@method("copy", *_BOTH)
def copy_of(members: Any) -> Any:
    return members if isinstance(members, frozenset) else new_set(members)


@method("union", *_BOTH)
def union(members: Any, *others: Any) -> Any:
    result = new_set(members)
    for other in others:
        _unite(result, members, other)
    return _like(members, result)


@by_class
def _unite(result: Any, members: Any, other: Any) -> None:
    if not _are_one(members, other, result):
        absorb(result, other)


@by_class
def _common(members: Any, other: Any) -> Any:
    result = empty_set()
    if not isinstance(other, _BOTH):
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


def _keep(result: Any, walked: Any, other: Any, shared: bool) -> None:
    """Add the members of `walked` that are in `other`, or else those that are not."""
    for item in any_order(walked) if in_bits(result) else walked:
        if (item in other) == shared:
            insert(result, item)


@method("intersection", *_BOTH)
def intersection(members: Any, *others: Any) -> Any:
    if not others:
        return _like(members, new_set(members))
    result = _common(members, others[0])
    for other in others[1:]:
        result = _common(result, other)
    return _like(members, result)


@by_class
def _subtract(members: Any, other: Any) -> None:
    if isinstance(other, _BOTH) and in_bits(members, other):
        set_bits(members, bits(members) & ~bits(other))
    elif isinstance(other, set) and not in_bits(members) and _are_one(members, other, members):
        tables.empty(address(members))
    else:
        for item in any_order(other):
            _take_out(members, item)
        if not in_bits(members):
            tables.tidy(members)


@by_class
def _without(members: Any, other: Any) -> Any:
    result = empty_set()
    expect_members(result, members)
    if (
        in_bits(result)
        or not (isinstance(other, _BOTH) or type(other) is dict)
        or len(members) >> 2 > len(other)
    ):
        absorb(result, members)
        _subtract(result, other)
    else:
        _keep(result, members, other, False)
    return result


@method("difference", *_BOTH)
def difference(members: Any, *others: Any) -> Any:
    result = _without(members, others[0]) if others else new_set(members)
    for other in others[1:]:
        _subtract(result, other)
    return _like(members, result)


def _toggle(members: Any, other: Any) -> None:
    expect_members(members, other)
    if in_bits(members, other):
        set_bits(members, bits(members) ^ bits(other))
    elif _are_one(members, other, members):
        tables.empty(address(members))
    else:
        for item in any_order(other) if in_bits(members) else other:
            if not _take_out(members, item):
                insert(members, item)


@method("symmetric_difference", *_BOTH)
def symmetric_difference(members: Any, other: Any, /) -> Any:
    result = new_set(other)
    _toggle(result, members)
    return _like(members, result)


def _as_set(iterable: Any) -> Any:
    return iterable if isinstance(iterable, _BOTH) else new_set(iterable)


def _within(members: Any, other: Any) -> bool:
    if in_bits(members, other):
        return bool(bits(members) & ~bits(other) == 0)
    return len(members) <= len(other) and all(item in other for item in any_order(members))


@method("issubset", *_BOTH)
@by_class
def is_subset(members: Any, other: Any, /) -> bool:
    return _within(members, _as_set(other))


@method("issuperset", *_BOTH)
@by_class
def is_superset(members: Any, other: Any, /) -> bool:
    return _within(other, members) if isinstance(other, _BOTH) else all(item in members for item in other)


@method("isdisjoint", *_BOTH)
@by_class
def is_disjoint(members: Any, other: Any, /) -> bool:
    if isinstance(other, _BOTH) and in_bits(members, other):
        return bool(bits(members) & bits(other) == 0)
    return not any(item in members for item in any_order(other))


@method("add", set)
def add(members: Any, item: Any, /) -> None:
    changing(members)
    insert(members, item)


@method("discard", set)
def discard(members: Any, item: Any, /) -> None:
    changing(members)
    _take_out(members, item)


@method("remove", set)
def remove(members: Any, item: Any, /) -> None:
    changing(members)
    if not _take_out(members, item):
        raise KeyError


@method("pop", set)
def pop(members: Any) -> Any:
    changing(members)
    require_imitated_python()
    if not members:
        raise KeyError
    return tables.pop(_table(members))


@method("clear", set)
def clear(members: Any) -> None:
    changing(members)
    set_bits(members, 0) if in_bits(members) else tables.empty(address(members))


@method("update", set)
def update(members: Any, *others: Any) -> None:
    changing(members)
    for other in others:
        absorb(members, other)


@method("difference_update", set)
def difference_update(members: Any, *others: Any) -> None:
    changing(members)
    for other in others:
        _subtract(members, other)


@method("symmetric_difference_update", set)
@by_class
def symmetric_difference_update(members: Any, other: Any, /) -> None:
    changing(members)
    _toggle(members, other) if isinstance(other, _BOTH) else _toggle(members, new_set(require_no_dict(other)))


def require_no_dict(iterable: Any) -> Any:
    require(not isinstance(iterable, dict), "a set is combined with a dict")
    return iterable


@method("intersection_update", set)
def intersection_update(members: Any, *others: Any) -> None:
    """CPython moves the result's table into the set. Choosing between them gives the two one type."""
    changing(members)
    result = intersection(members, *others)
    source = address(result if address(members) else members)
    for word in range(1 if in_bits(members) else tables.HEADER):
        if word != tables.FINGER:
            poke(address(members), word, peek(source, word))


def _operator(function: Any, in_place: bool = False) -> Any:
    def operate(left: Any, right: Any) -> Any:
        if not isinstance(right, _BOTH):
            return NotImplemented
        result = function(left, right)
        return left if in_place else result

    return operate


def _equal(left: Any, right: Any) -> bool:
    if in_bits(left, right):
        return bool(bits(left) == bits(right))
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
    method(f"__{_name}__", *_BOTH)(_operator(_function))
for _name, _function in {
    "or": update,
    "and": intersection_update,
    "sub": difference_update,
    "xor": symmetric_difference_update,
}.items():
    MODELS[getattr(set, f"__i{_name}__")] = _operator(_function, in_place=True)
