"""Python's unary and binary operators, and the order in which they try special methods."""

import ast
import operator

from gamesolve.compiler.language import numbers
from gamesolve.compiler.language.classes import (
    authors_method,
    by_class,
    class_member,
    fixed_items,
    has_authors_method,
    implemented,
    is_mixed,
    method_of,
    python_class,
)
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.equality import equal
from gamesolve.compiler.language.folding import fold
from gamesolve.compiler.language.truth import bit
from gamesolve.compiler.language.types import INT, Known, Value, boolean, record
from gamesolve.compiler.library import maths
from gamesolve.compiler.records import is_generated, record_fields

OPERATORS: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift", ast.BitOr: "or_",
    ast.BitAnd: "and_", ast.BitXor: "xor", ast.MatMult: "matmul",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le",
    ast.Gt: "gt", ast.GtE: "ge", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
}  # fmt: skip

MIRRORED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq", "ne": "ne"}


def unary(out: Emitter, name: str, value: Value) -> Value:
    special = f"__{name}__"
    if not has_authors_method(out, value, special) and (
        folded := fold(out, getattr(operator, name), Arguments([value]))
    ):
        return folded
    if is_mixed(out, value):
        return by_class(out, value, lambda each: unary(out, name, each))
    if numbers.is_number(out, value):
        return numbers.unary(out, name, value)
    method = method_of(out, value, special)
    return out.call(method, value) if method else out.mistyped(f"`{special}`")


def binary(out: Emitter, name: str, left: Value, right: Value, *, in_place: bool = False) -> Value:
    """`name` is that of a function of the `operator` module."""
    if _is_int(left) and _is_int(right) and not (left.is_known and right.is_known) and name != "pow":
        return numbers.arithmetic(out, name, left, right)
    if name in ("eq", "ne"):
        same = equal(out, left, right)
        if name == "eq":
            return same
        # numpy's numbers give its own bools, which only the constants themselves can negate as it does.
        if python_class(out, same) is bool:
            return boolean(out.negated(bit(same)))
        return fold(out, operator.ne, Arguments([left, right])) or out.hand_back(
            "`!=` does not give a bool here"
        )
    stem = name.rstrip("_")
    forward, reflected = f"__{stem}__", f"__{MIRRORED.get(name, 'r' + stem)}__"
    if in_place and is_mixed(out, left):
        return by_class(out, left, lambda each: binary(out, name, each, right, in_place=True))
    if in_place and class_member(python_class(out, left), f"__i{stem}__"):
        if is_mixed(out, right):
            return by_class(out, right, lambda each: binary(out, name, left, each, in_place=True))
        method = method_of(out, left, f"__i{stem}__") or out.hand_back(
            f"`__i{stem}__` is not compiled for this class", "Write `a = a + b` for `a += b`."
        )
        return implemented(out, out.call(method, left, right)) or out.mistyped()
    if not (
        has_authors_method(out, left, forward)
        or has_authors_method(out, right, reflected)
        or _spells_words(out, name, left, right)
    ) and (folded := fold(out, getattr(operator, name), Arguments([left, right]))):
        return folded
    if is_mixed(out, left):
        return by_class(out, left, lambda each: binary(out, name, each, right))
    if is_mixed(out, right):
        return by_class(out, right, lambda each: binary(out, name, left, each))
    if numbers.is_number(out, left) and numbers.is_number(out, right):
        return (
            out.call(maths.power, left, right)
            if name == "pow"
            else numbers.arithmetic(out, name, left, right)
        )
    return _by_methods(out, name, (forward, left, right), (reflected, right, left))


def _is_int(value: Value) -> bool:
    return value.type is INT or (type(value.type) is Known and type(value.type.value) is int)


def _spells_words(out: Emitter, name: str, left: Value, right: Value) -> bool:
    """Strings that are joined in a loop would make ever more atoms, so they are held as letters."""
    varies = not (left.is_known and right.is_known)
    return varies and name in ("add", "mul") and str in (python_class(out, left), python_class(out, right))


def _by_methods(out: Emitter, name: str, *attempts: tuple[str, Value, Value]) -> Value:
    """The left operand's method and then the right's. Python would let a subclass go first."""
    (_, left, right), (reflected, _, _) = attempts
    classes = python_class(out, left) or object, python_class(out, right) or object
    if classes[0] is not classes[1] and issubclass(*classes[::-1]) and authors_method(classes[1], reflected):
        out.hand_back("an operator between a class and its subclass is not compiled")
    for special, receiver, other in attempts:
        member = class_member(python_class(out, receiver), special)
        if (
            name in MIRRORED
            and is_generated(member)
            and record_fields(classes[0])
            and classes[0] is classes[1]
        ):
            return binary(out, name, *[record(tuple, fixed_items(out, each) or ()) for each in (left, right)])
        if method := method_of(out, receiver, special):
            if result := implemented(out, out.call(method, receiver, other)):
                return result
        elif member and not numbers.is_number(out, receiver) and member is not class_member(object, special):
            cure = (
                "Wrap numpy's numbers in `int`."
                if "numpy" in classes[0].__module__ + classes[1].__module__
                else ""
            )
            out.hand_back(
                f"`{special}` is not compiled for {classes[0].__name__} and {classes[1].__name__}", cure
            )
    return out.mistyped(f"`{attempts[0][0]}`")
