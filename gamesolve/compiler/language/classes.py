"""The Python class of a value, and the methods that it has."""

import enum
import inspect
from collections.abc import Callable
from functools import cache, partial
from types import FunctionType
from typing import Any

from gamesolve.compiler.language.conversions import test_atom
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.flow import Label
from gamesolve.compiler.language.types import (
    NONE,
    Atom,
    Known,
    Record,
    Union,
    Value,
    class_of,
    known,
    parts_of,
)
from gamesolve.compiler.records import is_generated
from gamesolve.rules.source import is_authors


def python_class(out: Emitter, value: Value) -> type | None:
    """None if values of several classes, or closures or iterators, have this type."""
    if not isinstance(value.type, Atom):
        return class_of(value.type)
    first, *others = map(type, out.facts.members(value.type))
    return first if others.count(first) == len(others) else None


def is_mixed(out: Emitter, value: Value) -> bool:
    return isinstance(value.type, Union) or (isinstance(value.type, Atom) and not python_class(out, value))


def by_class(out: Emitter, value: Value, emit: Callable[[Value], Value | None]) -> Value:
    """Emit code for each class that a value may have."""
    if isinstance(value.type, Union):
        return out.cases(value, lambda option: by_class(out, option, emit))
    if not isinstance(value.type, Atom):
        return emit(value) or NONE
    members = out.facts.members(value.type)
    classes = list(dict.fromkeys(map(type, members)))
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
    inner = inspect.unwrap(method) if hasattr(method, "cache_info") else method
    return (
        method if isinstance(inner, FunctionType) and is_authors(inner) and not is_generated(inner) else None
    )


@cache
def acts_as_int(cls: type | None) -> bool:
    """True for int and bool, and for an IntEnum that has no operators of its own."""
    if not cls or not issubclass(cls, int) or issubclass(cls, enum.Flag):
        return False
    own = {name for name in vars(int) if name[:2] == "__"} - {"__new__", "__repr__", "__format__"}
    return not any(authors_method(cls, name) for name in own)


def fixed_items(out: Emitter, value: Value) -> list[Value] | None:
    """The parts of a record, constant or not; None for any other value."""
    if isinstance(value.type, Record):
        return parts_of(value)
    parts = out.facts.parts(value.constant) if isinstance(value.type, Known) else None
    return None if parts is None else list(map(known, parts))
