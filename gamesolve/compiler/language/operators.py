"""Python's operators: truth, arithmetic, comparison, membership and subscripts."""

import ast
import operator
from collections import deque
from enum import Enum
from functools import reduce
from typing import Any

from gamesolve.compiler.language import numbers, sequences
from gamesolve.compiler.language.classes import (
    any_class,
    authors_method,
    by_class,
    class_member,
    classes_of,
    fixed_items,
    is_mixed,
    python_class,
)
from gamesolve.compiler.language.conversions import lay_out
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.folding import fold
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.inference import CONSTANT
from gamesolve.compiler.language.instances import boxes_of
from gamesolve.compiler.language.types import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Atom,
    Container,
    Known,
    Record,
    Static,
    Union,
    Value,
    boolean,
    class_of,
    integer,
    is_flat,
    known,
    options_of,
    record,
)
from gamesolve.compiler.library import buffers, maths, ordering
from gamesolve.compiler.library.models import MODELS
from gamesolve.compiler.library.registers import ROOM, SEALED
from gamesolve.compiler.records import is_generated, record_fields

OPERATORS: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift", ast.BitOr: "or_",
    ast.BitAnd: "and_", ast.BitXor: "xor", ast.MatMult: "matmul",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le",
    ast.Gt: "gt", ast.GtE: "ge", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
}  # fmt: skip

_MIRRORED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq", "ne": "ne"}
_FEW = 8


def bit(value: Value) -> str:
    """The word of a bool."""
    return str(int(value.constant)) if value.is_known else value.word


def method_of(out: Emitter, value: Value, name: str) -> Any:
    """The author's method of that name, or a builtin one that the library models; else None."""
    cls = python_class(out, value)
    member = class_member(cls, name)
    return member if authors_method(cls, name) or (callable(member) and member in MODELS) else None


def _is_authors(out: Emitter, value: Value, *names: str) -> bool:
    """Whether a constant's or an atom's class has the author's own version of a special method."""
    return any(authors_method(cls, name) for cls in classes_of(out, value) for name in names)


def truth(out: Emitter, value: Value) -> str:
    """1 or 0."""
    if value.type == BOOL:
        return value.word
    if not _is_authors(out, value, "__bool__", "__len__"):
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
    if not _is_authors(out, value, "__len__") and (folded := fold(out, len, Arguments([value]))):
        return folded
    if is_mixed(out, value):
        return by_class(out, value, lambda each: size(out, each))
    if method := method_of(out, value, "__len__"):
        return out.call(method, value)
    if not sequences.is_sequence(python_class(out, value)):
        out.mistyped("`len`")
    return integer(sequences.length(out, value))


def unary(out: Emitter, name: str, value: Value) -> Value:
    special = f"__{name}__"
    if not _is_authors(out, value, special) and (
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
    forward, reflected = f"__{stem}__", f"__{_MIRRORED.get(name, 'r' + stem)}__"
    if in_place and is_mixed(out, left):
        return by_class(out, left, lambda each: binary(out, name, each, right, in_place=True))
    if in_place and class_member(python_class(out, left), f"__i{stem}__"):
        if is_mixed(out, right):
            return by_class(out, right, lambda each: binary(out, name, left, each, in_place=True))
        method = method_of(out, left, f"__i{stem}__") or out.hand_back(
            f"`__i{stem}__` is not compiled for this class", "Write `a = a + b` for `a += b`."
        )
        return _implemented(out, out.call(method, left, right)) or out.mistyped()
    if not (
        _is_authors(out, left, forward)
        or _is_authors(out, right, reflected)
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
    (_, left, right), (reflected, _, _) = attempts
    classes = python_class(out, left) or object, python_class(out, right) or object
    if classes[0] is not classes[1] and issubclass(*classes[::-1]) and authors_method(classes[1], reflected):
        out.hand_back("an operator between a class and its subclass is not compiled")
    for special, receiver, other in attempts:
        member = class_member(python_class(out, receiver), special)
        if (
            name in _MIRRORED
            and is_generated(member)
            and record_fields(classes[0])
            and classes[0] is classes[1]
        ):
            return binary(out, name, *[record(tuple, fixed_items(out, each) or ()) for each in (left, right)])
        if method := method_of(out, receiver, special):
            if result := _implemented(out, out.call(method, receiver, other)):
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


def _implemented(out: Emitter, result: Value) -> Value | None:
    """None for `NotImplemented`."""
    if result.is_known:
        return None if result.constant is NotImplemented else result
    atoms = [each for each in options_of(result.type) if isinstance(each, Atom)]
    if atoms and any(each is NotImplemented for each in out.facts.members(atoms[0])):
        out.hand_back("an operator that only sometimes gives NotImplemented is not compiled")
    return result


def equal(out: Emitter, left: Value, right: Value) -> Value:
    """`left == right`. Every value that is modelled equals itself, so this also serves inside containers."""
    one, other = python_class(out, left), python_class(out, right)
    if _are_plain_atoms(out, left) and _are_plain_atoms(out, right):
        codes = [out.facts.general(each.type) for each in (left, right)]
        assert isinstance(codes[0], Atom) and isinstance(codes[1], Atom)
        if not codes[0].codes & codes[1].codes:
            return FALSE
        return boolean(
            out.compare(
                "eq", *[out.convert(each, kind).word for each, kind in zip((left, right), codes, strict=True)]
            )
        )
    if folded := fold(out, operator.eq, Arguments([left, right])):
        return folded
    if is_mixed(out, left):
        return by_class(out, left, lambda each: equal(out, each, right))
    if is_mixed(out, right):
        return by_class(out, right, lambda each: equal(out, left, each))
    if numbers.is_number(out, left) and numbers.is_number(out, right):
        return numbers.arithmetic(out, "eq", left, right)
    if isinstance(left.type, Static) or isinstance(right.type, Static):
        out.hand_back("a function or an iterator is compared")
    assert one and other
    for kind in (tuple, str, list, deque):
        if issubclass(one, kind) and issubclass(other, kind):
            return _equal_items(out, left, right)
    if one is other and record_fields(one):
        return _equal_items(out, *[record(tuple, fixed_items(out, each) or ()) for each in (left, right)])
    for receiver, operand, cls in ((left, right, one), (right, left, other)):
        if method := method_of(out, receiver, "__eq__"):
            if result := _implemented(out, out.call(method, receiver, operand)):
                return result
        elif not _equals_only_its_like(cls):
            out.hand_back(
                f"`==` is not compiled for {cls.__name__}",
                "Wrap numpy's numbers in `int`." * ("numpy" in cls.__module__),
            )
    return identical(out, left, right) if one is other else FALSE


def _equals_only_its_like(cls: type) -> bool:
    builtin = (object, int, float, str, tuple, list, deque)
    return any(class_member(cls, "__eq__") is vars(each)["__eq__"] for each in builtin) or bool(
        record_fields(cls)
    )


def _are_plain_atoms(out: Emitter, value: Value) -> bool:
    """Whether a value is an atom that equals no other."""
    if not isinstance(value.type, Known | Atom):
        return False
    members = [value.constant] if isinstance(value.type, Known) else out.facts.members(value.type)
    return all(
        type(each) is str or each is None or (isinstance(each, Enum) and type(each).__eq__ is object.__eq__)
        for each in members
    )


def _equal_items(out: Emitter, left: Value, right: Value) -> Value:
    items = [sequences.tuple_items(out, each) for each in (left, right)]
    short = min([each for each in items if each is not None], key=len, default=None)
    if short is None or (len(short) > _FEW and None in items):
        return out.call(ordering.same_items, sequences.in_memory(out, left), sequences.in_memory(out, right))
    done: Label = []
    if (unequal := out.compare("ne", sequences.length(out, left), sequences.length(out, right))) == "1":
        return FALSE
    out.leave_if(unequal, done, FALSE)
    same = "1"
    for place in map(str, range(len(short))):
        with out.within("item", place):
            pair = sequences.item_at(out, left, place), sequences.item_at(out, right, place)
            if not all(is_flat(each.type) for each in pair):
                out.leave_if(out.negated(same), done, FALSE)
                same = "1"
            same = (
                out.op("and", same, truth(out, equal(out, *pair)))
                if same != "1"
                else truth(out, equal(out, *pair))
            )
        if same == "0":
            break
    out.reach(done, lambda: boolean(same))
    return out.land(done)


def identical(out: Emitter, left: Value, right: Value) -> Value:
    """`left is right`. For numbers, strings and tuples that is CPython's secret, so it is left to Python."""
    if isinstance(left.type, Union) or isinstance(right.type, Union):
        left, right = (left, right) if isinstance(left.type, Union) else (right, left)
        return out.cases(left, lambda each: identical(out, each, right))
    if left.is_known and right.is_known and (_has_identity(left.constant) or _has_identity(right.constant)):
        out.tells_bools |= {type(left.constant), type(right.constant)} == {bool, int}
        return known(left.constant is right.constant)
    kinds = [out.facts.general(each.type) for each in (left, right)]
    classes = [any_class(out, each) for each in (left, right)]
    held = [boxes_of(out, each) for each in (left, right)]
    if any(held) and not all(held):
        return FALSE
    if held[0] and held[1] and classes[0] is classes[1]:
        return identical(out, *[next(iter(each.values())) for each in (held[0], held[1])])
    out.tells_bools |= bool in classes and set(classes) <= {bool, int}
    if isinstance(kinds[0], Atom) and isinstance(kinds[1], Atom):
        if any(all(map(_has_identity, out.facts.members(kind))) for kind in (kinds[0], kinds[1])):
            shared = kinds[0].codes & kinds[1].codes
            return boolean(out.compare("eq", _word(out, left), _word(out, right))) if shared else FALSE
    elif classes[0] is not classes[1]:
        atoms = [each for kind in kinds if isinstance(kind, Atom) for each in out.facts.members(kind)]
        if not any(type(each) is class_of(kind) for each in atoms for kind in kinds):
            return FALSE
    elif classes[0] is bool or (classes[0] in (list, deque) and isinstance(kinds[0], Container)):
        words = _word(out, left), _word(out, right)
        same = out.compare("eq", *words)
        if all(isinstance(kind, Container) and out.facts.has(kind.cell, CONSTANT) for kind in kinds):
            # Machine code may hold several copies of what Python's cache holds once.
            is_own = [out.compare("ne", out.load(word, ROOM), SEALED) for word in words]
            out.guard(
                out.op("or", same, out.op("or", *is_own)),
                "`is` compares lists that outlive the call",
                "Use `==`.",
            )
        return boolean(same)
    return out.hand_back("`is` is compiled only for None, bools, enum members and lists", "Use `==`.")


def _word(out: Emitter, value: Value) -> str:
    return lay_out(out, value.constant, out.facts.general(value.type))[0] if value.is_known else value.word


def _has_identity(constant: Any) -> bool:
    return (
        isinstance(constant, bool | Enum | list | set | dict)
        or class_member(constant.__class__, "__eq__") is object.__eq__
        or constant is None
    )


def contains(out: Emitter, container: Value, item: Value) -> Value:
    """`item in container`."""
    authors = _is_authors(out, container, "__contains__", "__iter__", "__getitem__")
    if not authors and (folded := fold(out, operator.contains, Arguments([container, item]))):
        return folded
    if is_mixed(out, container):
        return by_class(out, container, lambda each: contains(out, each, item))
    if method := method_of(out, container, "__contains__"):
        return boolean(truth(out, out.call(method, container, item)))
    cls = python_class(out, container)
    if class_member(cls, "__contains__") and not sequences.is_sequence(cls):
        out.hand_back(f"`in` is not compiled for {cls.__name__ if cls else 'this'}")
    items = sequences.tuple_items(out, container)
    if container.is_known and cls is list:
        items = list(map(known, container.constant))
    if items is None or len(items) > _FEW or authors:
        return out.call(ordering.is_among, item, container)
    tests = []
    for place, each in enumerate(items):
        with out.within("item", place):
            tests.append(truth(out, equal(out, each, item)))
    return TRUE if "1" in tests else boolean(reduce(lambda one, other: out.op("or", one, other), tests, "0"))


def subscript(out: Emitter, value: Value, index: Value) -> Value:
    """`value[index]`, for an index that is no slice."""
    if (
        isinstance(value.type, Record)
        and index.is_known
        and type(index.constant) is int
        and value.type.cls is tuple
    ):
        items = fixed_items(out, value) or []
        return items[index.constant] if -len(items) <= index.constant < len(items) else out.throw(IndexError)
    is_slice = index.is_known and isinstance(index.constant, slice)
    authors = _is_authors(out, value, "__getitem__", "__missing__")
    if not authors and (
        folded := fold(out, operator.getitem, Arguments([value, index]), selects=not is_slice)
    ):
        return folded
    if is_mixed(out, value):
        return by_class(out, value, lambda each: subscript(out, each, index))
    if is_slice:
        bounds = index.constant.start, index.constant.stop, index.constant.step
        return sliced(out, value, *map(known, bounds))
    cls = python_class(out, value)
    if (method := method_of(out, value, "__getitem__")) and not sequences.is_sequence(cls):
        return out.call(method, value, index)
    if not sequences.is_sequence(cls):
        if class_member(cls, "__getitem__"):
            out.hand_back(
                f"subscripts are not compiled for {cls.__name__ if cls else 'this'}",
                "Use a tuple, a list or a dict.",
            )
        out.mistyped("a subscript")
    if isinstance(value.type, Atom):
        value = sequences.in_memory(out, value)
    return sequences.item_at(out, value, sequences.checked_place(out, index, sequences.length(out, value)))


def sliced(out: Emitter, value: Value, start: Value, stop: Value, step: Value) -> Value:
    """`value[start:stop:step]`."""
    if _is_authors(out, value, "__getitem__"):
        out.hand_back("a slice is not compiled for a class of your own")
    if folded := fold(out, _slice_of, Arguments([value, start, stop, step])):
        return folded
    if is_mixed(out, value):
        return by_class(out, value, lambda each: sliced(out, each, start, stop, step))
    cls, items = python_class(out, value), sequences.tuple_items(out, value)
    if items is not None and all(
        each.is_known and type(each.constant) in (int, type(None)) for each in (start, stop, step)
    ):
        if step.constant == 0:
            out.throw(ValueError)
        return record(tuple, items[start.constant : stop.constant : step.constant])
    if cls in (range, buffers.Buffer):
        return out.call(maths.range_slice if cls is range else buffers.part_of, value, start, stop, step)
    if not sequences.is_sequence(cls) or cls is deque:
        out.hand_back(f"a slice is not compiled for {cls.__name__ if cls else 'this'}", kind="check")
    if isinstance(value.type, Atom):
        value = sequences.in_memory(out, value)
    return out.call(ordering.slice_of, value, start, stop, step)


def _slice_of(sequence: Any, start: Any, stop: Any, step: Any) -> Any:
    return sequence[start:stop:step]
