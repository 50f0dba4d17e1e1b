"""`bool` and `len`, on the second of which the first falls back."""

from gamesolve.compiler.language import numbers, sequences
from gamesolve.compiler.language.classes import (
    by_class,
    class_member,
    has_authors_method,
    is_mixed,
    method_of,
    python_class,
)
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.folding import fold
from gamesolve.compiler.language.types import BOOL, Value, boolean, integer, known


def bit(value: Value) -> str:
    """The word of a bool."""
    return str(int(value.constant)) if value.is_known else value.word


def truth(out: Emitter, value: Value) -> str:
    """1 or 0."""
    if value.type == BOOL:
        return value.word
    if not has_authors_method(out, value, "__bool__", "__len__"):
        if value.is_known and type(value.constant) in (bool, int, str, tuple, type(None)):
            return str(int(bool(value.constant)))
        if folded := fold(out, bool, Arguments([value])):
            return bit(folded)
    if is_mixed(out, value):
        return bit(by_class(out, value, lambda each: boolean(truth(out, each))))
    cls = python_class(out, value)
    if method := method_of(out, value, "__bool__"):
        answer = out.call(method, value)
        return bit(answer) if python_class(out, answer) is bool else out.mistyped()
    if numbers.is_number(out, value):
        return bit(numbers.arithmetic(out, "ne", value, known(0)))
    if class_member(cls, "__len__"):
        return out.compare("ne", numbers.whole(out, size(out, value)), 0)
    return "1" if not class_member(cls, "__bool__") else out.mistyped()


def size(out: Emitter, value: Value) -> Value:
    """`len`."""
    if not has_authors_method(out, value, "__len__") and (folded := fold(out, len, Arguments([value]))):
        return folded
    if is_mixed(out, value):
        return by_class(out, value, lambda each: size(out, each))
    if method := method_of(out, value, "__len__"):
        return out.call(method, value)
    if not sequences.is_sequence(python_class(out, value)):
        out.mistyped("`len`")
    return integer(sequences.length(out, value))
