"""The primitives that ask about a value's type, or that make and take apart records and sequences."""

from gamesolve.compiler.language import numbers, sequences
from gamesolve.compiler.language.classes import authors_method, fixed_items, method_of, python_class
from gamesolve.compiler.language.conversions import as_text
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.inference import CONSTANT
from gamesolve.compiler.language.natives.table import NATIVES, held, native
from gamesolve.compiler.language.truth import truth
from gamesolve.compiler.language.types import (
    UNBOUND,
    Atom,
    Container,
    Run,
    Value,
    integer,
    is_flat,
    known,
    record,
)
from gamesolve.compiler.library import primitives as p
from gamesolve.compiler.library.registers import MEMOS, MOST_MEMOS, ROOM, SEALED
from gamesolve.compiler.records import record_fields

# Questions about types. Each gives a constant, so the library's test of it costs nothing at run time.
NATIVES.update(
    {
        p.is_known: lambda _out, value: known(value.is_known),
        p.is_atom: lambda _out, value: known(
            isinstance(value.type, Atom)
            or (value.is_known and isinstance(_out.facts.general(value.type), Atom))
        ),
        p.is_flat: lambda out, value: known(is_flat(out.facts.general(value.type))),
        p.is_fixed: lambda out, value: known(sequences.tuple_items(out, value) is not None),
        p.is_indexed: lambda out, value: known(sequences.is_sequence(python_class(out, value))),
        p.is_record: lambda out, value: known(
            bool((cls := python_class(out, value)) and record_fields(cls) is not None)
        ),
        p.is_own: lambda out, value, name: known(
            bool(authors_method(python_class(out, value), name.constant))
        ),
        p.is_number: lambda out, value: known(numbers.is_number(out, value)),
    }
)
# Records and sequences.
NATIVES.update(
    {
        p.make: lambda _out, cls, *parts: record(cls.constant, parts),
        p.make_like: lambda out, like, *parts: record(python_class(out, like) or tuple, parts),
        p.text: as_text,
        p.at: lambda out, value, place: sequences.item_at(out, value, numbers.whole(out, place)),
        p.put: lambda out, target, place, item: sequences.put(out, target, numbers.whole(out, place), item),
        p.view: lambda out, value, start, count: sequences.view(
            out, value, numbers.whole(out, start), numbers.whole(out, count)
        ),
        p.push: sequences.push,
        p.extend: sequences.extend,
        p.changing: sequences.changing,
        p.new_list: lambda out, cls: sequences.new_list(out, cls.constant),
    }
)
# Leaving the state to Python, or having it replayed.
NATIVES.update(
    {
        p.unsupported: lambda out, what, *cure: out.hand_back(
            what.constant, *[each.constant for each in cure]
        ),
        p.wrong_type: lambda out: out.mistyped(),
        p.unset: lambda _out: UNBOUND,
        p.probe: lambda out, condition: out.probe(truth(out, condition), even_in_loops=True),
        p.forgets_order: lambda out: known(out.forgets_order),
        p.publish_probes: Emitter.publish_probes,
        p.stop_if_probed: Emitter.stop_if_probed,
    }
)


@native(p.require)
def _require(out: Emitter, condition: Value, what: Value, kind: Value | None = None) -> None:
    out.guard(truth(out, condition), what.constant, kind=kind.constant if kind else "check")


@native(p.parts)
def _parts(out: Emitter, value: Value) -> Value:
    parts = fixed_items(out, value)
    return out.mistyped() if parts is None else record(tuple, parts)


@native(p.concatenated)
def _concatenated(out: Emitter, cls: Value, *pieces: Value) -> Value:
    return sequences.concatenated(out, cls.constant, pieces)


@native(p.frozen_as)
def _frozen(out: Emitter, items: Value, cls: Value) -> Value:
    """No copy is made, so the library must not change the list afterwards."""
    run = sequences.in_memory(out, items)
    assert isinstance(run.type, Run)
    return Value(Run(cls.constant, run.type.item), run.words)


@native(p.each_part)
def _each_part(out: Emitter, function: Value, value: Value) -> Value:
    """The function is compiled for each part, whose type and whose lists are its own."""
    results = []
    if (parts := fixed_items(out, value)) is None:
        out.hand_back("`*` gives a number of arguments that varies")
    for place, part in enumerate(parts):
        with out.within("part", place):
            results.append(out.apply(function, Arguments([part])))
    return record(python_class(out, value) or tuple, results)


@native(p.special)
def _special(out: Emitter, value: Value, name: Value) -> Value:
    return known(method_of(out, value, name.constant))


@native(p.tells_bools)
def _tells_bools(out: Emitter) -> None:
    out.tells_bools = True


@native(p.words_of)
def _words_of(out: Emitter, value: Value) -> Value:
    """The number of its type comes first, since 1 and True have the same word."""
    stored = held(out, value)
    return record(tuple, [known(out.facts.number(stored.type)), *map(integer, stored.words)])


@native(p.seal)
def _seal(out: Emitter, value: Value) -> None:
    """Mark it as a constant is marked, so that `changing` guards it. A frozenset of bits has no header."""
    assert isinstance(value.type, Container)
    out.facts.mark(value.type.cell, CONSTANT)
    if value.type.cls is not frozenset or not out.universe(value.type.cell):
        out.store(str(SEALED), value.word, ROOM)


@native(p.memo_register)
def _memo_register(out: Emitter, work: Value) -> Value:
    """The constant arguments are part of the work's type, so they need not be in the table's keys."""
    number = out.memos.setdefault((out.site(), work.type), len(out.memos))
    if number >= MOST_MEMOS:
        out.hand_back("cached functions are called from too many places")
    return known(MEMOS + number)


@native(p.list_at)
def _list_at(out: Emitter, address: Value) -> Value:
    return Value(Container(list, out.facts.cell(out.site("list"))), (numbers.whole(out, address),))
