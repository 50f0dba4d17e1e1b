"""The builtins that ask about types, and the primitives that the library is written in."""

import operator
from collections.abc import Callable
from types import FunctionType, GeneratorType
from typing import Any, get_args

from gamesolve.compiler.language import numbers, operators, sequences
from gamesolve.compiler.language.attributes import attribute
from gamesolve.compiler.language.classes import (
    authors_method,
    by_class,
    fixed_items,
    python_class,
)
from gamesolve.compiler.language.conversions import as_text
from gamesolve.compiler.language.emitter import Arguments, Emitter, Universe
from gamesolve.compiler.language.flow import Label
from gamesolve.compiler.language.functions import Suspended
from gamesolve.compiler.language.inference import CONSTANT, HASHED
from gamesolve.compiler.language.types import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    UNBOUND,
    Atom,
    Container,
    Parent,
    Run,
    Static,
    Value,
    boolean,
    integer,
    is_flat,
    known,
    record,
)
from gamesolve.compiler.library import primitives as p
from gamesolve.compiler.library.constants import hash_salt, text_hasher
from gamesolve.compiler.library.registers import MEMOS, MOST_MEMOS, ROOM, SEALED
from gamesolve.compiler.records import record_fields
from gamesolve.rules.source import is_authors

Native = Callable[..., Value | None]

NATIVES: dict[Any, Native] = {
    len: operators.size,
    operator.getitem: operators.subscript,
    operator.contains: operators.contains,
    operator.index: lambda out, value: integer(numbers.whole(out, value)),
    operator.not_: lambda out, value: boolean(out.negated(operators.truth(out, value))),
    operator.neg: lambda out, value: operators.unary(out, "neg", value),
    operator.is_: operators.identical,
    super: lambda _out, cls, instance: record(Parent, [cls, instance]),
    p.text: as_text,
    p.push: sequences.push,
    p.extend: sequences.extend,
    p.changing: sequences.changing,
    p.truncated: numbers.truncated,
    p.as_float: lambda out, value: numbers.from_double(out, numbers.double(out, value)),
    p.new_list: lambda out, cls: sequences.new_list(out, cls.constant),
    p.make: lambda _out, cls, *parts: record(cls.constant, parts),
    p.is_known: lambda _out, value: known(value.is_known),
    p.is_atom: lambda _out, value: known(
        isinstance(value.type, Atom) or (value.is_known and isinstance(_out.facts.general(value.type), Atom))
    ),
    p.is_flat: lambda out, value: known(is_flat(out.facts.general(value.type))),
    p.is_fixed: lambda out, value: known(sequences.tuple_items(out, value) is not None),
    p.is_indexed: lambda out, value: known(sequences.is_sequence(python_class(out, value))),
    p.is_record: lambda out, value: known(
        bool((cls := python_class(out, value)) and record_fields(cls) is not None)
    ),
    p.is_own: lambda out, value, name: known(bool(authors_method(python_class(out, value), name.constant))),
    p.is_number: lambda out, value: known(numbers.is_number(out, value)),
    p.at: lambda out, value, place: sequences.item_at(out, value, numbers.whole(out, place)),
    p.put: lambda out, target, place, item: sequences.put(out, target, numbers.whole(out, place), item),
    p.view: lambda out, value, start, count: sequences.view(
        out, value, numbers.whole(out, start), numbers.whole(out, count)
    ),
    p.address: lambda out, value: integer(_held(out, value).word),
    p.allocate: lambda out, words: integer(out.allocate(numbers.whole(out, words))),
    p.peek: lambda out, address, place: integer(
        out.load(numbers.whole(out, address), numbers.whole(out, place))
    ),
    p.poke: lambda out, address, place, word: out.store(
        *[numbers.whole(out, each) for each in (word, address, place)]
    ),
    p.copy_words: lambda out, *three: out.copy(*[numbers.whole(out, each) for each in three]),
    p.register: lambda out, number: integer(out.register(numbers.whole(out, number))),
    p.set_register: lambda out, number, word: out.set_register(
        numbers.whole(out, number), numbers.whole(out, word)
    ),
    p.unsupported: lambda out, what, *cure: out.hand_back(what.constant, *[each.constant for each in cure]),
    p.require: lambda out, condition, what: out.guard(operators.truth(out, condition), what.constant),
    p.publish_probes: Emitter.publish_probes,
    p.stop_if_probed: lambda out, what: out.stop_if_probed(what.constant),
    p.unset: lambda _out: UNBOUND,
    p.wrong_type: lambda out: out.mistyped(),
}
for _name in (
    "add",
    "sub",
    "mul",
    "floordiv",
    "truediv",
    "mod",
    "and_",
    "or_",
    "xor",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
):
    NATIVES[getattr(operator, _name)] = lambda out, left, right, name=_name: operators.binary(
        out, name, left, right
    )
for _stub, _name in (
    (p.wrapping_add, "add"),
    (p.wrapping_mul, "mul"),
    (p.shift_left, "shl"),
    (p.shift_right, "lshr"),
):
    NATIVES[_stub] = lambda out, one, other, name=_name: integer(
        out.op(name, numbers.whole(out, one), numbers.whole(out, other))
    )
for _stub, _call in (
    (p.count_ones, "ctpop.i64(i64 {})"),
    (p.leading_zeros, "ctlz.i64(i64 {}, i1 false)"),
    (p.trailing_zeros, "cttz.i64(i64 {}, i1 false)"),
):
    NATIVES[_stub] = lambda out, word, call=_call: integer(
        out.emit("call i64 @llvm." + call.format(numbers.whole(out, word)))
    )
for _stub, _name in ((p.square_root, "sqrt"), (p.magnitude, "fabs")):
    NATIVES[_stub] = lambda out, value, name=_name: numbers.from_double(
        out, out.emit(f"call double @llvm.{name}.f64(double {numbers.double(out, value)})")
    )


def native(stub: Any) -> Callable[[Native], Native]:
    return lambda emit: NATIVES.setdefault(stub, emit)


def _held(out: Emitter, value: Value) -> Value:
    """A value as it is held at run time."""
    return out.convert(value, out.facts.general(value.type))


@native(isinstance)
def _isinstance(out: Emitter, value: Value, classes: Value) -> Value:
    if not classes.is_known or not _are_plain_classes(classes.constant):
        out.hand_back("`isinstance` is compiled only for constant classes that do not answer it themselves")

    def test(each: Value) -> Value:
        if (cls := python_class(out, each)) is None:
            if is_authors(out.frame.scope.function):
                out.hand_back("the class of a function or an iterator is asked for")
            is_iterator = isinstance(each.type, Static) and isinstance(each.type.thing, Suspended)
            return known(issubclass(GeneratorType if is_iterator else FunctionType, classes.constant))
        if cls in (int, bool) and is_authors(out.frame.scope.function):
            out.tells_bools |= issubclass(int, classes.constant) != issubclass(bool, classes.constant)
        try:
            return known(
                isinstance(each.constant, classes.constant)
                if each.is_known
                else issubclass(cls, classes.constant)
            )
        except TypeError:
            out.mistyped("`isinstance`")

    return by_class(out, value, test)


def _are_plain_classes(classes: Any) -> bool:
    if members := classes if isinstance(classes, tuple) else get_args(classes):
        return all(map(_are_plain_classes, members))
    return not is_authors(type(classes)) and not getattr(classes, "_is_protocol", False)


@native(type)
def _type(out: Emitter, value: Value) -> Value:
    def own(each: Value) -> Value:
        cls = python_class(out, each)
        out.tells_bools |= cls in (int, bool) and is_authors(out.frame.scope.function)
        return (
            known(cls)
            if cls
            else known(None)
            if not is_authors(out.frame.scope.function)
            else out.mistyped("`type`")
        )

    return by_class(out, value, own)


@native(getattr)
def _getattr(out: Emitter, value: Value, name: Value, *default: Value) -> Value:
    if isinstance(name.type, Atom):
        return out.each_atom(name, lambda each: _getattr(out, value, each, *default))
    if not name.is_known or not isinstance(name.constant, str) or not name.constant.isidentifier():
        out.hand_back("`getattr` is compiled only for names that are written out")
    missing: Label = []
    done: Label = []
    out.frame.handlers.append((AttributeError if default else (), missing))
    try:
        out.reach(done, lambda: attribute(out, value, name.constant))
    finally:
        out.frame.handlers.pop()
    out.reach(done, lambda: out.land(missing) and default[0])
    return out.land(done)


@native(p.parts)
def _parts(out: Emitter, value: Value) -> Value:
    parts = fixed_items(out, value)
    return out.mistyped() if parts is None else record(tuple, parts)


@native(p.concatenated)
def _concatenated(out: Emitter, cls: Value, *pieces: Value) -> Value:
    return sequences.concatenated(out, cls.constant, pieces)


@native(p.frozen_as)
def _frozen(out: Emitter, items: Value, cls: Value) -> Value:
    run = sequences.in_memory(out, items)
    assert isinstance(run.type, Run)
    return Value(Run(cls.constant, run.type.item), run.words)


@native(p.each_part)
def _each_part(out: Emitter, function: Value, value: Value) -> Value:
    results = []
    if (parts := fixed_items(out, value)) is None:
        out.hand_back("`*` gives a number of arguments that varies")
    for place, part in enumerate(parts):
        with out.within("part", place):
            results.append(out.apply(function, Arguments([part])))
    return record(python_class(out, value) or tuple, results)


@native(p.special)
def _special(out: Emitter, value: Value, name: Value) -> Value:
    return known(operators.method_of(out, value, name.constant))


@native(p.tells_bools)
def _tells_bools(out: Emitter) -> None:
    out.tells_bools = True


@native(p.words_of)
def _words_of(out: Emitter, value: Value) -> Value:
    held = _held(out, value)
    return record(tuple, [known(out.facts.number(held.type)), *map(integer, held.words)])


@native(p.seal)
def _seal(out: Emitter, value: Value) -> None:
    assert isinstance(value.type, Container)
    out.facts.mark(value.type.cell, CONSTANT)
    if value.type.cls is not frozenset or not out.universe(value.type.cell):
        out.store(str(SEALED), value.word, ROOM)


@native(p.memo_register)
def _memo_register(out: Emitter, work: Value) -> Value:
    number = out.memos.setdefault((out.site(), work.type), len(out.memos))
    if number >= MOST_MEMOS:
        out.hand_back("cached functions are called from too many places")
    return known(MEMOS + number)


@native(p.list_at)
def _list_at(out: Emitter, address: Value) -> Value:
    return Value(Container(list, out.facts.cell(out.site("list"))), (numbers.whole(out, address),))


@native(p.expect)
def _expect(out: Emitter, target: Value, item: Value) -> None:
    assert isinstance(target.type, Container)
    out.make_room(target.type.cell, item.type)


@native(p.atom_hash)
def _atom_hash(out: Emitter, value: Value) -> Value:
    atom = _held(out, value)
    assert isinstance(atom.type, Atom)
    codes, atoms = atom.type.codes, out.facts.atoms
    if not all(type(atoms[code]).__hash__ for code in codes):
        out.mistyped("`hash`")
    hashes = [hash(atoms[code]) if code in codes else 0 for code in range(min(codes), max(codes) + 1)]
    return integer(out.load(out.varying_table(hashes), out.op("sub", atom.word, min(codes))))


@native(p.bytes_hash)
def _bytes_hash(out: Emitter, address: Value, count: Value) -> Value:
    if not (hasher := text_hasher()):
        out.hand_back("this Python does not say how it hashes strings")
    function = out.emit(f"inttoptr i64 {out.load(out.varying_table([hasher]))} to i64 (i64, i64)*")
    return integer(
        out.emit(f"call i64 {function}(i64 {numbers.whole(out, address)}, i64 {numbers.whole(out, count)})")
    )


@native(p.hashed_fields)
def _hashed_fields(out: Emitter, value: Value) -> Value:
    cls = python_class(out, value) or object
    if (salt := hash_salt(cls)) is None:
        out.hand_back(
            f"the hash of {cls.__name__} is not compiled",
            "Make the class frozen, and let it hash its fields.",
        )
    first = [integer(out.load(out.varying_table([each]))) for each in salt]
    return record(tuple, [*first, *(fixed_items(out, value) or ())])


def _item_pointer(out: Emitter, size: Value, address: Value, place: Value) -> tuple[str, str]:
    """LLVM's type for an item of an array, and a pointer to it. A float is moved as its bits."""
    kind = f"i{8 * size.constant}"
    start = out.emit(f"inttoptr i64 {address.word} to {kind}*")
    return kind, out.emit(f"getelementptr {kind}, {kind}* {start}, i64 {numbers.whole(out, place)}")


@native(p.load_item)
def _load_item(out: Emitter, letter: Value, size: Value, address: Value, place: Value) -> Value:
    kind, pointer = _item_pointer(out, size, address, place)
    word = out.emit(f"load {kind}, {kind}* {pointer}")
    if kind != "i64":
        word = out.emit(f"{'sext' if letter.constant.islower() else 'zext'} {kind} {word} to i64")
    return Value({"d": FLOAT, "?": BOOL}.get(letter.constant, INT), (word,))


@native(p.store_item)
def _store_item(out: Emitter, letter: Value, size: Value, address: Value, place: Value, item: Value) -> None:
    kind, pointer = _item_pointer(out, size, address, place)
    word = _held(out, item).word if letter.constant == "d" else numbers.whole(out, item)
    word = word if kind == "i64" else out.emit(f"trunc i64 {word} to {kind}")
    out.block.lines.append(f"store {kind} {word}, {kind}* {pointer}")


@native(p.fetch)
def _fetch(out: Emitter, address: Value) -> None:
    pointer = out.emit(f"inttoptr i64 {address.word} to i8*")
    out.block.lines.append(f"call void @llvm.prefetch.p0i8(i8* {pointer}, i32 0, i32 3, i32 1)")


@native(p.call_address)
def _call_address(out: Emitter, function: Value, word: Value) -> Value:
    pointer = out.emit(f"inttoptr i64 {function.word} to i64 (i64)*")
    return integer(out.emit(f"call i64 {pointer}(i64 {word.word})"))


# Sets. One is its bits, or the address of its bits, if its cell has a universe; else it is a hash table.


def _set(out: Emitter, value: Value) -> tuple[Value, Container, Universe | None]:
    held = _held(out, value)
    assert isinstance(held.type, Container)
    return held, held.type, out.universe(held.type.cell)


@native(p.set_at)
def _set_at(out: Emitter, address: Value, hashed: Value) -> Value:
    cell = out.facts.cell(out.site("set"))
    if hashed.constant:
        out.facts.mark(cell, HASHED)
    return Value(Container(set, cell), (numbers.whole(out, address),))


@native(p.as_class)
def _as_class(out: Emitter, value: Value, cls: Value) -> Value:
    held, kind, universe = _set(out, value)
    return Value(
        Container(cls.constant, kind.cell),
        (out.load(held.word),) if universe and cls.constant is frozenset else held.words,
    )


@native(p.in_bits)
def _in_bits(out: Emitter, value: Value, *others: Value) -> Value:
    universe = _set(out, value)[2]
    return known(universe is not None and all(_set(out, each)[2] is universe for each in others))


@native(p.bits)
def _bits(out: Emitter, value: Value) -> Value:
    held, kind, _ = _set(out, value)
    return integer(held.word if kind.cls is frozenset else out.load(held.word))


@native(p.items_of)
def _items_of(out: Emitter, value: Value) -> Value:
    held, kind, _ = _set(out, value)
    return Value(Container(list, kind.cell), held.words)


@native(p.expect_members)
def _expect_members(out: Emitter, target: Value, source: Value) -> None:
    out.make_room(_set(out, target)[1].cell, out.facts.item(_set(out, source)[1].cell))


@native(p.place_in)
def _place_in(out: Emitter, value: Value, item: Value, needed: Value = FALSE) -> Value:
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
    kind = _set(out, value)[1]
    if not kind.from_key:
        out.facts.mark(kind.cell, HASHED)
