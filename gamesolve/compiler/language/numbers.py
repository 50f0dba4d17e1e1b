"""Python's arithmetic on ints, bools and floats. Whatever 64 bits cannot hold goes back to Python."""

import operator

from gamesolve.compiler.language.classes import acts_as_int, by_class, python_class
from gamesolve.compiler.language.conversions import lay_out, look_up
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.types import FLOAT, INT, Atom, Known, Value, boolean, integer, is_literal

_TOO_BIG = "a number does not fit 64 bits", "Keep numbers below 2**63, or split them into a tuple."
_EXACT_IN_A_FLOAT = 2**53
_CHECKED = {"add": "sadd", "sub": "ssub", "mul": "smul"}
# As LLVM compares floats. Only `!=` is true of NaN.
_ORDER = {"eq": "oeq", "ne": "une", "lt": "olt", "le": "ole", "gt": "ogt", "ge": "oge"}


def is_number(out: Emitter, value: Value) -> bool:
    cls = python_class(out, value)
    return cls is float or acts_as_int(cls)


def whole(out: Emitter, value: Value) -> str:
    """What `operator.index` gives."""
    if value.type is INT:
        return value.word
    if type(value.type) is Known and type(number := value.type.value) is int and abs(number) < 2**63:
        return str(number)

    def word(each: Value) -> Value:
        cls = python_class(out, each)
        if not cls or not (issubclass(cls, int) or (cls.__module__ == "numpy" and "int" in cls.__name__)):
            out.mistyped()
        if not isinstance(each.type, Known | Atom):
            return Value(INT, each.words)
        members = [each.constant] if isinstance(each.type, Known) else out.facts.members(each.type)
        numbers = list(map(operator.index, members))
        if not all(-(2**63) <= number < 2**63 for number in numbers):
            out.hand_back(*_TOO_BIG)
        return Value(INT, (str(numbers[0]),)) if each.is_known else look_up(out, each, numbers, INT)

    return by_class(out, value, word).word


def arithmetic(out: Emitter, name: str, left: Value, right: Value) -> Value:
    """`name` is that of a function of the `operator` module. Both values are numbers."""
    classes = python_class(out, left), python_class(out, right)
    if float in classes or name == "truediv":
        return _float_arithmetic(out, name, left, right)
    one, other = whole(out, left), whole(out, right)
    if name in _ORDER:
        if name in ("gt", "ge"):
            name, one, other = name.replace("g", "l"), other, one
        return boolean(out.compare(name if name in ("eq", "ne") else f"s{name}", one, other))
    if name in ("and_", "or_", "xor"):
        result = out.op(name.rstrip("_"), one, other)
        return boolean(result) if classes == (bool, bool) else integer(result)
    if name in _CHECKED:
        return integer(checked(out, name, one, other))
    if name in ("floordiv", "mod"):
        return integer(_floor_division(out, one, other)[name == "mod"])
    if name in ("lshift", "rshift"):
        return integer(_shift(out, name, one, other))
    return out.mistyped()


def checked(out: Emitter, name: str, one: str, other: str) -> str:
    if out.in_kernel or other == ("1" if name == "mul" else "0"):
        return out.op(name, one, other)
    pair = out.emit(f"call {{i64, i1}} @llvm.{_CHECKED[name]}.with.overflow.i64(i64 {one}, i64 {other})")
    overflow = out.emit(f"extractvalue {{i64, i1}} {pair}, 1")
    out.guard(out.widened(out.emit(f"xor i1 {overflow}, true")), *_TOO_BIG)
    return out.emit(f"extractvalue {{i64, i1}} {pair}, 0")


def _floor_division(out: Emitter, one: str, other: str) -> tuple[str, str]:
    """The machine rounds towards 0, and Python rounds down."""
    if is_literal(other) and int(other) > 0 and int(other).bit_count() == 1:
        return out.op("ashr", one, int(other).bit_length() - 1), out.op("and", one, int(other) - 1)
    out.throw_unless(out.compare("ne", other, 0), ZeroDivisionError)
    if not is_literal(other) or other == "-1":
        out.guard(out.compare("ne", one, -(2**63)), *_TOO_BIG)
    quotient, remainder = out.op("sdiv", one, other), out.op("srem", one, other)
    unlike = out.compare("slt", out.op("xor", remainder, other), 0)
    rounded_up = out.op("and", out.compare("ne", remainder, 0), unlike)
    return out.op("sub", quotient, rounded_up), out.op("add", remainder, out.select(rounded_up, other, "0"))


def _shift(out: Emitter, name: str, number: str, count: str) -> str:
    if out.in_kernel:
        return out.op("ashr" if name == "rshift" else "shl", number, count)
    out.throw_unless(out.compare("sle", "0", count), ValueError)
    within = out.select(out.compare("slt", count, 64), count, "63")
    if name == "rshift":
        return out.op("ashr", number, within)
    result = out.op("shl", number, within)
    out.guard(out.compare("slt", count, 64), *_TOO_BIG)
    out.guard(out.compare("eq", out.op("ashr", result, within), number), *_TOO_BIG)
    return result


def double(out: Emitter, value: Value, *, exact: bool = False) -> str:
    """A number as LLVM's double. `exact` hands back an int that would be rounded."""
    if python_class(out, value) is float:
        word = lay_out(out, value.constant, FLOAT)[0] if value.is_known else value.word
        return out.emit(f"bitcast i64 {word} to double")
    number = whole(out, value)
    if exact and not out.in_kernel:
        moved = out.op("add", number, _EXACT_IN_A_FLOAT)
        out.guard(out.compare("ult", moved, 2 * _EXACT_IN_A_FLOAT), "an int beyond 2**53 meets a float")
    return out.emit(f"sitofp i64 {number} to double")


def from_double(out: Emitter, number: str) -> Value:
    if not out.in_kernel:
        out.guard(out.widened(out.emit(f"fcmp ord double {number}, 0.0")), "a float is NaN")
    return Value(FLOAT, (out.emit(f"bitcast double {number} to i64"),))


def _float_arithmetic(out: Emitter, name: str, left: Value, right: Value) -> Value:
    exact = name in _ORDER or name == "truediv"
    one, other = double(out, left, exact=exact), double(out, right, exact=exact)
    if name in _ORDER:
        return boolean(out.widened(out.emit(f"fcmp {_ORDER[name]} double {one}, {other}")))
    if name not in (*_CHECKED, "truediv"):
        out.hand_back(f"`{name}` is not compiled for floats", "Use ints or Fractions.")
    if name == "truediv" and not out.in_kernel:
        out.throw_unless(out.widened(out.emit(f"fcmp one double {other}, 0.0")), ZeroDivisionError)
    return from_double(out, out.emit(f"f{name.removeprefix('true')} double {one}, {other}"))


def unary(out: Emitter, name: str, value: Value) -> Value:
    if python_class(out, value) is not float:
        number = whole(out, value)
        results = {
            "neg": lambda: checked(out, "sub", "0", number),
            "invert": lambda: out.op("xor", number, -1),
        }
        return integer(results[name]() if name in results else number)
    if name == "invert":
        out.mistyped()
    return value if name == "pos" else from_double(out, out.emit(f"fneg double {double(out, value)}"))


def truncated(out: Emitter, value: Value) -> Value:
    """`int` of a float."""
    number = double(out, value)
    for predicate, bound in (("olt", "9.0e18"), ("ogt", "-9.0e18")):
        out.guard(out.widened(out.emit(f"fcmp {predicate} double {number}, {bound}")), *_TOO_BIG)
    return integer(out.emit(f"fptosi double {number} to i64"))
