"""The primitives that are single instructions: raw memory, arithmetic on words, and hashes."""

from gamesolve.compiler.language import numbers
from gamesolve.compiler.language.classes import fixed_items, python_class
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.natives.table import NATIVES, held, native
from gamesolve.compiler.language.types import Atom, Value, integer, record
from gamesolve.compiler.library import primitives as p
from gamesolve.compiler.library.constants import hash_salt, text_hasher

# Memory and registers, by the word.
NATIVES.update(
    {
        p.address: lambda out, value: integer(held(out, value).word),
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
    }
)
# Between ints and floats.
NATIVES.update(
    {
        p.truncated: numbers.truncated,
        p.as_float: lambda out, value: numbers.from_double(out, numbers.double(out, value)),
    }
)
# Arithmetic with no guard against overflow.
for _stub, _name in (
    (p.wrapping_add, "add"),
    (p.wrapping_mul, "mul"),
    (p.shift_left, "shl"),
    (p.shift_right, "lshr"),
):
    NATIVES[_stub] = lambda out, one, other, name=_name: integer(
        out.op(name, numbers.whole(out, one), numbers.whole(out, other))
    )
# Counting bits.
for _stub, _call in (
    (p.count_ones, "ctpop.i64(i64 {})"),
    (p.leading_zeros, "ctlz.i64(i64 {}, i1 false)"),
    (p.trailing_zeros, "cttz.i64(i64 {}, i1 false)"),
):
    NATIVES[_stub] = lambda out, word, call=_call: integer(
        out.emit("call i64 @llvm." + call.format(numbers.whole(out, word)))
    )


@native(p.float_power)
def _float_power(out: Emitter, base: Value, exponent: Value) -> Value:
    one, other = numbers.double(out, base), numbers.double(out, exponent)
    return numbers.from_double(out, out.emit(f"call double @pow(double {one}, double {other})"))


# Functions of a float.
for _stub, _name in ((p.square_root, "sqrt"), (p.magnitude, "fabs")):
    NATIVES[_stub] = lambda out, value, name=_name: numbers.from_double(
        out, out.emit(f"call double @llvm.{name}.f64(double {numbers.double(out, value)})")
    )


@native(p.atom_hash)
def _atom_hash(out: Emitter, value: Value) -> Value:
    """From a table by code. Hashes differ from run to run, so it is filled in after kept code is loaded."""
    atom = held(out, value)
    assert isinstance(atom.type, Atom)
    codes, atoms = atom.type.codes, out.facts.atoms
    if not all(type(atoms[code]).__hash__ for code in codes):
        out.mistyped("`hash`")
    hashes = [hash(atoms[code]) if code in codes else 0 for code in range(min(codes), max(codes) + 1)]
    return integer(out.load(out.varying_table(hashes), out.op("sub", atom.word, min(codes))))


@native(p.bytes_hash)
def _bytes_hash(out: Emitter, address: Value, count: Value) -> Value:
    """A call to CPython's own function, whose address also differs from run to run."""
    if not (hasher := text_hasher()):
        out.hand_back("this Python does not say how it hashes strings")
    function = out.emit(f"inttoptr i64 {out.load(out.varying_table([hasher]))} to i64 (i64, i64)*")
    return integer(
        out.emit(f"call i64 {function}(i64 {numbers.whole(out, address)}, i64 {numbers.whole(out, count)})")
    )


@native(p.hashed_fields)
def _hashed_fields(out: Emitter, value: Value) -> Value:
    """A generated `__hash__` hashes a tuple of the fields, before which attrs puts a number for the class."""
    cls = python_class(out, value) or object
    if (salt := hash_salt(cls)) is None:
        out.hand_back(
            f"the hash of {cls.__name__} is not compiled",
            "Make the class frozen, and let it hash its fields.",
        )
    first = [integer(out.load(out.varying_table([each]))) for each in salt]
    return record(tuple, [*first, *(fixed_items(out, value) or ())])


@native(p.call_address)
def _call_address(out: Emitter, function: Value, word: Value) -> Value:
    pointer = out.emit(f"inttoptr i64 {function.word} to i64 (i64)*")
    return integer(out.emit(f"call i64 {pointer}(i64 {word.word})"))
