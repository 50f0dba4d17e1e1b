"""What a game's code can reach without being given it: its constants, and the attributes that it assigns."""

import dis
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from gamesolve.rules.mutable.frozen import ATOMS
from gamesolve.rules.source import is_authors, names_used, nested_code

ANY_ATTRIBUTE = "*"

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__attrs_post_init__", "__setstate__")
_WRAPPED = ("__wrapped__", "__func__", "fget", "fset", "func")


def reached(root: object, but: object = None) -> Iterator[Any]:
    """The objects that can be had from one by attributes, items, and the globals that functions name."""
    found, met = [root], {id(root), id(but)}
    for value in found:
        yield value
        for part in _referents(value):
            if type(part) not in ATOMS and id(part) not in met:
                met.add(id(part))
                found.append(part)


def _referents(value: object) -> Iterable[Any]:
    if isinstance(value, dict):
        return *value, *value.values()
    if isinstance(value, tuple | list | set | frozenset | deque):
        return value
    if isinstance(value, FunctionType):
        return _named_by(value) if is_authors(value) else [getattr(value, "__wrapped__", None)]
    if isinstance(value, type):
        return [*vars(value).values(), *value.__bases__] if is_authors(value) else ()
    if is_authors(type(value)) or type(value).__name__ == "SimpleNamespace":
        return type(value), *attributes(value).values()
    is_wrapper = callable(value) or hasattr(type(value), "__get__")
    return [getattr(value, name, None) for name in _WRAPPED] if is_wrapper else ()


def _named_by(function: FunctionType) -> list[Any]:
    names = names_used(function)
    found = [*map(function.__globals__.get, names), function.__defaults__, function.__kwdefaults__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):
            found.append(cell.cell_contents)
    modules = [each for each in found if isinstance(each, ModuleType) and is_authors(each)]
    return [*found, *(vars(module).get(name) for module in modules for name in names)]


def assigned_names(values: Iterable[object]) -> set[str]:
    """The attributes that the functions among these may set once an object is made."""
    functions = (each for each in values if isinstance(each, FunctionType) and is_authors(each))
    return {
        name for each in functions if each.__name__ not in _CONSTRUCTORS for name in stored_by(each.__code__)
    }


@lru_cache(maxsize=1024)
def stored_by(function: CodeType) -> tuple[str, ...]:
    """In the order of the code, with `ANY_ATTRIBUTE` if a name may be computed."""
    names: list[str] = []
    for code in nested_code(function):
        steps = dis.get_instructions(code)
        names += [step.argval for step in steps if step.opname in ("STORE_ATTR", "DELETE_ATTR")]
        names += [ANY_ATTRIBUTE] * bool({"setattr", "__dict__", "vars"}.intersection(code.co_names))
    return tuple(names)


def attributes(value: object) -> dict[str, Any]:
    """What an object keeps in its `__dict__` and its slots."""
    found = dict(getattr(value, "__dict__", ()))
    kind: Any = type(value)
    for name, slot in slots_of(kind):
        try:
            found[name] = slot.__get__(value)
        except AttributeError:
            continue
    return found


@lru_cache(maxsize=64)
def slots_of(kind: type) -> list[tuple[str, MemberDescriptorType]]:
    members = (each for base in kind.__mro__ if vars(base).get("__slots__") for each in vars(base).items())
    return [(name, slot) for name, slot in members if isinstance(slot, MemberDescriptorType)]
