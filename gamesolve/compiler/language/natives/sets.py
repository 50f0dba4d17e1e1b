"""The primitives for sets.

A set whose cell has a universe is held as bits. A frozenset is then the word itself, and a set
is that word's address. Any other is the address of a hash table. A later pass may find that it must be one.
"""

from gamesolve.compiler.language import numbers
from gamesolve.compiler.language.emitter import Emitter, Universe
from gamesolve.compiler.language.inference import HASHED
from gamesolve.compiler.language.natives.table import held, native
from gamesolve.compiler.language.types import FALSE, Container, Value, integer, known
from gamesolve.compiler.library import primitives as p


def _set(out: Emitter, value: Value) -> tuple[Value, Container, Universe | None]:
    """A set with its words, its type, and the universe of its bits if it has one."""
    stored = held(out, value)
    assert isinstance(stored.type, Container)
    return stored, stored.type, out.universe(stored.type.cell)


@native(p.set_at)
def _set_at(out: Emitter, address: Value, hashed: Value) -> Value:
    """All the sets that are made at one site share a cell, which settles how they are held."""
    cell = out.facts.cell(out.site("set"))
    if hashed.constant:
        out.facts.mark(cell, HASHED)
    return Value(Container(set, cell), (numbers.whole(out, address),))


@native(p.as_class)
def _as_class(out: Emitter, value: Value, cls: Value) -> Value:
    """A frozenset cannot change, so its bits are loaded once and need no address."""
    stored, kind, universe = _set(out, value)
    return Value(
        Container(cls.constant, kind.cell),
        (out.load(stored.word),) if universe and cls.constant is frozenset else stored.words,
    )


@native(p.in_bits)
def _in_bits(out: Emitter, value: Value, *others: Value) -> Value:
    universe = _set(out, value)[2]
    return known(universe is not None and all(_set(out, each)[2] is universe for each in others))


@native(p.bits)
def _bits(out: Emitter, value: Value) -> Value:
    stored, kind, _ = _set(out, value)
    return integer(stored.word if kind.cls is frozenset else out.load(stored.word))


@native(p.items_of)
def _items_of(out: Emitter, value: Value) -> Value:
    """A table's header begins as a list's does, so the same address serves."""
    stored, kind, _ = _set(out, value)
    return Value(Container(list, kind.cell), stored.words)


@native(p.expect)
def _expect(out: Emitter, target: Value, item: Value) -> None:
    """This must come before `in_bits` is asked, since the type of the items picks the universe."""
    assert isinstance(target.type, Container)
    out.make_room(target.type.cell, item.type)


@native(p.expect_members)
def _expect_members(out: Emitter, target: Value, source: Value) -> None:
    out.make_room(_set(out, target)[1].cell, out.facts.item(_set(out, source)[1].cell))


@native(p.place_in)
def _place_in(out: Emitter, value: Value, item: Value, needed: Value = FALSE) -> Value:
    """If this guard fails often, the game is compiled again with this line among `hashed_lines`."""
    _, kind, universe = _set(out, value)
    assert universe
    place = universe.locate(out, item)
    if needed.constant:
        if out.cause("").line in out.hashed_lines:
            out.facts.mark(kind.cell, HASHED)
        out.guard(
            out.compare("sle", "0", place), "a set gets a member that the states do not have", kind="universe"
        )
    return integer(place)


@native(p.universe_of)
def _universe_of(out: Emitter, value: Value) -> Value:
    universe = _set(out, value)[2]
    assert universe
    return known(universe.members)


@native(p.universe_hashes)
def _universe_hashes(out: Emitter, value: Value) -> Value:
    universe = _set(out, value)[2]
    assert universe
    return integer(out.varying_table(list(map(hash, universe.members))))


@native(p.order_matters)
def _order_matters(out: Emitter, value: Value) -> None:
    """Bits forget the order in which members came. Only a state's own frozenset has a known history."""
    kind = _set(out, value)[1]
    if not kind.from_key:
        out.facts.mark(kind.cell, HASHED)
