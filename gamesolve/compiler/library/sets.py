"""Sets and frozensets.

A set is one word of bits while its members come from a small universe and nothing depends on its order.
Otherwise it is a hash table, and each operation here visits members in the order in which CPython does. A
frozenset in a state is the one that Python makes by adding its members in the order of their bits.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from gamesolve.compiler.library import set_tables as tables
from gamesolve.compiler.library.annotations import Item, Members
from gamesolve.compiler.library.hashing import hash_of, require_hashable, unordered_hash
from gamesolve.compiler.library.imitation import require_imitated_python
from gamesolve.compiler.library.models import by_class, method, models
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
    set_at,
    shift_left,
    trailing_zeros,
    universe_hashes,
    universe_of,
    wrapping_add,
)

SETS = set, frozenset


def empty_set(hashed: bool = False) -> set[Any]:
    header = allocate(tables.HEADER)
    members = set_at(header, hashed)
    if in_bits(members):
        poke(header, 0, 0)
        poke(header, 1, 0)
    else:
        tables.set_up(header)
    return members


def set_bits(members: Members[Item], word: int) -> None:
    poke(address(members), 0, word)


def places(word: int) -> Iterator[int]:
    """The numbers of the bits that are set."""
    while word:
        yield trailing_zeros(word)
        word &= wrapping_add(word, -1)


@by_class
def any_order(iterable: Iterable[Item]) -> Iterable[Item]:
    """For a loop whose result cannot depend on the order of a set's members."""
    if isinstance(iterable, SETS) and in_bits(iterable):
        return (at(universe_of(iterable), place) for place in places(bits(iterable)))
    if isinstance(iterable, SETS):
        return (item for _, _, item in tables.entries(iterable))
    return iterable


def as_table(members: Members[Item]) -> Members[Item]:
    """A set in bits that the rules made is a table from the next pass on, so only a state's is copied."""
    if not in_bits(members):
        return members
    order_matters(members)
    table = empty_set(True)
    for item in any_order(members):
        insert(table, item)
    return table


@method("__iter__", *SETS)
def in_pythons_order(members: Members[Item]) -> Iterable[Item]:
    require_imitated_python()
    if not in_bits(members):
        return any_order(members)
    order, universe = tables.order_of_bits(bits(members), universe_hashes(members)), universe_of(members)
    order_matters(members)
    return (at(universe, peek(order, place)) for place in range(len(members)))


@method("__len__", *SETS)
def size(members: Members[Item]) -> int:
    return count_ones(bits(members)) if in_bits(members) else peek(address(members), tables.USED)


@method("__hash__", frozenset)
def frozen_hash(members: Members[Item]) -> int:
    return unordered_hash(any_order(members), len(members))


@method("__contains__", *SETS)
def holds(members: Members[Item], item: Item) -> bool:
    if not in_bits(members):
        return tables.find(members, item, hash_of(item)) >= 0
    require_hashable(item)
    place = place_in(members, item)
    return (place >= 0) & (bits(members) & shift_left(1, place & 63) != 0)


def insert(members: Members[Item], item: Item) -> None:
    expect(members, item)
    if in_bits(members):
        set_bits(members, bits(members) | shift_left(1, place_in(members, item, True)))
    else:
        tables.add(members, item, hash_of(item))


def take_out(members: Members[Item], item: Item) -> bool:
    if in_bits(members):
        held = holds(members, item)
        set_bits(members, bits(members) & ~shift_left(held, place_in(members, item) & 63))
        return held
    slot = tables.find(members, item, hash_of(item))
    if slot >= 0:
        tables.vacate(members, slot)
    return slot >= 0


@by_class
def absorb(members: Members[Item], other: Iterable[Item]) -> None:
    if not isinstance(other, SETS):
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
        tables.merge(members, as_table(other))


@models(set)
def new_set(iterable: Iterable[Item] = (), /) -> set[Item]:
    members = empty_set()
    absorb(members, iterable)
    return members


@models(frozenset)
@by_class
def new_frozenset(iterable: Iterable[Item] = (), /) -> object:
    return iterable if isinstance(iterable, frozenset) else as_class(new_set(iterable), frozenset)


@method("copy", *SETS)
def copy_of(members: Members[Item]) -> Members[Item]:
    return members if isinstance(members, frozenset) else new_set(members)


@method("add", set)
def add(members: Members[Item], item: Item, /) -> None:
    changing(members)
    insert(members, item)


@method("discard", set)
def discard(members: Members[Item], item: Item, /) -> None:
    changing(members)
    take_out(members, item)


@method("remove", set)
def remove(members: Members[Item], item: Item, /) -> None:
    changing(members)
    if not take_out(members, item):
        raise KeyError


@method("pop", set)
def pop(members: Members[Item]) -> Item:
    changing(members)
    require_imitated_python()
    if not members:
        raise KeyError
    return tables.pop(as_table(members))


@method("clear", set)
def clear(members: Members[Item]) -> None:
    changing(members)
    set_bits(members, 0) if in_bits(members) else tables.empty(address(members))
