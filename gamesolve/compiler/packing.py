"""Machine code that turns states into their codes and back, as `shapes` does in Python."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from gamesolve.compiler.keys import INVERSES, MULTIPLIERS
from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.classes import by_class, class_member, fixed_items, is_mixed, python_class
from gamesolve.compiler.language.code import signed
from gamesolve.compiler.language.conversions import lay_out, look_up, test_atom
from gamesolve.compiler.language.emitter import Emitter, Inline, Universe
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.inference import LONGEST_RECORD
from gamesolve.compiler.language.instances import boxes_of, with_boxes
from gamesolve.compiler.language.numbers import is_number, whole
from gamesolve.compiler.language.operators import equal, identical, truth
from gamesolve.compiler.language.types import (
    BOOL,
    INT,
    Atom,
    Bundle,
    Container,
    Run,
    Value,
    integer,
    known,
    record,
)
from gamesolve.compiler.library import boxes, dicts, sets
from gamesolve.compiler.library.models import StandIn
from gamesolve.compiler.records import record_fields
from gamesolve.compiler.shapes import (
    ABSENT,
    Changing,
    Either,
    Fixed,
    Series,
    Shape,
    Subset,
    Symbols,
    Whole,
    all_shapes,
)
from gamesolve.compiler.tiers import ONES, VALUE, Measure
from gamesolve.rules.mutable.freezing import is_frozen_class

NEW_SHAPE: Final = "a state has a new shape"

_SMALL_INTS = Subset(Whole(0, 6), tuple(range(64)))
_TABULATED_BITS = 6


class Packed(NamedTuple):
    """A code, in words. They mean nothing if `misfit` is not 0."""

    words: list[str]
    misfit: str = "0"


def universes_of(shape: Shape) -> list[Universe]:
    """Those of the states' own frozensets, and the ints from 0 to 63."""
    found = [each for each in all_shapes(shape) if isinstance(each, Subset) and 0 < each.bits <= 64]
    own = dict.fromkeys(each for each in found if each.item != _SMALL_INTS.item)
    return [Universe(each.members, partial(_place, each, True)) for each in (*own, _SMALL_INTS)]


def _place(shape: Subset, by_equality: bool, out: Emitter, member: Value) -> str:
    """A member's bit, or -1."""
    (code,), misfit = pack(out, shape.item, member, by_equality)
    if shape.codes == tuple(range(1 << shape.item.bits)):
        return out.select(misfit, "-1", code)
    places = dict(zip(shape.codes, range(shape.bits), strict=True))
    table = out.table([str(places.get(each, -1)) for each in range(max(places, default=0) + 2)])
    beyond = str(max(places, default=0) + 1)
    return out.load(
        table, out.select(out.op("or", misfit, out.negated(out.compare("ult", code, beyond))), beyond, code)
    )


def load_words(out: Emitter, address: str, length: int) -> list[str]:
    first, *rest = out.load_row(address, "0", length)
    for inverse in INVERSES:
        first = _folded(out, out.op("mul", first, signed(inverse)))
    return [out.op("xor", first, _digest(out, rest)), *rest]


def store_words(out: Emitter, address: str, words: Sequence[str]) -> None:
    out.store_row([_scrambled(out, out.op("xor", words[0], _digest(out, words[1:]))), *words[1:]], address)


def weighted_sum(out: Emitter, words: Sequence[str]) -> str:
    """A change to one part of a code changes this by the same amount, whatever the rest is."""
    total = "0"
    for word in words:
        total = out.op("add", out.op("mul", total, signed(MULTIPLIERS[1])), word)
    return total


def _folded(out: Emitter, word: str) -> str:
    return out.op("xor", word, out.op("lshr", word, 32))


def _scrambled(out: Emitter, word: str) -> str:
    for multiplier in MULTIPLIERS:
        word = out.op("mul", _folded(out, word), signed(multiplier))
    return word


def _digest(out: Emitter, words: Sequence[str]) -> str:
    digest = "0"
    for word in words:
        digest = _scrambled(out, out.op("xor", word, digest))
    return digest


def _field(out: Emitter, words: Sequence[str], offset: int, bits: int) -> str:
    """At most 64 bits of a code."""
    if not bits:
        return "0"
    place, shift = divmod(offset, 64)
    word = out.op("lshr", words[place], shift)
    if shift + bits > 64:
        word = out.op("or", word, out.op("shl", words[place + 1], 64 - shift))
    return word if bits == 64 else out.op("and", word, (1 << bits) - 1)


def tier_of(out: Emitter, measure: Measure, words: Sequence[str]) -> str:
    total = "0"
    for sign, offset, bits, digit in measure:
        count = _field(out, words, offset, bits)
        if digit != VALUE:
            count = (
                out.emit(f"call i64 @llvm.ctpop.i64(i64 {count})")
                if digit == ONES
                else out.compare("eq", count, digit)
            )
        total = out.op("add" if sign > 0 else "sub", total, count)
    return total


def unpack(out: Emitter, shape: Shape, words: Sequence[str], offset: int = 0) -> Value:
    if isinstance(shape, Whole):
        return integer(out.op("add", _field(out, words, offset, shape.bits), shape.low))
    if isinstance(shape, Symbols):
        return _one_of(out, shape.members, _field(out, words, offset, shape.bits))
    if isinstance(shape, Fixed):
        parts = _unpack_parts(out, shape, words, offset)
        # A long tuple that is mostly a board will be indexed, which needs it in memory.
        is_board = (
            shape.cls is tuple and len(parts) > 2 * LONGEST_RECORD and 2 * len(set(shape.parts)) < len(parts)
        )
        return sequences.in_memory(out, record(tuple, parts)) if is_board else record(shape.cls, parts)
    if isinstance(shape, Series):
        return _unpack_series(out, shape, words, offset)
    if isinstance(shape, Subset):
        return _unpack_subset(out, shape, words, offset)
    if isinstance(shape, Changing):
        with out.within("contents", shape.name):
            return _unpack_changing(out, shape, words, offset)
    if shape.bits <= _TABULATED_BITS and all(isinstance(each, Whole | Symbols) for each in shape.options):
        return _one_of(out, _all_values(shape), _field(out, words, offset, shape.bits))
    tag, done = _field(out, words, offset, shape.tag_bits), Label()
    for number, option in enumerate(shape.options):
        emit = partial(unpack, out, option, words, offset + shape.tag_bits)
        out.reach(done, emit) if option is shape.options[-1] else out.divert(
            out.compare("eq", tag, number), emit, done
        )
    return out.land(done)


def _unpack_parts(out: Emitter, shape: Fixed, words: Sequence[str], offset: int) -> list[Value]:
    parts: list[Value] = []
    for part, own in shape.placed():
        # Lists at different places hold items of different types.
        with out.within("part", len(parts)):
            parts.append(unpack(out, part, words, offset + own))
    return parts


def _unpack_changing(out: Emitter, shape: Changing, words: Sequence[str], offset: int) -> Value:
    inner, cls = shape.inner, shape.cls
    if isinstance(inner, Subset):
        return _unpack_subset(out, inner, words, offset, set)
    if shape.attributes:
        assert isinstance(inner, Fixed)
        parts = _unpack_parts(out, inner, words, offset)
        if shape.keys:
            out.facts.record_keys.add(frozenset(shape.attributes))
            cls = boxes.fields_class(shape.attributes)
        elif is_frozen_class(cls) and record_fields(cls):
            return record(cls, parts)
        else:
            out.facts.layouts[cls] = tuple(
                dict.fromkeys((*out.facts.layouts.get(cls, ()), *shape.attributes))
            )
        return with_boxes(out, cls, dict(zip(shape.attributes, parts, strict=True)))
    items = unpack(out, inner, words, offset)
    out.forgets_order |= shape.keys is not None
    with out.within("made"):
        if not shape.keys:
            return out.call(cls, items)
        if cls is dict:
            return _located(out, shape.keys, items)
        empty = out.call(cls, *map(known, shape.kind[1:]))
    return out.call(dicts.from_row, empty, known(shape.keys.members), items)


def _located(out: Emitter, keys: Subset, row: Value) -> Value:
    def made() -> tuple[type, tuple[int, ...]]:
        members = {"locate": _locator(out, keys, True).constant, "__module__": dicts.__name__}
        return type("dict", (dicts.Located,), members), (0,) * keys.bits

    cls, zeros = out.facts.once(("located", keys), made)
    return out.call(dicts.located, known(cls), known(keys.members), row, known(zeros))


def _all_values(shape: Either) -> list[Any]:
    """The value of each code. One that is never given out has that of code 0."""
    values = []
    for code in range(1 << shape.bits):
        try:
            values.append(shape.decode(code))
        except IndexError:
            values.append(values[0])
    return values


def _one_of(out: Emitter, values: Sequence[Any], place: str) -> Value:
    if len(values) == 1:
        return known(values[0])
    kind = out.facts.common(values)
    words = [word for value in values for word in lay_out(out, value, kind)]
    if kind.width == 1 and words == [str(int(words[0]) + step) for step in range(len(words))]:
        return Value(kind, (out.op("add", place, words[0]),))
    return Value(kind, out.load_row(out.table(words), place, kind.width))


def _unpack_series(out: Emitter, shape: Series, words: Sequence[str], offset: int) -> Value:
    """Every place is filled, for those beyond the length hold a code too."""
    items = [unpack(out, shape.item, words, offset + shape.offset(place)) for place in range(shape.longest)]
    kind = out.facts.join_all([out.facts.general(item.type) for item in items])
    rows = [word for item in items for word in out.convert(item, kind).words]
    out.store_row(rows, address := out.allocate(len(rows)))
    count = out.op("add", _field(out, words, offset, shape.length_bits), shape.shortest)
    return Value(
        Run(str if shape.is_text else tuple, kind, None if shape.length_bits else shape.longest),
        (address, count),
    )


def _unpack_subset(
    out: Emitter, shape: Subset, words: Sequence[str], offset: int, cls: type = frozenset
) -> Value:
    fields = [
        _field(out, words, offset + start, min(64, shape.bits - start)) for start in range(0, shape.bits, 64)
    ]
    cell, out.forgets_order = out.facts.cell(("state", shape)), True
    out.make_room(cell, out.facts.common(shape.members))
    if _shares_bits(out.universe(cell), shape):
        members = Value(Container(frozenset, cell, from_key=True), (fields[0] if fields else "0",))
        return members if cls is frozenset else out.call(sets.from_key, members)
    with out.within("subset", offset):
        return out.call(
            sets.from_bits, known(shape.members), record(tuple, list(map(integer, fields))), known(cls)
        )


def _shares_bits(universe: Universe | None, shape: Subset) -> bool:
    return universe is not None and universe.members[: shape.bits] == shape.members and shape.bits <= 64


def pack(out: Emitter, shape: Shape, value: Value, by_equality: bool = False) -> Packed:
    """`by_equality` takes a value for any that it equals, as a search does. Otherwise classes must agree."""
    if isinstance(shape, Symbols) and isinstance(value.type, Atom):
        return _pack_atom(out, shape, value, by_equality)
    if is_mixed(out, value):
        return _joined(out, by_class(out, value, lambda each: _as_value(pack(out, shape, each, by_equality))))
    cls = python_class(out, value) or object
    if value.is_known and (code := shape.encode(value.constant)) is not None:
        return Packed([str(signed(code >> 64 * place)) for place in range(_length(shape))])
    if isinstance(shape, Symbols):
        return _pack_by_comparing(out, shape, value, by_equality)
    if not _takes(shape, cls) and not (by_equality and _equals_its_like(out, shape, value, cls)):
        return _misfit(shape)
    if isinstance(shape, Whole):
        code_word = out.op("sub", whole(out, value), shape.low)
        return Packed([code_word], "0" if shape.bits == 64 else out.op("lshr", code_word, shape.bits))
    if isinstance(shape, Either):
        tag = next(number for number, option in enumerate(shape.options) if _takes(option, cls))
        inner = pack(out, shape.options[tag], value, by_equality)
        return _combined(out, shape, [(Packed([str(tag)]), 0), (inner, shape.tag_bits)])
    if isinstance(shape, Subset):
        return _pack_subset(out, shape, value)
    if isinstance(shape, Changing):
        with out.within("contents"):
            return _pack_changing(out, shape, value)
    if isinstance(shape, Fixed) and not issubclass(cls, tuple):
        return _pack_parts(out, shape, fixed_items(out, value) or [], by_equality)
    return _pack_sequence(out, shape, value, by_equality)


def _takes(shape: Shape, cls: type) -> bool:
    if isinstance(shape, Either):
        return any(_takes(option, cls) for option in shape.options)
    if isinstance(shape, Symbols):
        return cls in map(type, shape.members)
    if isinstance(shape, Whole):
        return cls is int or (cls is bool and shape.blurred)
    return (dict if issubclass(cls, StandIn) else cls) is (
        shape.cls
        if isinstance(shape, Fixed | Changing)
        else frozenset
        if isinstance(shape, Subset)
        else str
        if shape.is_text
        else tuple
    )


def _equals_its_like(out: Emitter, shape: Shape, value: Value, cls: type) -> bool:
    """Whether a value of another class may be treated as one of the shape's. False if it equals none."""
    if (isinstance(shape, Whole) and issubclass(cls, int) and is_number(out, value)) or (
        isinstance(shape, Fixed) and issubclass(cls, tuple) and issubclass(shape.cls, tuple)
    ):
        return True
    if cls not in (int, bool, str, tuple, type(None)) and class_member(cls, "__eq__") is not object.__eq__:
        out.hand_back(f"a set is searched for a {cls.__name__}, which its members are not")
    return False


def _length(shape: Shape) -> int:
    return max(1, -(-shape.bits // 64))


def _misfit(shape: Shape) -> Packed:
    return Packed(["0"] * _length(shape), "1")


def _as_value(packed: Packed) -> Value:
    return record(Bundle, [Value(INT, (word,)) for word in (*packed.words, packed.misfit)])


def _joined(out: Emitter, value: Value) -> Packed:
    return Packed(list(value.words[:-1]), value.words[-1])


def _combined(out: Emitter, shape: Shape, pieces: Sequence[tuple[Packed, int]]) -> Packed:
    """One code from several, each at its offset."""
    words, misfit = ["0"] * _length(shape), "0"
    for piece, offset in pieces:
        misfit = out.op("or", misfit, piece.misfit)
        first, shift = divmod(offset, 64)
        for place, word in enumerate(piece.words, first):
            if place < len(words):
                words[place] = out.op("or", words[place], out.op("shl", word, shift))
            if shift and place + 1 < len(words):
                words[place + 1] = out.op("or", words[place + 1], out.op("lshr", word, 64 - shift))
    return Packed(words, misfit)


def _pack_atom(out: Emitter, shape: Symbols, atom: Value, by_equality: bool) -> Packed:
    assert isinstance(atom.type, Atom)
    members, codes = out.facts.members(atom.type), sorted(atom.type.codes)
    found = [
        shape.members.index(each) if by_equality and each in shape.members else shape.encode(each)
        for each in members
    ]
    misfit = test_atom(out, atom, [each is None for each in found])
    shifts = {code - digit for code, digit in zip(codes, found, strict=True) if digit is not None}
    if len(shifts) == 1:
        return Packed([out.op("sub", atom.word, shifts.pop())], misfit)
    return Packed([look_up(out, atom, [each or 0 for each in found], INT).word], misfit)


def _pack_by_comparing(out: Emitter, shape: Symbols, value: Value, by_equality: bool) -> Packed:
    if value.type == BOOL and shape.names == ("False", "True"):
        return Packed([value.word])
    code, found, cls = "0", "0", python_class(out, value)
    for number, member in enumerate(shape.members):
        if by_equality or type(member) is cls:
            with out.within("member", number):
                same = truth(out, equal(out, value, known(member)))
            code, found = out.select(same, str(number), code), out.op("or", found, same)
    return Packed([code], out.negated(found))


def _pack_parts(out: Emitter, shape: Fixed, parts: Sequence[Value], by_equality: bool) -> Packed:
    pieces: list[tuple[Packed, int]] = []
    for (own, offset), part in zip(shape.placed(), parts, strict=True):
        with out.within("part", len(pieces)):
            pieces.append((pack(out, own, part, by_equality), offset))
    return _combined(out, shape, pieces)


def _pack_changing(out: Emitter, shape: Changing, value: Value) -> Packed:
    inner, held = shape.inner, boxes_of(out, value)
    if isinstance(inner, Subset):
        return _pack_subset(out, inner, value)
    assert isinstance(inner, Fixed | Series)
    if held is not None:
        names = shape.keys.members if shape.keys else shape.attributes
        for name in [name for name in held if name not in names]:
            out.guard(out.compare("eq", sequences.length(out, held[name]), 0), NEW_SHAPE)
        row = []
        for name in names:
            with out.within("box", name):
                row.append(out.call(boxes.contents, held[name]) if name in held else known(ABSENT))
        value = record(tuple, row)
    elif shape.keys:
        if shape.cls is defaultdict:
            factory = (fixed_items(out, value) or [])[-1]
            out.guard(truth(out, identical(out, factory, known(shape.kind[1]))), NEW_SHAPE)
        count = shape.keys.bits
        blank = (ABSENT,) * count if _holds_absent(inner) else count
        blank = out.facts.once(("blank", blank), lambda: blank)
        value = out.call(dicts.as_row, value, _locator(out, shape.keys), known(blank))
    elif shape.attributes:
        value = record(tuple, fixed_items(out, value) or out.hand_back(NEW_SHAPE, kind="check"))
    return _pack_sequence(out, inner, value, False)


def _holds_absent(shape: Fixed | Series) -> bool:
    return isinstance(shape, Series) and shape.item.encode(ABSENT) is not None


def _locator(out: Emitter, shape: Subset, by_equality: bool = False) -> Value:
    """A function for the library to call, which gives a member's bit."""
    locate = Inline(lambda out, member: integer(_place(shape, by_equality, out, member)))
    return known(out.facts.once(("place", shape, by_equality), lambda: locate))


def _pack_sequence(out: Emitter, shape: Fixed | Series, value: Value, by_equality: bool) -> Packed:
    value = sequences.in_memory(out, value) if isinstance(value.type, Atom | Run) else value
    shortest, longest = (
        (len(shape.parts),) * 2 if isinstance(shape, Fixed) else (shape.shortest, shape.longest)
    )
    count, done = sequences.length(out, value), Label()
    extra = out.op("sub", count, shortest)

    def item(place: int) -> Packed:
        assert isinstance(shape, Series)
        with out.within("item", place):
            return pack(out, shape.item, sequences.item_at(out, value, str(place)), by_equality)

    def fitting() -> Value:
        out.leave_if(
            out.negated(out.compare("ult", extra, longest - shortest + 1)), done, _as_value(_misfit(shape))
        )
        if isinstance(shape, Fixed):
            return _as_value(
                _pack_parts(
                    out,
                    shape,
                    [sequences.item_at(out, value, str(each)) for each in range(longest)],
                    by_equality,
                )
            )
        length = Packed([extra if shape.length_bits else "0"])
        packed = _combined(
            out, shape, [(length, 0), *[(item(place), shape.offset(place)) for place in range(shortest)]]
        )
        for place in range(shortest, longest):
            out.leave_if(out.compare("eq", count, place), done, _as_value(packed))
            packed = _combined(out, shape, [(packed, 0), (item(place), shape.offset(place))])
        return _as_value(packed)

    out.reach(done, fitting)
    return _joined(out, out.land(done))


def _pack_subset(out: Emitter, shape: Subset, value: Value) -> Packed:
    value = out.convert(value, out.facts.general(value.type))
    assert isinstance(value.type, Container)
    if _shares_bits(out.universe(value.type.cell), shape):
        word = value.word if value.type.cls is frozenset else out.load(value.word)
        return Packed([word], "0" if shape.bits == 64 else out.op("lshr", word, shape.bits))
    address = out.call(sets.to_bits, value, _locator(out, shape), known(_length(shape))).word
    *words, misfit = out.load_row(address, "0", _length(shape) + 1)
    return Packed(words, misfit)
