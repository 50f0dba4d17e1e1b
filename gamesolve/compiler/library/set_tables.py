"""Sets as hash tables that probe, grow and shrink as CPython's do, and so have the same order.

The header begins with that of a list of all the items that were ever added. A slot is two words: a hash, and
its item's place in that list plus 1. That is 0 in a slot that was never used, and -1 in one that was emptied.
"""

from collections.abc import Iterator

from gamesolve.compiler.library.annotations import Item, Members
from gamesolve.compiler.library.memory import zeros
from gamesolve.compiler.library.models import outlined
from gamesolve.compiler.library.primitives import (
    address,
    allocate,
    at,
    items_of,
    peek,
    poke,
    push,
    require,
    shift_left,
    shift_right,
    trailing_zeros,
    wrapping_add,
    wrapping_mul,
)
from gamesolve.compiler.library.registers import DATA, LENGTH, ROOM

USED, FILLED, MASK, FINGER, SLOTS = range(3, 8)
HEADER = 8
_FIRST_SLOTS, _FIRST_ROOM, _LINEAR_PROBES = 8, 24, 9


def set_up(header: int) -> None:
    poke(header, LENGTH, 0)
    poke(header, ROOM, _FIRST_ROOM)
    poke(header, DATA, allocate(_FIRST_ROOM))
    poke(header, FINGER, 0)
    empty(header)


def empty(header: int) -> None:
    poke(header, USED, 0)
    poke(header, FILLED, 0)
    poke(header, MASK, _FIRST_SLOTS - 1)
    poke(header, SLOTS, zeros(2 * _FIRST_SLOTS))


def _probes(code: int, mask: int) -> Iterator[int]:
    """The slots to try for a hash: runs of ten, each from a new start that takes in more of its bits."""
    start, perturb = code & mask, code
    while True:
        yield from range(start, start + 1 + (_LINEAR_PROBES if start + _LINEAR_PROBES <= mask else 0))
        perturb = shift_right(perturb, 5)
        start = wrapping_add(wrapping_mul(start, 5), wrapping_add(perturb, 1)) & mask


def find(table: Members[Item], item: Item, code: int) -> int:
    """The item's slot. If it is absent, the complement of the slot that it would be put in."""
    header = address(table)
    slots, emptied = peek(header, SLOTS), -1
    for slot in _probes(code, peek(header, MASK)):
        number = peek(slots, wrapping_add(wrapping_mul(slot, 2), 1))
        if number == 0:
            return ~(slot if emptied < 0 else emptied)
        if number < 0:
            emptied = slot
        elif peek(slots, wrapping_mul(slot, 2)) == code and at(items_of(table), number - 1) == item:
            return slot
    raise AssertionError


def add(table: Members[Item], item: Item, code: int) -> None:
    slot = find(table, item, code)
    if slot < 0:
        push(items_of(table), item)
        _occupy(address(table), ~slot, code)


@outlined
def _occupy(header: int, slot: int, code: int) -> None:
    slots, used = peek(header, SLOTS), peek(header, USED) + 1
    was_unused = peek(slots, 2 * slot + 1) == 0
    poke(slots, 2 * slot, code)
    poke(slots, 2 * slot + 1, peek(header, LENGTH))
    poke(header, USED, used)
    if was_unused:
        poke(header, FILLED, peek(header, FILLED) + 1)
        if peek(header, FILLED) * 5 >= peek(header, MASK) * 3:
            resize(header, used * 2 if used > 50_000 else used * 4)


@outlined
def resize(header: int, least: int) -> None:
    size = _FIRST_SLOTS
    while size <= least:
        size *= 2
    if size == _FIRST_SLOTS == peek(header, MASK) + 1 and peek(header, FILLED) == peek(header, USED):
        return
    old, slots = peek(header, SLOTS), zeros(2 * size)
    for each in range(peek(header, MASK) + 1):
        code, number = peek(old, 2 * each), peek(old, 2 * each + 1)
        if number > 0:
            for slot in _probes(code, size - 1):
                if peek(slots, 2 * slot + 1) == 0:
                    poke(slots, 2 * slot, code)
                    poke(slots, 2 * slot + 1, number)
                    break
    poke(header, SLOTS, slots)
    poke(header, MASK, size - 1)
    poke(header, FILLED, peek(header, USED))


def vacate(table: Members[Item], slot: int) -> None:
    header = address(table)
    poke(peek(header, SLOTS), 2 * slot + 1, -1)
    poke(header, USED, peek(header, USED) - 1)


def make_room(table: Members[Item], more: int) -> None:
    header = address(table)
    if (peek(header, FILLED) + more) * 5 >= peek(header, MASK) * 3:
        resize(header, (peek(header, USED) + more) * 2)


def tidy(table: Members[Item]) -> None:
    """Drop the emptied slots, if they are over a quarter."""
    header = address(table)
    used = peek(header, USED)
    if peek(header, FILLED) - used > peek(header, MASK) // 4:
        resize(header, used * 2 if used > 50_000 else used * 4)


def entries(table: Members[Item]) -> Iterator[tuple[int, int, Item]]:
    """Each slot that is in use, with its hash and its item."""
    header, slot = address(table), 0
    used = peek(header, USED)
    while slot <= peek(header, MASK):
        number = peek(peek(header, SLOTS), 2 * slot + 1)
        slot += 1
        if number > 0:
            yield slot - 1, peek(peek(header, SLOTS), 2 * slot - 2), at(items_of(table), number - 1)
            require(peek(header, USED) == used, "a set changes its size in a loop over it")


@outlined
def order_of_bits(members: int, hashes: int) -> int:
    """The order of a new set to which some members of a universe were added, the lowest bit first.

    `hashes` is the address of the universe's hashes. Gives that of the members' bit numbers, in order.
    """
    order, slots, taken = allocate(64), allocate(128), allocate(2)
    count, placed, mask = 0, 0, _FIRST_SLOTS - 1
    poke(taken, 0, 0)
    poke(taken, 1, 0)
    while members or placed < count:
        if placed == count:
            poke(order, count, trailing_zeros(members))
            count, members = count + 1, members & wrapping_add(members, -1)
        for slot in _probes(peek(hashes, peek(order, placed)), mask):
            if not shift_right(peek(taken, slot >> 6), slot & 63) & 1:
                poke(taken, slot >> 6, peek(taken, slot >> 6) | shift_left(1, slot & 63))
                poke(slots, slot, peek(order, placed))
                break
        placed += 1
        is_full = placed * 5 >= mask * 3
        if is_full or (placed == count and not members):
            # The members are listed by slot, and that is the order in which a larger table takes them.
            listed = 0
            for half in range(2):
                word = peek(taken, half)
                poke(taken, half, 0)
                while word:
                    poke(order, listed, peek(slots, 64 * half + trailing_zeros(word)))
                    listed, word = listed + 1, word & wrapping_add(word, -1)
            if is_full:
                placed, mask = 0, 4 * mask + 3
    return order


def merge(table: Members[Item], other: Members[Item]) -> None:
    header, source = address(table), address(other)
    if header == source or peek(source, USED) == 0:
        return
    make_room(table, peek(source, USED))
    as_it_is = peek(header, FILLED) == 0 and peek(header, MASK) == peek(source, MASK)
    as_it_is = as_it_is and peek(source, FILLED) == peek(source, USED)
    for slot, code, item in entries(other):
        place = ~slot if as_it_is else find(table, item, code)
        if place < 0:
            push(items_of(table), item)
            _occupy(header, ~place, code)


def pop(table: Members[Item]) -> Item:
    header = address(table)
    slots, mask = peek(header, SLOTS), peek(header, MASK)
    slot = peek(header, FINGER) & mask
    while peek(slots, 2 * slot + 1) <= 0:
        slot = (slot + 1) & mask
    item = at(items_of(table), peek(slots, 2 * slot + 1) - 1)
    vacate(table, slot)
    poke(header, FINGER, slot + 1)
    return item
