"""Holding a value as a wider type, and laying constants out as data."""

import struct
from collections.abc import Sequence
from typing import Any

from gamesolve.compiler.keys import signed_word
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.inference import HASHED
from gamesolve.compiler.language.types import (
    FLOAT,
    INT,
    Atom,
    Container,
    Known,
    Record,
    Run,
    Scalar,
    Static,
    Type,
    Union,
    Value,
    class_of,
    options_of,
    parts_of,
)
from gamesolve.compiler.library.constants import Varying, set_layout
from gamesolve.compiler.library.registers import SEALED
from gamesolve.compiler.refusal import NotCompilable


def convert(out: Emitter, value: Value, wider: Type) -> Value:
    """`wider` must include the value's type. It may take a branch, a table or a copy of the items."""
    kind = value.type
    if kind == wider or same_layout(out, kind, wider):
        return Value(wider, value.words)
    if isinstance(kind, Known):
        return Value(wider, lay_out(out, kind.value, wider))
    if isinstance(kind, Union):
        alike = kind.options and all(
            same_layout(out, each, _option(out, each, wider)) for each in kind.options
        )
        if alike and isinstance(wider, Union):
            return Value(wider, _padded(value.words, wider))
        return out.cases(value, lambda option: convert(out, option, wider))
    if isinstance(kind, Atom) and not isinstance(_option(out, kind, wider), Atom):
        return look_up(out, value, out.facts.members(kind), wider)
    if isinstance(wider, Union):
        option = _option(out, kind, wider)
        return Value(wider, _padded((str(out.facts.tag(option)), *convert(out, value, option).words), wider))
    if isinstance(kind, Record) and isinstance(wider, Record):
        parts = [convert(out, part, each) for part, each in zip(parts_of(value), wider.parts, strict=True)]
        return Value(wider, tuple([word for part in parts for word in part.words]))
    assert isinstance(wider, Run), (kind, wider)
    if isinstance(kind, Record):
        return _stored(out, parts_of(value), wider)
    assert isinstance(kind, Run), (kind, wider)
    address = out.allocate(out.op("mul", value.words[1], wider.item.width))
    copy_items(out, value, address, wider.item)
    return Value(wider, (address, value.words[1]))


def same_layout(out: Emitter, kind: Type, wider: Type) -> bool:
    """Whether the same words serve for a value as the wider type."""
    if isinstance(kind, Atom):
        return isinstance(wider, Atom)
    if isinstance(kind, Record) and isinstance(wider, Record):
        return all(same_layout(out, *pair) for pair in zip(kind.parts, wider.parts, strict=True))
    if isinstance(kind, Run) and isinstance(wider, Run):
        return not options_of(kind.item) or same_layout(out, kind.item, wider.item)
    if isinstance(kind, Union) and isinstance(wider, Union) and kind.width == wider.width:
        return all(same_layout(out, each, _option(out, each, wider)) for each in kind.options)
    return kind == wider or (isinstance(kind, Container) and isinstance(wider, Container))


def copy_items(out: Emitter, run: Value, address: str, item: Type) -> None:
    """Write a run's items at an address, held as `item`."""
    assert isinstance(run.type, Run)
    own, (source, length) = run.type.item, run.words
    if same_layout(out, own, item):
        out.copy(address, source, out.op("mul", length, item.width))
    elif options_of(own):
        out.count_up(
            length,
            lambda row: out.store_row(
                convert(out, Value(own, out.load_row(source, row, own.width)), item).words, address, row
            ),
        )


def as_run(out: Emitter, value: Value) -> Value:
    """The items of a tuple, a string or a list, in memory. Those of a list last only until it changes."""
    kind, facts = value.type, out.facts
    if isinstance(kind, Container):
        return Value(Run(tuple, facts.item(kind.cell)), (out.load(value.word, 2), out.load(value.word)))
    if isinstance(kind, Known):
        items = kind.value
        if isinstance(items, str):
            return convert(out, value, Run(str, facts.text_type([items]).item, len(items)))
        item = facts.once(("items", id(items)), lambda: (items, facts.common(items)))[1]
        return convert(out, value, Run(tuple, item, len(items)))
    if isinstance(kind, Record):
        return convert(out, value, facts.as_run(kind))
    if isinstance(kind, Run) and kind.length is not None:
        return Value(kind, (value.word, str(kind.length)))
    return value


def as_text(out: Emitter, value: Value) -> Value:
    """A value that should be a string, as a run of letters."""
    kind = value.type
    if isinstance(kind, Union):
        return out.cases(value, lambda option: as_text(out, option))
    if not isinstance(kind, Atom):
        if not issubclass(class_of(kind) or object, str):
            out.mistyped()
        return as_run(out, value)
    members = out.facts.members(kind)
    out.guard(test_atom(out, value, [isinstance(each, str) for each in members]), "a value is not a string")
    words = [str.__str__(each) if isinstance(each, str) else "" for each in members]
    lengths = {len(word) for word, member in zip(words, members, strict=True) if isinstance(member, str)}
    text = Run(str, out.facts.text_type(words).item, lengths.pop() if len(lengths) == 1 else None)
    found = look_up(out, value, words, text)
    return found if text.length is None else Value(text, (found.word, str(text.length)))


def look_up(out: Emitter, atom: Value, results: Sequence[object], kind: Type) -> Value:
    """The result that stands in the same place among `results` as the atom does among its members."""
    assert isinstance(atom.type, Atom)
    codes = sorted(atom.type.codes)
    rows = dict(zip(codes, [lay_out(out, each, kind) for each in results], strict=True))
    if len(set(rows.values())) == 1:
        return Value(kind, rows[codes[0]])
    words = [word for code in range(codes[0], codes[-1] + 1) for word in rows.get(code, rows[codes[0]])]
    return Value(kind, out.load_row(out.table(words), out.op("sub", atom.word, codes[0]), kind.width))


def test_atom(out: Emitter, atom: Value, verdicts: Sequence[bool]) -> str:
    """1 if the atom is a member whose verdict is true, else 0."""
    assert isinstance(atom.type, Atom)
    chosen = [code for code, verdict in zip(sorted(atom.type.codes), verdicts, strict=True) if verdict]
    others = sorted(atom.type.codes - set(chosen))
    if not chosen or not others:
        return str(int(bool(chosen)))
    if len(chosen) == 1:
        return out.compare("eq", atom.word, chosen[0])
    if len(others) == 1:
        return out.compare("ne", atom.word, others[0])
    return look_up(out, atom, list(map(bool, verdicts)), Scalar(bool)).word


def lay_out(out: Emitter, constant: Any, kind: Type) -> tuple[str, ...]:
    """A constant's words, as a type that includes it."""
    if isinstance(kind, Scalar):
        return (str(struct.unpack("q", struct.pack("d", constant))[0] if kind is FLOAT else int(constant)),)
    if isinstance(kind, Known | Static):
        return ()
    if isinstance(kind, Atom):
        return (str(out.facts.code(constant)),)
    if isinstance(kind, Union):
        option = _option(out, out.facts.type_of(constant), kind)
        return _padded((str(out.facts.tag(option)), *lay_out(out, constant, option)), kind)
    if isinstance(kind, Record):
        parts = zip(out.facts.parts(constant) or (), kind.parts, strict=True)
        return tuple([word for part, each in parts for word in lay_out(out, part, each)])
    if isinstance(kind, Run):
        return out.table(_rows(out, tuple(constant), kind.item)), str(len(constant))
    if id(constant) not in out.laid_out:
        out.laid_out[id(constant)] = ()
        out.laid_out[id(constant)] = (_container(out, constant, kind),)
    if not out.laid_out[id(constant)]:
        raise NotCompilable(out.cause("a constant holds itself", "Refer to its parts by number."))
    return out.laid_out[id(constant)]


def _container(out: Emitter, constant: Any, kind: Container) -> str:
    """A sealed list or set. A set is a copy of CPython's own table, and so keeps its order."""
    item = out.facts.item(kind.cell)
    if kind.cls not in (set, frozenset):
        varies = isinstance(constant, Varying)
        data = out.varying_table(constant) if varies else out.table(_rows(out, constant, item))
        return _distinct_table(out, [str(len(constant)), str(SEALED), data])
    if universe := out.universe(kind.cell):
        if constant <= set(universe.members):
            bits = str(
                signed_word(
                    sum(1 << place for place, each in enumerate(universe.members) if each in constant)
                )
            )
            return bits if kind.cls is frozenset else _distinct_table(out, [bits, str(SEALED)])
        out.facts.mark(kind.cell, HASHED)
    members = out.facts.set_members(constant)
    items = out.table(_rows(out, members, item))
    counts, slots = set_layout(constant, members)
    return _distinct_table(
        out, [str(len(members)), str(SEALED), items, *map(str, counts), out.varying_table(slots)]
    )


def _distinct_table(out: Emitter, words: list[str]) -> str:
    """Two equal lists are still two objects, so each gets a word of its own."""
    return out.table([*words, str(len(out.tables))])


def _rows(out: Emitter, constants: Sequence[object], item: Type) -> list[str]:
    if item is INT:
        return list(map(str, constants))
    rows = {id(each): each for each in constants}
    words = {number: lay_out(out, each, item) for number, each in rows.items()}
    return [word for each in constants for word in words[id(each)]]


def _stored(out: Emitter, items: list[Value], kind: Run) -> Value:
    out.require_storable(kind.item)
    rows = [convert(out, item, kind.item).words for item in items]
    address = out.allocate(len(items) * kind.item.width)
    out.store_row([word for row in rows for word in row], address)
    return Value(kind, (address, str(len(items))))


def _option(out: Emitter, kind: Type, wider: Type) -> Type:
    """The option of a wider type that holds a narrower one; the whole, for atoms that two options share."""
    options = {out.facts.tag(option): option for option in options_of(wider)}
    if isinstance(kind, Atom) and (text := options.get(out.facts.number(str))):
        words = [type(member) is str for member in out.facts.members(kind)]
        if any(words):
            return text if all(words) else wider
    return options[out.facts.tag(kind)]


def _padded(words: tuple[str, ...], kind: Union) -> tuple[str, ...]:
    return words + ("0",) * (kind.width - len(words))
