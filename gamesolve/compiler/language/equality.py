"""`==` and `is`."""

import operator
from collections import deque
from enum import Enum
from typing import Any

from gamesolve.compiler.language import numbers, sequences
from gamesolve.compiler.language.classes import (
    any_class,
    by_class,
    class_member,
    fixed_items,
    implemented,
    is_mixed,
    method_of,
    python_class,
)
from gamesolve.compiler.language.conversions import lay_out
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.folding import fold
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.inference import CONSTANT
from gamesolve.compiler.language.instances import boxes_of
from gamesolve.compiler.language.truth import truth
from gamesolve.compiler.language.types import (
    FALSE,
    Atom,
    Container,
    Known,
    Static,
    Union,
    Value,
    boolean,
    class_of,
    is_flat,
    known,
    record,
)
from gamesolve.compiler.library import ordering
from gamesolve.compiler.library.registers import ROOM, SEALED
from gamesolve.compiler.records import record_fields

FEW_ITEMS = 8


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
            if result := implemented(out, out.call(method, receiver, operand)):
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
    """Flat items are all compared without a branch. Any other only if those before it were equal."""
    items = [sequences.tuple_items(out, each) for each in (left, right)]
    short = min([each for each in items if each is not None], key=len, default=None)
    if short is None or (len(short) > FEW_ITEMS and None in items):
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
            also = truth(out, equal(out, *pair))
            same = also if same == "1" else out.op("and", same, also)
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
    """Whether every Python promises what `is` says of it, as none does for ints, strings and tuples."""
    return (
        isinstance(constant, bool | Enum | list | set | dict)
        or class_member(constant.__class__, "__eq__") is object.__eq__
        or constant is None
    )
