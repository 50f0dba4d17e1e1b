"""The Python class of a value, and the methods that it has."""

import enum
from collections.abc import Callable, Sequence
from functools import cache, partial
from types import FunctionType
from typing import Any

from gamesolve.compiler.language.conversions import test_atom
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.types import (
    NONE,
    Atom,
    Keywords,
    Known,
    Method,
    Parent,
    Record,
    Union,
    Value,
    class_of,
    known,
    options_of,
    parts_of,
)
from gamesolve.compiler.library import boxes
from gamesolve.compiler.library.constants import Varying
from gamesolve.compiler.library.models import MODELS
from gamesolve.compiler.modelled import CACHED_FUNCTION, unmodelled_part
from gamesolve.compiler.records import is_generated, record_fields
from gamesolve.rules.source import is_authors

_STAND_INS: dict[type, str] = {Method: "a bound method", Keywords: "`**keywords`", Parent: "`super()`"}
"""They can be called or passed on, but in other ways are not the objects that Python has."""


def python_class(out: Emitter, value: Value) -> type | None:
    """The class that settles an operation on a value. One that is not modelled goes back to Python here.

    None if values of several classes, or closures or iterators, have this type.
    """
    kind = value.type
    if isinstance(kind, Known):
        reason = None if type(kind.value) is Varying else unmodelled_part(kind.value)
    elif isinstance(kind, Atom):
        reasons = (unmodelled_part(out.facts.atoms[code]) for code in sorted(kind.codes))
        reason = out.facts.once(("unmodelled", kind), lambda: next(filter(None, reasons), None))
    else:
        reason = _STAND_INS.get(kind.cls) if isinstance(kind, Record) else None
    if reason:
        out.hand_back(f"this use of {reason} is not compiled", "Use plain tuples, dataclasses and enums.")
    return any_class(out, value)


def any_class(out: Emitter, value: Value) -> type | None:
    """`python_class`, for an operation that is right whatever the class is like."""
    first, *others = classes_of(out, value)
    return None if others else first


def classes_of(out: Emitter, value: Value) -> Sequence[type | None]:
    if not isinstance(kind := value.type, Atom):
        return [class_of(kind)]
    return out.facts.once(("classes", kind), lambda: list(dict.fromkeys(map(type, out.facts.members(kind)))))


def is_mixed(out: Emitter, value: Value) -> bool:
    return isinstance(value.type, Union) or len(classes_of(out, value)) > 1


def by_class(out: Emitter, value: Value, emit: Callable[[Value], Value | None]) -> Value:
    """Emit code for each class that a value may have."""
    if isinstance(value.type, Union):
        return out.cases(value, lambda option: by_class(out, option, emit))
    if not isinstance(value.type, Atom):
        return emit(value) or NONE
    members, classes = out.facts.members(value.type), classes_of(out, value)
    label: Label = []
    for cls in classes:
        own = [member for member in members if type(member) is cls]
        narrow = known(own[0]) if len(own) == 1 else Value(out.facts.atom(own), value.words)
        with out.within("class", cls):
            if cls is classes[-1]:
                out.reach(label, partial(emit, narrow))
            else:
                is_own = test_atom(out, value, [type(member) is cls for member in members])
                out.divert(is_own, partial(emit, narrow), label)
    return out.land(label)


@cache
def class_member(cls: Any, name: str) -> Any:
    """What a class or its bases define under a name, without running any descriptor; else None."""
    if cls is type(None) and name != "__bool__":
        cls = object  # since Python 3.12, None has its own copies of what it used to inherit
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None) if cls else None


def authors_method(cls: type | None, name: str) -> Any:
    """A method that the author wrote; else None."""
    method = class_member(cls, name)
    inner = method.__wrapped__ if type(method) is CACHED_FUNCTION else method
    return (
        method if isinstance(inner, FunctionType) and is_authors(inner) and not is_generated(inner) else None
    )


def method_of(out: Emitter, value: Value, name: str) -> Any:
    """The author's method of that name, or a builtin one that the library models; else None."""
    cls = python_class(out, value)
    member = class_member(cls, name)
    return member if authors_method(cls, name) or (callable(member) and member in MODELS) else None


def has_authors_method(out: Emitter, value: Value, *names: str) -> bool:
    """Whether a constant's or an atom's class has the author's own version of a special method."""
    return any(authors_method(cls, name) for cls in classes_of(out, value) for name in names)


def implemented(out: Emitter, result: Value) -> Value | None:
    """None for `NotImplemented`."""
    if result.is_known:
        return None if result.constant is NotImplemented else result
    atoms = [each for each in options_of(result.type) if isinstance(each, Atom)]
    if atoms and any(each is NotImplemented for each in out.facts.members(atoms[0])):
        out.hand_back("an operator that only sometimes gives NotImplemented is not compiled")
    return result


def acts_as_int(cls: type | None) -> bool:
    """True for int, bool and an IntEnum."""
    return cls is not None and issubclass(cls, int) and not issubclass(cls, enum.Flag)


def fixed_items(out: Emitter, value: Value) -> list[Value] | None:
    """The parts of a record, constant or not; None for any other value. Fields come out of their boxes."""
    if isinstance(value.type, Record):
        parts, cls = parts_of(value), value.type.cls
    elif value.is_known and (constants := out.facts.parts(value.constant)) is not None:
        parts, cls = list(map(known, constants)), type(value.constant)
    else:
        return None
    if cls in out.facts.layouts:
        for place in range(len(parts := parts[: len(record_fields(cls) or parts)])):
            with out.within("box", place):
                parts[place] = out.call(boxes.contents, parts[place])
    return parts
