"""The primitives that are single instructions: raw memory, arithmetic on words, and hashes."""

from collections.abc import Callable

from gamesolve.compiler.language import numbers
from gamesolve.compiler.language.classes import fixed_items, python_class
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.natives.table import NATIVES, Native, held, native
from gamesolve.compiler.language.types import Atom, Value, integer, record
from gamesolve.compiler.library import primitives as p
from gamesolve.compiler.library.constants import hash_salt, text_hasher


def _on_words(emit: Callable[..., str | None]) -> Native:
    """The native for an operation that takes the words of some ints, and gives a word or nothing."""

    def emit_for_values(out: Emitter, *arguments: Value) -> Value | None:
        word = emit(out, *[numbers.whole(out, each) for each in arguments])
        return None if word is None else integer(word)

    return emit_for_values


def _of_float(intrinsic: str, out: Emitter, value: Value) -> Value:
    number = numbers.double(out, value)
    return numbers.from_double(out, out.emit(f"call double @llvm.{intrinsic}.f64(double {number})"))


NATIVES.update(
    {
        p.address: lambda out, value: integer(held(out, value).word),
        p.allocate: _on_words(Emitter.allocate),
        p.peek: _on_words(Emitter.load),
        p.poke: _on_words(lambda out, address, place, word: out.store(word, address, place)),
        p.copy_words: _on_words(Emitter.copy),
        p.register: _on_words(Emitter.register),
        p.set_register: _on_words(Emitter.set_register),
        # Unlike Python's operators, these have no guard against overflow.
        p.wrapping_add: _on_words(lambda out, one, other: out.op("add", one, other)),
        p.wrapping_mul: _on_words(lambda out, one, other: out.op("mul", one, other)),
        p.shift_left: _on_words(lambda out, word, count: out.op("shl", word, count)),
        p.shift_right: _on_words(lambda out, word, count: out.op("lshr", word, count)),
        p.count_ones: _on_words(lambda out, word: out.emit(f"call i64 @llvm.ctpop.i64(i64 {word})")),
        # `i1 false` has LLVM define the result for a word of 0.
        p.leading_zeros: _on_words(
            lambda out, word: out.emit(f"call i64 @llvm.ctlz.i64(i64 {word}, i1 false)")
        ),
        p.trailing_zeros: _on_words(
            lambda out, word: out.emit(f"call i64 @llvm.cttz.i64(i64 {word}, i1 false)")
        ),
        p.truncated: numbers.truncated,
        p.as_float: lambda out, value: numbers.from_double(out, numbers.double(out, value)),
        p.square_root: lambda out, value: _of_float("sqrt", out, value),
        p.magnitude: lambda out, value: _of_float("fabs", out, value),
    }
)


@native(p.float_power)
def _float_power(out: Emitter, base: Value, exponent: Value) -> Value:
    one, other = numbers.double(out, base), numbers.double(out, exponent)
    return numbers.from_double(out, out.emit(f"call double @pow(double {one}, double {other})"))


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
