"""The operations that the library is written in. `language.natives` says what each emits.

The annotations are for the reader and for mypy. Where a result's type hangs on a constant, it is `Any`.
"""

from collections.abc import Callable, Iterable, MutableSequence, Sequence
from typing import Any, NoReturn, TypeAlias

from attrs import frozen

from gamesolve.compiler.library.annotations import Item, Members


@frozen(eq=False)
class Primitive:
    """An operation that exists only in machine code."""

    meaning: str

    def __call__(self, *arguments: Any) -> Any:
        raise NotImplementedError(self.meaning)


_Question: TypeAlias = Callable[[object], bool]
_Action: TypeAlias = Callable[[object], None]
_OfWord: TypeAlias = Callable[[int], int]
_OfWords: TypeAlias = Callable[[int, int], int]
_Items: TypeAlias = MutableSequence[Item]
_Parts: TypeAlias = Callable[[object], tuple[Any, ...]]

# Questions that are settled when compiling.
is_known: _Question = Primitive("whether a value is a constant")
is_atom: _Question = Primitive("whether it is held as a code")
is_number: _Question = Primitive("whether it is a float, or acts as an int")
is_flat: _Question = Primitive("whether its words hold no address")
is_fixed: _Question = Primitive("whether it is a tuple whose items each have their own type")
is_indexed: _Question = Primitive("whether it is a tuple, a string, a list or a deque")
is_record: _Question = Primitive("whether it is a named tuple, a dataclass or an attrs instance")
is_own: Callable[[object, str], bool] = Primitive("whether the author wrote its method of that name")
special = Primitive("(value, name): its method of that name, if that is the author's or modelled; else None")
forgets_order: Callable[[], bool] = Primitive("whether states hold a set or a dict, whose order keys forget")

# Handing the state to Python.
unsupported: Callable[..., NoReturn] = Primitive("(what, cure): for what is not modelled")
require: Callable[..., None] = Primitive("(condition, what, kind of guard): unless the condition holds")
wrong_type: Callable[[], NoReturn] = Primitive("where Python would raise TypeError")
tells_bools: Callable[[], None] = Primitive("notes that True and 1 give different results here")
unset = Primitive("(): leaves a variable without a value")

# Having Python replay the state.
probe: _Action = Primitive("tells rows apart by a condition, as a branch in the rules does")
publish_probes: Callable[[], None] = Primitive("shows Python the probes passed, even if a guard then fails")
stop_if_probed: Callable[[], None] = Primitive("at the end of a row, stops if it has passed an armed probe")

# Records.
make = Primitive("(cls, *parts): a record")
make_like = Primitive("(record, *parts): another of its class")
parts: _Parts = Primitive("a record's parts, as a tuple")
each_part = Primitive("(function, record): a record of the same class, of the function's results")
words_of: Callable[[object], tuple[int, ...]] = Primitive("a number for a value's type, and then its words")

# What can change.
has_boxes: _Question = Primitive("whether a value is an instance that can change, or a dict of `Fields`")
box_names: _Parts = Primitive("its attributes or keys, as a constant tuple")
box_for = Primitive("(fields, key): the box of a key, or None")
first_box: Callable[[object], object] = Primitive("the box whose address is the value's identity")
each_stored = Primitive("(function, value): a new one, whose boxes are the function's results on these")
may_hold_twice: _Question = Primitive("whether one changeable object may be at two places in it")
is_value: _Question = Primitive("whether nothing in it can change, so that it serves as its own deep copy")
items_are_values: _Question = Primitive("the same, of all that a container may hold")
may_change: _Question = Primitive("whether the rules anywhere change something that it may hold")
may_share: Callable[[object, object], bool] = Primitive("whether its items and a value may share an object")

# Sequences.
text: Callable[[object], str] = Primitive("a string, as letters in memory")
at: Callable[[Sequence[Item], int], Item] = Primitive("an item, with no check")
view = Primitive("(sequence, start, count): a tuple or a string that shares its memory")
frozen_as = Primitive("(items, cls): a tuple or a string in the memory of a list that is done with")
concatenated = Primitive("(cls, *sequences): a new tuple, string or list")
new_list = Primitive("(cls): an empty list or deque")
list_at: Callable[[int], list[Any]] = Primitive("the list whose header is at an address")
push: Callable[[_Items[Item], Item], None] = Primitive("appends an item")
extend: Callable[[_Items[Item], Iterable[Item]], None] = Primitive("appends each item of a sequence")
put: Callable[[_Items[Item], int, Item], None] = Primitive("replaces an item, with no check")
changing: _Action = Primitive("must come before any change to a container that the rules can see")
seal: _Action = Primitive("forbids any further change to a container")

# Sets.
set_at: Callable[[int, bool], set[Any]] = Primitive("the set whose header is there; True rules out bits")
as_class = Primitive("(members, cls): a set that is done with, as a set or a frozenset")
expect: Callable[[object, object], None] = Primitive("lets a set hold items of this one's type")
expect_members: Callable[[object, object], None] = Primitive("lets a set hold the members of another")
in_bits: Callable[..., bool] = Primitive("(*sets): whether all are held as bits of one universe")
bits: Callable[[object], int] = Primitive("the bits of a set")
universe_of: Callable[[Members[Item]], tuple[Item, ...]] = Primitive("the value of each bit, as a constant")
universe_hashes: Callable[[object], int] = Primitive("the address of the hash of each bit's value")
place_in: Callable[..., int] = Primitive("(members, item, needed): its bit; else -1, or a guard if `needed`")
order_matters: _Action = Primitive("has a set that the rules made be a hash table from the next pass on")
items_of: Callable[[Members[Item]], list[Item]] = Primitive("the list in which a hash table keeps its items")

# Numbers and hashes.
wrapping_add: _OfWords = Primitive("the sum, modulo 2**64")
wrapping_mul: _OfWords = Primitive("the product, modulo 2**64")
shift_left: _OfWords = Primitive("for counts below 64")
shift_right: _OfWords = Primitive("brings in zeros")
count_ones: _OfWord = Primitive("the bits that are set")
leading_zeros: _OfWord = Primitive("64 for 0")
trailing_zeros: _OfWord = Primitive("64 for 0")
as_float: Callable[[float], float] = Primitive("an int or a float, as a float")
truncated: Callable[[float], int] = Primitive("a float as an int")
magnitude: Callable[[float], float] = Primitive("of a float")
square_root: Callable[[float], float] = Primitive("of a float that is not negative")
float_power: Callable[[float, float], float] = Primitive("by the C library's `pow`, as CPython does it")
atom_hash: Callable[[object], int] = Primitive("an atom's hash in this process")
bytes_hash: _OfWords = Primitive("(address, count): CPython's own hash of some bytes")
hashed_fields: _Parts = Primitive("the tuple whose hash is a record's")

# Raw memory, in words.
address: Callable[[object], int] = Primitive("where a container's header or a run's first item is")
allocate: _OfWord = Primitive("the address of so many new words in the arena")
peek: _OfWords = Primitive("(address, place)")
poke: Callable[[int, int, int], None] = Primitive("(address, place, word)")
copy_words: Callable[[int, int, int], None] = Primitive("(target, source, words)")
register: _OfWord = Primitive("(number)")
set_register: Callable[[int, int], None] = Primitive("(number, word)")
memo_register: Callable[[object], int] = Primitive("the number of a register that this call has to itself")

# For kernels.
load_item = Primitive("(buffer, index): an item of an array")
store_item = Primitive("(buffer, index, item)")
shared_item = Primitive("(buffer, index): a word that another thread may be writing, read whole and afresh")
swap_item = Primitive("(buffer, index, item): stores a word and gives the old one, atomically and in order")
prefetch = Primitive("(buffer, index): a hint that the item will soon be read. Any index is harmless")
from_front = Primitive("(index, count): the index, counted from the front")
call_address = Primitive("(function, word): what the machine code at an address gives for a word")
