"""The sets and dicts of a state: made from the bits and rows that its key holds, and turned back."""

from collections.abc import Callable, Sequence

from gamesolve.compiler.library.annotations import Item, Key, Members
from gamesolve.compiler.library.dicts import Located, append, lists_of
from gamesolve.compiler.library.lists import listed
from gamesolve.compiler.library.memory import zeros
from gamesolve.compiler.library.models import by_class
from gamesolve.compiler.library.primitives import (
    as_class,
    at,
    bits,
    expect_members,
    in_bits,
    make,
    parts,
    peek,
    poke,
    probe,
    push,
    put,
    require,
    shift_left,
)
from gamesolve.compiler.library.sets import any_order, empty_set, insert, places, set_bits
from gamesolve.compiler.shapes import Absent


def located(cls: type, zeros: Sequence[int]) -> object:
    """An empty dict, for a class of `Located`."""
    return make(cls, [], [], listed(zeros))


def from_row(empty: dict[Key, Item], keys: Sequence[Key], row: Sequence[Item]) -> dict[Key, Item]:
    """A state's dict, from a value or `ABSENT` for each key that it may have."""
    for slot in range(len(keys)):
        _enter(empty, slot, at(keys, slot), at(row, slot))
    return empty


@by_class
def _enter(mapping: dict[Key, Item], slot: int, key: Key, value: Item) -> None:
    if isinstance(value, Absent):
        return
    if isinstance(mapping, Located):
        # The slot is known, so the key need not be located as `append` would.
        keys, values, index = parts(mapping)
        push(keys, key)
        push(values, value)
        put(index, slot, len(keys))
    else:
        append(mapping, key, value)


def as_row(
    mapping: dict[Key, Item], place_of: Callable[[Key], int], blank: int | Sequence[object]
) -> Sequence[object]:
    """The other way. `blank` has an `ABSENT` for each key, or is their number if each must be there."""
    keys, values = lists_of(mapping)[:2]
    require(not isinstance(blank, int) or len(keys) == blank, "a state has a new shape")
    row = listed(values if isinstance(blank, int) else blank)
    last, is_shuffled = -1, False
    for number in range(len(keys)):
        place = place_of(at(keys, number))
        require(place >= 0, "a state has a new shape")
        put(row, place, at(values, number))
        last, is_shuffled = place, is_shuffled | (place < last)
    probe(is_shuffled)
    return row


def from_bits(universe: Sequence[Item], words: Sequence[int], cls: type) -> object:
    """A state's set or frozenset, as a hash table."""
    table = empty_set(True)
    for number, word in enumerate(words):
        for place in places(word):
            insert(table, at(universe, 64 * number + place))
    return as_class(table, cls)


def from_key(members: Members[Key]) -> set[Key]:
    """A state's set, from the frozenset of its bits."""
    made = empty_set()
    expect_members(made, members)
    if in_bits(made, members):
        set_bits(made, bits(members))
    else:
        for item in any_order(members):
            insert(made, item)
    return made


def to_bits(members: Members[Key], place_of: Callable[[Key], int], length: int) -> int:
    """The address of a frozenset's code, after which comes a word that is 1 if some member has no bit."""
    start = zeros(length + 1)
    for item in any_order(members):
        place = place_of(item)
        word = length if place < 0 else place >> 6
        poke(start, word, peek(start, word) | shift_left(1, place & 63 if place >= 0 else 0))
    return start
