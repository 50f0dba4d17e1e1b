"""Runs one function as machine code and in CPython, and reads the machine's result back by its type."""

import ctypes
import linecache
import struct
import sys
from collections import deque
from fractions import Fraction
from hashlib import sha256
from random import Random
from types import ModuleType

from gamesolve.compiler import key_words, packing, unpacking
from gamesolve.compiler.budget import Budget
from gamesolve.compiler.coverage import Coverage
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.language import types as t
from gamesolve.compiler.language.translator import translate
from gamesolve.compiler.learning import learn_shape
from gamesolve.compiler.library import registers as r
from gamesolve.compiler.machine_code import MachineCode
from gamesolve.compiler.records import assembled, field_values, record_fields
from gamesolve.compiler.workspace import Workspace
from gamesolve.rules.protocol import Position

EDGES = [0, 1, -1, 2, 3, 5, 7, -4, 8, 63, 64, 2**31, 2**53 + 1, 2**61 - 1, 2**62, 2**63 - 1, -(2**63)]
FUEL = 100_000


class HandedBack(str):
    """Why machine code left a state to Python."""


def module_of(source):
    name = f"program_{sha256(source.encode()).hexdigest()[:16]}"
    module = sys.modules[name] = ModuleType(name)
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    try:
        exec(compile(source, name, "exec"), vars(module))
    finally:
        del sys.modules[name]
    return module


def states_for(module, count=60):
    dice = Random(0)

    def number():
        return dice.choice(EDGES) if dice.random() < 0.25 else dice.randint(-3, 9)

    def some(most, make):
        return [make() for _ in range(dice.randint(0, most))]

    return [
        (
            *(
                number(),
                number(),
                dice.random() < 0.5,
                dice.choice([None, 0, 2, -1]),
                dice.choice(["a", "ab", "X"]),
            ),
            tuple(some(6, lambda: dice.randint(-2, 9))),
            "".join(dice.choices("XO.", k=3)),
            frozenset(some(9, lambda: dice.randint(0, 40))),
            frozenset(some(7, lambda: (dice.randint(0, 3), dice.randint(0, 2)))),
            dice.choice(list(module.Colour)),
        )
        for _ in range(count)
    ]


def run_both(function, states):
    """For each state, what machine code gives or `HandedBack`, and what CPython gives or raises."""
    form, last = KeyForm(learn_shape(states)), {}

    def main(out):
        state = unpacking.unpack(
            out, form.codec, key_words.load_words(out, out.register(r.KEYS), form.length)
        )
        result = out.call(function, state)
        out.store_row(result.words, address := out.allocate(len(result.words)))
        out.set_register(r.CHILDREN, address)
        last.update(out=out, kind=result.type)

    with (unlimited := Budget()).spending():
        program = translate(main, lambda _: False, unlimited, packing.universes_of(form.codec))
    code = MachineCode.of(program.text, program.varying, unlimited)
    workspace = Workspace(form, Coverage(len(program.probes)))
    for state in states:
        key = (ctypes.c_int64 * form.length)(*form.key(Position(state, None)))
        workspace.reset()
        workspace.registers[[r.KEYS, r.FUEL]] = ctypes.addressof(key), FUEL
        if status := code.main(workspace.address):
            yield state, HandedBack(program.guards[status].cause), None
            continue
        found = read(last["out"], last["kind"], words_at(workspace.registers[r.CHILDREN], last["kind"].width))
        try:
            expected = function(form.state(key))
        except Exception as error:
            expected = error
        yield state, found, expected


def words_at(address, count):
    return list((ctypes.c_int64 * count).from_address(int(address))) if count else []


def read(out, kind, words):
    def items(item, address, count):
        flat = words_at(address, count * item.width)
        return [
            read(out, item, flat[place * item.width : (place + 1) * item.width]) for place in range(count)
        ]

    match kind:
        case t.Known(value):
            return value
        case t.Scalar(cls):
            return struct.unpack("d", struct.pack("q", words[0]))[0] if cls is float else cls(words[0])
        case t.Atom():
            return out.facts.atoms[words[0]]
        case t.Union(options):
            return read(out, next(each for each in options if out.facts.tag(each) == words[0]), words[1:])
        case t.Run(cls, item):
            return "".join(items(item, *words[:2])) if cls is str else tuple(items(item, *words[:2]))
        case t.Container(cls, cell) if cls in (list, deque):
            count, _, data = words_at(words[0], 3)
            return cls(items(cell.root.item, data, count))
        case t.Container(cls, cell) if universe := out.universe(cell):
            bits = words[0] if cls is frozenset else words_at(words[0], 1)[0]
            return cls(member for place, member in enumerate(universe.members) if bits >> place & 1)
        case t.Container(cls, cell):
            count, _, data, _, _, mask, _, slots = words_at(words[0], 8)
            added = items(cell.root.item, data, count)
            return cls(added[number - 1] for number in words_at(slots, 2 * mask + 2)[1::2] if number > 0)
    parts = [read(out, each.type, each.words) for each in t.parts_of(t.Value(kind, tuple(words)))]
    if issubclass(kind.cls, dict):
        return dict(zip(*parts[:2], strict=True))
    return (
        Fraction(*parts)
        if kind.cls is Fraction
        else tuple(parts)
        if kind.cls is tuple
        else assembled(kind.cls, parts)
    )


def picture(value):
    """Equal just for values of the same classes throughout, so not for 1, 1.0 and True, nor 0.0 and -0.0."""
    if isinstance(value, dict):
        return dict, picture(list(value.items()))
    if isinstance(value, set | frozenset):
        return type(value), sorted(map(repr, map(picture, value)))
    if isinstance(value, tuple):
        return type(value), list(map(picture, tuple.__iter__(value)))
    if isinstance(value, list | deque):
        return type(value), list(map(picture, value))
    if type(value).__name__ == "Thing":
        return type(value), value.m, value.n
    return type(value), picture(field_values(value)) if record_fields(type(value)) else repr(value)
