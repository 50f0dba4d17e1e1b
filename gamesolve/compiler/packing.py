"""Machine code that makes a state's code, as a shape's `encode` does in Python."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from gamesolve.compiler.keys import code_words, words_for
from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.classes import by_class, class_member, fixed_items, is_mixed, python_class
from gamesolve.compiler.language.conversions import look_up, test_atom
from gamesolve.compiler.language.emitter import Emitter, Inline, Universe
from gamesolve.compiler.language.equality import equal, identical
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.instances import boxes_of
from gamesolve.compiler.language.numbers import is_number, whole
from gamesolve.compiler.language.truth import truth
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
from gamesolve.compiler.library import boxes, state_parts
from gamesolve.compiler.library.models import StandIn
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

NEW_SHAPE: Final = "a state has a new shape"

_SMALL_INTS = Subset(Whole(0, 6), tuple(range(64)))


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


def shares_bits(universe: Universe | None, shape: Subset) -> bool:
    """Whether the set's word is already its code."""
    return universe is not None and universe.members[: shape.bits] == shape.members and shape.bits <= 64


def pack(out: Emitter, shape: Shape, value: Value, by_equality: bool = False) -> Packed:
    """`by_equality` takes a value for any that it equals, as a search does. Otherwise classes must agree."""
    if isinstance(shape, Symbols) and isinstance(value.type, Atom):
        return _pack_atom(out, shape, value, by_equality)
    if is_mixed(out, value):
        return _from_value(by_class(out, value, lambda each: _as_value(pack(out, shape, each, by_equality))))
    cls = python_class(out, value) or object
    if value.is_known and (code := shape.encode(value.constant)) is not None:
        return Packed(list(map(str, code_words(code, words_for(shape.bits)))))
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
    """Whether the shape holds any values of a class."""
    if isinstance(shape, Either):
        return any(_takes(option, cls) for option in shape.options)
    if isinstance(shape, Symbols):
        return cls in map(type, shape.members)
    if isinstance(shape, Whole):
        return cls is int or (cls is bool and shape.blurred)
    if isinstance(shape, Series):
        return cls is (str if shape.is_text else tuple)
    if isinstance(shape, Subset):
        return cls is frozenset
    return (dict if issubclass(cls, StandIn) else cls) is shape.cls


def _equals_its_like(out: Emitter, shape: Shape, value: Value, cls: type) -> bool:
    """Whether a value of another class may be treated as one of the shape's. False if it equals none."""
    if (isinstance(shape, Whole) and issubclass(cls, int) and is_number(out, value)) or (
        isinstance(shape, Fixed) and issubclass(cls, tuple) and issubclass(shape.cls, tuple)
    ):
        return True
    if cls not in (int, bool, str, tuple, type(None)) and class_member(cls, "__eq__") is not object.__eq__:
        out.hand_back(f"a set is searched for a {cls.__name__}, which its members are not")
    return False


def _misfit(shape: Shape) -> Packed:
    return Packed(["0"] * words_for(shape.bits), "1")


def _as_value(packed: Packed) -> Value:
    """So that the codes from several branches can be joined, as any values are."""
    return record(Bundle, [Value(INT, (word,)) for word in (*packed.words, packed.misfit)])


def _from_value(value: Value) -> Packed:
    return Packed(list(value.words[:-1]), value.words[-1])


def _combined(out: Emitter, shape: Shape, pieces: Sequence[tuple[Packed, int]]) -> Packed:
    """One code from several, each at its offset."""
    words, misfit = ["0"] * words_for(shape.bits), "0"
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
    """An atom's code is the compiler's own number for it, so it is mapped to the shape's."""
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
    """For a value that is no atom, such as a string that was made at run time."""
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
        value = out.call(state_parts.as_row, value, locator(out, shape.keys), known(blank))
    elif shape.attributes:
        value = record(tuple, fixed_items(out, value) or out.hand_back(NEW_SHAPE, kind="check"))
    return _pack_sequence(out, inner, value, False)


def _holds_absent(shape: Fixed | Series) -> bool:
    return isinstance(shape, Series) and shape.item.encode(ABSENT) is not None


def locator(out: Emitter, shape: Subset, by_equality: bool = False) -> Value:
    """A function for the library to call, which gives a member's bit."""
    locate = Inline(lambda out, member: integer(_place(shape, by_equality, out, member)))
    return known(out.facts.once(("place", shape, by_equality), lambda: locate))


def _pack_sequence(out: Emitter, shape: Fixed | Series, value: Value, by_equality: bool) -> Packed:
    """Each place is unrolled, so that every shift is a constant. A short sequence leaves early."""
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
    return _from_value(out.land(done))


def _pack_subset(out: Emitter, shape: Subset, value: Value) -> Packed:
    value = out.convert(value, out.facts.general(value.type))
    assert isinstance(value.type, Container)
    if shares_bits(out.universe(value.type.cell), shape):
        word = value.word if value.type.cls is frozenset else out.load(value.word)
        return Packed([word], "0" if shape.bits == 64 else out.op("lshr", word, shape.bits))
    address = out.call(state_parts.to_bits, value, locator(out, shape), known(words_for(shape.bits))).word
    *words, misfit = out.load_row(address, "0", words_for(shape.bits) + 1)
    return Packed(words, misfit)
