"""`functools.cache` in machine code. Each call has its own dict in each thread, in an arena that lasts."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence

from gamesolve.compiler.library import dicts, set_tables
from gamesolve.compiler.library.annotations import Item, Members, Result
from gamesolve.compiler.library.memory import swap_arenas, zeros
from gamesolve.compiler.library.models import by_class
from gamesolve.compiler.library.primitives import (
    address,
    allocate,
    as_class,
    at,
    copy_words,
    each_part,
    each_stored,
    expect_members,
    frozen_as,
    has_boxes,
    in_bits,
    is_fixed,
    is_flat,
    is_known,
    items_of,
    list_at,
    make,
    memo_register,
    peek,
    poke,
    publish_probes,
    push,
    register,
    seal,
    set_register,
    text,
    unsupported,
)
from gamesolve.compiler.library.sets import absorb, empty_set


def call_with(call: tuple[Callable[..., Result], Sequence[object]]) -> Result:
    function, arguments = call
    return function(*arguments)


def remembered(key: Hashable, work: Callable[[], Result]) -> object:
    """The memo is a dict made of three list headers, which lie side by side in the lasting arena."""
    number = memo_register(work)
    if register(number) == 0:
        swap_arenas()
        set_register(number, zeros(9))
        swap_arenas()
    start = register(number)
    values = list_at(start + 24)
    memo = make(dict, list_at(start), values, list_at(start + 48))
    place = dicts.find(memo, key)
    if place < 0:
        result = work()
        publish_probes()
        swap_arenas()
        dicts.append(memo, sealed_copy(key), sealed_copy(result))
        swap_arenas()
        place = len(values) - 1
    return at(values, place)


@by_class
def sealed_copy(value: object) -> object:
    """A deep copy. It is sealed, since in Python a change to it would show in later calls."""
    if is_known(value) or is_flat(value):
        return value
    if isinstance(value, str):
        return frozen_as(list(text(value)), str)
    if isinstance(value, set | frozenset):
        return _sealed_set(value)
    if type(value) is list or (type(value) is tuple and not is_fixed(value)):
        items = [sealed_copy(each) for each in value]
        seal(items)
        return items if type(value) is list else frozen_as(items, tuple)
    if type(value) is None or isinstance(value, deque):
        unsupported("a cached result holds an iterator, a function or a deque", "Return a tuple.")
    return each_stored(sealed_copy, value) if has_boxes(value) else each_part(sealed_copy, value)


def _sealed_set(members: Members[Item]) -> object:
    copy = empty_set()
    expect_members(copy, members)
    if in_bits(copy) or in_bits(members):
        absorb(copy, members)
    else:
        source, header = address(members), address(copy)
        for item in items_of(members):
            push(items_of(copy), sealed_copy(item))
        for word in range(set_tables.USED, set_tables.SLOTS):
            poke(header, word, peek(source, word))
        words = 2 * peek(source, set_tables.MASK) + 2
        poke(header, set_tables.SLOTS, allocate(words))
        copy_words(peek(header, set_tables.SLOTS), peek(source, set_tables.SLOTS), words)
    seal(copy)
    return as_class(copy, type(members))
