"""Loops over anything that can be iterated. The loop's body is emitted where each item comes to hand."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import EnumType
from itertools import islice

from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.classes import (
    by_class,
    class_member,
    fixed_items,
    is_mixed,
    method_of,
    python_class,
)
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.functions import Suspended, resume
from gamesolve.compiler.language.numbers import checked, whole
from gamesolve.compiler.language.types import (
    INT,
    Container,
    Static,
    Union,
    Value,
    holds_static,
    integer,
    is_literal,
    known,
)
from gamesolve.compiler.library.registers import DEQUE_CHANGES

Body = Callable[[Value], object]

_MOST_UNROLLED = 100
_UNROLLED_SIZE = 1500
_UNLIKE_ITEMS = 8
_PROGRAM_SIZE = 25_000


def iterate(out: Emitter, iterable: Value, body: Body) -> None:
    """The body may be emitted deep inside a generator, so it takes its own frame with it."""
    frame = out.frame

    def consume(item: Value) -> None:
        with out.inside(frame):
            body(item)

    with out.looping():
        _iterate(out, iterable, consume)


def _iterate(out: Emitter, iterable: Value, body: Callable[[Value], None]) -> None:
    kind, cls = iterable.type, python_class(out, iterable)
    if is_mixed(out, iterable):
        by_class(out, iterable, lambda each: _iterate(out, each, body))
    elif isinstance(kind, Static) and isinstance(kind.thing, Suspended):
        resume(out, kind.thing, body)
    elif method := method_of(out, iterable, "__iter__"):
        with out.within("iterator"):
            _iterate(out, out.call(method, iterable), body)
    elif cls is range:
        _count(out, iterable, body)
    elif iterable.is_known and isinstance(iterable.constant, EnumType):
        _iterate(
            out, known(out.facts.once(("members", iterable.constant), lambda: tuple(iterable.constant))), body
        )
    elif sequences.is_sequence(cls):
        _walk(out, iterable, body)
    elif class_member(cls, "__next__"):
        out.side_effect("an iterator that outlives the call is used")
    elif class_member(cls, "__iter__") or class_member(cls, "__getitem__"):
        out.hand_back(
            f"a loop over {cls.__name__ if cls else 'this'} is not compiled",
            "Use a tuple, a list, a set or a dict.",
        )
    else:
        out.mistyped("a loop")


def _unrolled(
    out: Emitter, items: Sequence[Value], body: Callable[[Value], None], *, must: bool = False
) -> bool:
    """Emit the body once for each item, unless that proves too long."""
    site = out.site("unrolled")
    if (
        not must
        and len(items) > 1
        and (len(items) > _MOST_UNROLLED or site in out.facts.rolled or out.size > _PROGRAM_SIZE)
    ):
        return False
    roll_back, began = out.checkpoint(), out.size
    for number, item in enumerate(items, 1):
        with out.within("turn", number):
            body(item)
        if not must and number < len(items) and (out.size - began) * len(items) > _UNROLLED_SIZE * number:
            out.facts.rolled.add(site)
            roll_back()
            return False
    return True


def _begin_loop(out: Emitter, has_turns: str, most_turns: str) -> None:
    """A loop of known length is probed and paid for once, which leaves its turns as quick as they were."""
    out.probe(has_turns)
    if not is_literal(most_turns) or not 0 <= int(most_turns) <= _MOST_UNROLLED:
        out.burn_fuel(most_turns)


def _end_loop_if(out: Emitter, condition: str, done: Label) -> None:
    out.block.probed.add(condition)
    out.leave_if(condition, done)


def _walk(out: Emitter, sequence: Value, body: Callable[[Value], None]) -> None:
    """A short tuple of unlike items is always unrolled, so that each turn has its item's own type."""
    if sequence.is_known:
        items: list[Value] | None = [known(each) for each in islice(sequence.constant, _MOST_UNROLLED + 1)]
    else:
        items = sequences.tuple_items(out, sequence)
    if items is not None:
        kind = out.facts.join_all([out.facts.general(item.type) for item in items[: _UNLIKE_ITEMS + 1]])
        unlike = any(holds_static(item.type) for item in items) or (
            isinstance(kind, Union) and len(items) <= _UNLIKE_ITEMS
        )
        if _unrolled(out, items, body, must=unlike):
            return
    if not isinstance(sequence.type, Container):
        sequence = sequences.in_memory(out, sequence)
    counter, first_length = (out.site("counter"), "place"), sequences.length(out, sequence)
    _begin_loop(out, out.compare("slt", "0", first_length), first_length)
    changes = out.register(DEQUE_CHANGES) if python_class(out, sequence) is deque else None

    def turn(done: Label) -> None:
        # A list may change while it is walked, and a deque may not.
        place, count = out.variables[counter].word, sequences.length(out, sequence)
        if changes:
            out.guard(
                out.compare("eq", out.register(DEQUE_CHANGES), changes), "a deque changes in a loop over one"
            )
        _end_loop_if(out, out.compare("sle", count, place), done)
        out.variables[counter] = Value(INT, (out.op("add", place, 1),))
        body(sequences.item_at(out, sequence, place))

    out.loop(turn, {counter: known(0)})
    del out.variables[counter]


def _count(out: Emitter, span: Value, body: Callable[[Value], None]) -> None:
    few = span.constant[: _MOST_UNROLLED + 1] if span.is_known else None
    if few is not None and _unrolled(out, list(map(known, few)), body):
        return
    start, stop, step = [whole(out, each) for each in fixed_items(out, span) or ()]
    counter, rises = (out.site("counter"), "number"), out.compare("slt", "0", step)

    def is_short(number: str) -> str:
        return out.select(rises, out.compare("slt", number, stop), out.compare("slt", stop, number))

    has_turns = is_short(start)
    width = out.select(rises, out.op("sub", stop, start), out.op("sub", start, stop))
    _begin_loop(out, has_turns, out.select(has_turns, width, "0"))

    def turn(done: Label) -> None:
        number = out.variables[counter].word
        _end_loop_if(out, out.negated(is_short(number)), done)
        following = out.op("add", number, step) if step in ("1", "-1") else checked(out, "add", number, step)
        out.variables[counter] = Value(INT, (following,))
        body(Value(INT, (number,)))

    out.loop(turn, {counter: integer(start)})
    del out.variables[counter]
