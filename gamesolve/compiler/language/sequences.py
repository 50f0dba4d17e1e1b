"""Tuples, strings and lists in memory.

A list is three words: its length, the words that it has room for, and the address of its items. A list that
outlives the state, such as a constant, is sealed: it has `SEALED` for its room.
"""

from collections import deque
from collections.abc import Sequence

from gamesolve.compiler.language.classes import fixed_items, python_class
from gamesolve.compiler.language.conversions import as_run, as_text, copy_items
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.inference import CHANGED, CONSTANT, LONGEST_RECORD
from gamesolve.compiler.language.numbers import whole
from gamesolve.compiler.language.types import (
    NEVER,
    Atom,
    Container,
    Known,
    Record,
    Run,
    Value,
    integer,
    is_literal,
    known,
    record,
)
from gamesolve.compiler.library.memory import grow_list
from gamesolve.compiler.library.registers import DATA, DEQUE_CHANGES, LENGTH, ROOM, SEALED

_FIRST_ROOM = 29
_HEADER = 3


def is_sequence(cls: type | None) -> bool:
    return cls is not None and issubclass(cls, tuple | str | list | deque)


def tuple_items(out: Emitter, value: Value) -> list[Value] | None:
    """The items of a tuple whose length is fixed and which is not in memory."""
    return fixed_items(out, value) if issubclass(python_class(out, value) or object, tuple) else None


def in_memory(out: Emitter, value: Value) -> Value:
    """Any sequence as a run."""
    cls = python_class(out, value)
    if cls is None or issubclass(cls, str):
        return as_text(out, value)
    if not is_sequence(cls) or isinstance(value.type, Atom):
        out.mistyped()
    return as_run(out, value)


def length(out: Emitter, value: Value) -> str:
    if isinstance(value.type, Known):
        return str(len(value.constant))
    if isinstance(value.type, Record):
        return str(len(value.type.parts))
    return (
        out.load(value.word, LENGTH) if isinstance(value.type, Container) else in_memory(out, value).words[1]
    )


def item_at(out: Emitter, value: Value, place: str) -> Value:
    """The item at a place that is known to be within the sequence."""
    if value.is_known and is_literal(place) and 0 <= int(place) < len(value.constant):
        return known(value.constant[int(place)])
    items = tuple_items(out, value)
    if items is not None and is_literal(place) and 0 <= int(place) < len(items):
        return items[int(place)]
    if items and len(items) <= LONGEST_RECORD:
        kind = out.facts.join_all([item.type for item in items])
        chosen, *others = [out.convert(item, kind).words for item in items]
        for number, words in enumerate(others, 1):
            wanted = out.compare("eq", place, number)
            chosen = tuple([out.select(wanted, *pair) for pair in zip(words, chosen, strict=True)])
        return Value(kind, chosen)
    run = in_memory(out, value)
    assert isinstance(run.type, Run)
    if run.type.item == NEVER:
        out.hand_back("an item is taken from a collection that is always empty", kind="check")
    return Value(run.type.item, out.load_row(run.word, place, run.type.item.width))


def checked_place(out: Emitter, index: Value, count: str) -> str:
    """An index, counted from the front."""
    place = whole(out, index)
    if not is_literal(place) or place[0] == "-":
        place = out.select(out.compare("slt", place, 0), out.op("add", place, count), place)
    out.throw_unless(out.compare("ult", place, count), IndexError)
    return place


def view(out: Emitter, value: Value, start: str, count: str) -> Value:
    """Some items as a tuple or a string, without a copy."""
    if (items := tuple_items(out, value)) is not None and is_literal(start) and is_literal(count):
        return record(tuple, items[int(start) : int(start) + int(count)])
    run = in_memory(out, value)
    assert isinstance(run.type, Run)
    address = out.beyond(run.word, out.op("mul", start, run.type.item.width))
    return shortened(
        out,
        Value(Run(run.type.cls, run.type.item, int(count) if is_literal(count) else None), (address, count)),
    )


def shortened(out: Emitter, run: Value) -> Value:
    """A short tuple of known length as a record, whose items need no memory."""
    assert isinstance(run.type, Run)
    if run.type.cls is not tuple or run.type.length is None or run.type.length > LONGEST_RECORD:
        return run
    return record(tuple, [item_at(out, run, str(place)) for place in range(run.type.length)])


def concatenated(out: Emitter, cls: type, pieces: Sequence[Value]) -> Value:
    """A new tuple, string or list with the items of some sequences."""
    fixed = [tuple_items(out, piece) for piece in pieces]
    if cls is tuple and None not in fixed and sum([len(each or ()) for each in fixed]) <= 4 * LONGEST_RECORD:
        return record(tuple, [item for each in fixed for item in each or ()])
    runs = [
        piece if items is not None and not piece.is_known else _as_letters(out, piece)
        for piece, items in zip(pieces, fixed, strict=True)
    ]
    kinds = [out.facts.as_run(run.type).item for run in runs if isinstance(run.type, Run | Record)]
    item, counts = out.facts.join_all(kinds), [length(out, run) for run in runs]
    out.require_storable(item)
    cell = out.facts.cell(out.site("list"))
    item = item if cls in (tuple, str) else out.make_room(cell, item)
    total = "0"
    for count in counts:
        total = out.op("add", total, count)
    words = out.op("mul", total, item.width)
    address = at = out.allocate(words)
    for run, count in zip(runs, counts, strict=True):
        if isinstance(run.type, Run):
            copy_items(out, run, at, item)
        else:
            out.store_row(
                [word for each in fixed_items(out, run) or () for word in out.convert(each, item).words], at
            )
        at = out.beyond(at, out.op("mul", count, item.width))
    if cls in (tuple, str):
        return shortened(
            out, Value(Run(cls, item, int(total) if is_literal(total) else None), (address, total))
        )
    header = out.allocate(_HEADER)
    out.store_row((total, words, address), header)
    return Value(Container(cls, cell), (header,))


def _as_letters(out: Emitter, piece: Value) -> Value:
    """A piece as a run; but one letter as a record, which is stored without a copy."""
    if isinstance(piece.type, Atom) and all(
        type(each) is str and len(each) == 1 for each in out.facts.members(piece.type)
    ):
        return record(tuple, [piece])
    return in_memory(out, piece)


def new_list(out: Emitter, cls: type = list) -> Value:
    header = out.allocate(_HEADER + _FIRST_ROOM)
    out.store_row(("0", str(_FIRST_ROOM), out.beyond(header, str(_HEADER))), header)
    return Value(Container(cls, out.facts.cell(out.site("list"))), (header,))


def push(out: Emitter, target: Value, item: Value) -> None:
    """Append to a list that may be changed."""
    assert isinstance(target.type, Container)
    words = out.convert(item, out.make_room(target.type.cell, item.type)).words
    count = out.load(target.word, LENGTH)
    _reserve(out, target, count, "1", len(words))
    out.store_row(words, out.load(target.word, DATA), count)
    out.store(out.op("add", count, 1), target.word, LENGTH)


def extend(out: Emitter, target: Value, source: Value) -> None:
    """Append a sequence's items to a list that may be changed. The two may be the same list."""
    assert isinstance(target.type, Container)
    run = in_memory(out, source)
    assert isinstance(run.type, Run)
    item, count = out.make_room(target.type.cell, run.type.item), out.load(target.word, LENGTH)
    _reserve(out, target, count, run.words[1], item.width)
    copy_items(out, run, out.beyond(out.load(target.word, DATA), out.op("mul", count, item.width)), item)
    out.store(out.op("add", count, run.words[1]), target.word, LENGTH)


def _reserve(out: Emitter, target: Value, count: str, more: str, width: int) -> None:
    needed = out.op("mul", out.op("add", count, more), width)
    sizes = [integer(each) for each in (target.word, out.op("mul", count, width), needed)]
    is_full = out.compare("slt", out.load(target.word, ROOM), needed)
    out.branch(is_full, lambda: out.call(grow_list, *sizes), lambda: None)


def put(out: Emitter, target: Value, place: str, item: Value) -> None:
    assert isinstance(target.type, Container)
    words = out.convert(item, out.make_room(target.type.cell, item.type)).words
    out.store_row(words, out.load(target.word, DATA), place)


def changing(out: Emitter, target: Value) -> None:
    """Say that the rules are about to change a list or a set, which must then be their own."""
    if not isinstance(target.type, Container):
        out.side_effect("a list, set or dict that outlives the call is changed")
    out.facts.mark(target.type.cell, CHANGED)
    if target.type.cls is deque:
        out.set_register(DEQUE_CHANGES, out.op("add", out.register(DEQUE_CHANGES), 1))
    if out.facts.has(target.type.cell, CONSTANT):
        out.guard_against_effect(out.compare("ne", out.load(target.word, ROOM), SEALED))
