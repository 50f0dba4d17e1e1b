"""Machine code that makes a state from its code, as a shape's `decode` does in Python."""

from collections.abc import Sequence
from functools import partial

from gamesolve.compiler.key_words import field_of
from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.conversions import lay_out
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.inference import LONGEST_RECORD
from gamesolve.compiler.language.instances import with_boxes
from gamesolve.compiler.language.types import Container, Run, Value, integer, known, record
from gamesolve.compiler.library import boxes, dicts, state_parts
from gamesolve.compiler.packing import locator, shares_bits
from gamesolve.compiler.records import record_fields
from gamesolve.compiler.shapes import Changing, Either, Fixed, Series, Shape, Subset, Symbols, Whole
from gamesolve.rules.mutable.freezing import is_frozen_class

_TABULATED_BITS = 6


def unpack(out: Emitter, shape: Shape, words: Sequence[str], offset: int = 0) -> Value:
    if isinstance(shape, Whole):
        return integer(out.op("add", field_of(out, words, offset, shape.bits), shape.low))
    if isinstance(shape, Symbols):
        return _one_of(out, shape.members, field_of(out, words, offset, shape.bits))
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
        return _one_of(out, _all_values(shape), field_of(out, words, offset, shape.bits))
    tag, done = field_of(out, words, offset, shape.tag_bits), Label()
    for number, option in enumerate(shape.options):
        emit = partial(unpack, out, option, words, offset + shape.tag_bits)
        if option is shape.options[-1]:
            out.reach(done, emit)
        else:
            out.divert(out.compare("eq", tag, number), emit, done)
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
        empty = _located(out, shape.keys) if cls is dict else out.call(cls, *map(known, shape.kind[1:]))
    return out.call(state_parts.from_row, empty, known(shape.keys.members), items)


def _located(out: Emitter, keys: Subset) -> Value:
    """An empty dict whose index goes by each key's place in the shape, so that no look-up hashes."""

    def made() -> tuple[type, tuple[int, ...]]:
        members = {"locate": locator(out, keys, True).constant, "__module__": dicts.__name__}
        return type("dict", (dicts.Located,), members), (0,) * keys.bits

    cls, zeros = out.facts.once(("located", keys), made)
    return out.call(state_parts.located, known(cls), known(zeros))


def _all_values(shape: Either) -> list[object]:
    """The value of each code. One that is never given out has that of code 0."""
    values = []
    for code in range(1 << shape.bits):
        try:
            values.append(shape.decode(code))
        except IndexError:
            values.append(values[0])
    return values


def _one_of(out: Emitter, values: Sequence[object], place: str) -> Value:
    """The constant at a place. If their words run in steps of 1, no table is needed."""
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
    count = out.op("add", field_of(out, words, offset, shape.length_bits), shape.shortest)
    return Value(
        Run(str if shape.is_text else tuple, kind, None if shape.length_bits else shape.longest),
        (address, count),
    )


def _unpack_subset(
    out: Emitter, shape: Subset, words: Sequence[str], offset: int, cls: type = frozenset
) -> Value:
    fields = [
        field_of(out, words, offset + start, min(64, shape.bits - start))
        for start in range(0, shape.bits, 64)
    ]
    cell, out.forgets_order = out.facts.cell(("state", shape)), True
    out.make_room(cell, out.facts.common(shape.members))
    if shares_bits(out.universe(cell), shape):
        members = Value(Container(frozenset, cell, from_key=True), (fields[0] if fields else "0",))
        return members if cls is frozenset else out.call(state_parts.from_key, members)
    with out.within("subset", offset):
        return out.call(
            state_parts.from_bits, known(shape.members), record(tuple, list(map(integer, fields))), known(cls)
        )
