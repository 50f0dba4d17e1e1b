"""The operations that the library is written in. `language.natives` says what each emits."""

from typing import Any

from attrs import frozen


@frozen(eq=False)
class Primitive:
    """An operation that exists only in machine code."""

    meaning: str

    def __call__(self, *arguments: Any) -> Any:
        raise NotImplementedError(self.meaning)


# Questions that are settled when compiling.
is_known = Primitive("(value): whether it is a constant")
is_atom = Primitive("(value): whether it is held as a code")
is_number = Primitive("(value): whether it is a float, or acts as an int")
is_flat = Primitive("(value): whether its words hold no address")
is_fixed = Primitive("(value): whether it is a tuple whose items each have their own type")
is_indexed = Primitive("(value): whether it is a tuple, a string, a list or a deque")
is_record = Primitive("(value): whether it is a named tuple, a dataclass or an attrs instance")
is_own = Primitive("(value, name): whether the author wrote its method of that name")
special = Primitive("(value, name): its method of that name, if that is the author's or modelled; else None")

# Handing the state to Python.
unsupported = Primitive("(what, cure): for what is not modelled")
require = Primitive("(condition, what, kind): unless the condition holds. The kind of guard may be left out")
wrong_type = Primitive("(): where Python would raise TypeError")
tells_bools = Primitive("(): notes that True and 1 give different results here")
unset = Primitive("(): leaves a variable without a value")

# Records.
make = Primitive("(cls, *parts): a record")
make_like = Primitive("(record, *parts): another of its class")
parts = Primitive("(record): its parts, as a tuple")
each_part = Primitive("(function, record): a record of the same class, of the function's results")
words_of = Primitive("(value): a number for its type, and then its words")

# What can change.
has_boxes = Primitive("(value): whether it is an instance that can change, or a dict of `Fields`")
box_names = Primitive("(value): its attributes or keys, as a constant tuple")
box_for = Primitive("(fields, key): the box of a key, or None")
first_box = Primitive("(value): the box whose address is the value's identity")
each_stored = Primitive("(function, value): a new one, whose boxes are the function's results on these")
may_hold_twice = Primitive("(value): whether one changeable object may be at two places in it")
is_value = Primitive("(value): whether nothing in it can change, so that it serves as its own deep copy")
items_are_values = Primitive("(container): the same, of all that it may hold")
may_change = Primitive("(value): whether the rules anywhere change something that it may hold")
may_share = Primitive(
    "(container, other): whether its items and another value may hold one changeable object"
)

# Sequences.
text = Primitive("(string): the same, as letters in memory")
at = Primitive("(sequence, place): an item, with no check")
view = Primitive("(sequence, start, count): a tuple or a string that shares its memory")
frozen_as = Primitive("(items, cls): a tuple or a string in the memory of a list that is done with")
concatenated = Primitive("(cls, *sequences): a new tuple, string or list")
new_list = Primitive("(cls): an empty list or deque")
list_at = Primitive("(address): the list whose header is there")
push = Primitive("(items, item): append")
extend = Primitive("(items, sequence): append each")
put = Primitive("(items, place, item): replace, with no check")
changing = Primitive("(container): must come before any change that the rules can see")
seal = Primitive("(container): forbids any further change")

# Sets.
set_at = Primitive("(address, hashed): the set whose header is there; `hashed` rules out bits")
as_class = Primitive("(members, cls): a set that is done with, as a set or a frozenset")
expect = Primitive("(members, item): lets a set hold items of this type")
expect_members = Primitive("(members, other): lets a set hold the members of another")
in_bits = Primitive("(*sets): whether all are held as bits of one universe")
bits = Primitive("(members): the bits of a set")
universe_of = Primitive("(members): the value of each bit, as a constant tuple")
universe_hashes = Primitive("(members): the address of the hash of each bit's value")
place_in = Primitive("(members, item, needed): the item's bit, or -1; `needed` hands back in place of -1")
order_matters = Primitive("(members): has a set that the rules made be a hash table from the next pass on")
items_of = Primitive("(members): the list in which a hash table keeps its items")

# Numbers and hashes.
wrapping_add = Primitive("(one, other)")
wrapping_mul = Primitive("(one, other)")
shift_left = Primitive("(word, count): for counts below 64")
shift_right = Primitive("(word, count): brings in zeros")
count_ones = Primitive("(word)")
leading_zeros = Primitive("(word)")
trailing_zeros = Primitive("(word)")
as_float = Primitive("(number)")
truncated = Primitive("(number): a float as an int")
magnitude = Primitive("(number): of a float")
square_root = Primitive("(number): of a float that is not negative")
float_power = Primitive("(base, exponent): by the C library's `pow`, as CPython does it")
atom_hash = Primitive("(atom): its hash in this process")
bytes_hash = Primitive("(address, count): CPython's own hash of some bytes")
hashed_fields = Primitive("(record): the tuple whose hash is the record's")

# Raw memory, in words.
address = Primitive("(value): where a container's header or a run's first item is")
allocate = Primitive("(words): room in the arena")
peek = Primitive("(address, place)")
poke = Primitive("(address, place, word)")
copy_words = Primitive("(target, source, words)")
register = Primitive("(number)")
set_register = Primitive("(number, word)")
probe = Primitive("(condition): has Python replay rows where it holds, as if the rules branched on it")
forgets_order = Primitive("(): whether the states hold a set or a dict, whose order their keys forget")
publish_probes = Primitive("(): lets Python see which probes the row has passed, even if a guard then fails")
stop_if_probed = Primitive("(): at the end of a row, for Python to replay it")
memo_register = Primitive("(work): the number of a register that this call has to itself")

# For kernels.
load_item = Primitive("(buffer, index): an item of an array")
store_item = Primitive("(buffer, index, item)")
shared_item = Primitive("(buffer, index): a word that another thread may be writing, read whole and afresh")
swap_item = Primitive("(buffer, index, item): stores a word and gives the old one, atomically and in order")
prefetch = Primitive("(buffer, index): a hint that the item will soon be read. Any index is harmless")
from_front = Primitive("(index, count): the index, counted from the front")
call_address = Primitive("(function, word): what the machine code at an address gives for a word")
