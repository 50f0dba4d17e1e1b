"""Telling what an author wrote in a class from what Python, dataclasses and attrs generated."""

import dataclasses
import inspect
from collections.abc import Iterator
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any

import attrs

from gamesolve.files.saves.fingerprint.reach import BOOKKEEPING
from gamesolve.rules.source import getter, is_authors

# What an enum's own `__new__` is renamed to differs between Pythons, and its work shows in the members.
_NEVER_RULES = ("__annotate__", "__annotate_func__", "__new_member__", "_new_member_")


def is_written(function: FunctionType) -> bool:
    """Whether the author wrote a function. A library's wrapper may bear the name of the author's module."""
    code, home = function.__code__, str(function.__globals__.get("__name__"))
    if code.co_filename.startswith("<attrs") or code.co_qualname.startswith("__create_fn__"):
        return False
    return is_authors(ModuleType(home)) and not home.startswith("namedtuple_")


def wrapped_by(wrapper: object) -> list[Any]:
    """What a library's decorator holds: the function itself, and for `singledispatch` each one registered."""
    dispatcher = getattr(wrapper, "dispatcher", wrapper)
    if hasattr(dispatcher, "dispatch") and hasattr(dispatcher, "registry"):
        return [dict(dispatcher.registry)]
    return [
        getattr(wrapper, name) for name in ("py_func", "pyfunc", "__wrapped__") if hasattr(wrapper, name)
    ][:1]


def written_members(kind: type) -> Iterator[tuple[str, Any]]:
    """The methods and constants of a class's own body, without an enum's members or a record's fields."""
    left_out = {*_NEVER_RULES, *(name for name, *_ in declared_fields(kind))}
    if issubclass(kind, Enum):
        left_out |= set(kind.__members__)
    for name, member in sorted(vars(kind).items()):
        if inspect.ismemberdescriptor(member):
            # attrs makes a slot of a cached property.
            yield from ((name, function) for function in filter(None, [getter(kind, name)]))
        elif name not in left_out and (not BOOKKEEPING.fullmatch(name) or _is_special_method(member)):
            yield name, member


def declared_fields(kind: Any) -> list[tuple[Any, ...]]:
    """Each field of a dataclass, attrs class or named tuple, with how it is filled and compared."""
    own = vars(kind)
    if "__attrs_attrs__" in own:
        return [
            (
                field.name,
                [] if field.default is attrs.NOTHING else [getattr(field.default, "factory", field.default)],
                getattr(field.converter, "converter", field.converter),
                *(field.eq, field.eq_key, field.order_key, field.init),
            )
            for field in own["__attrs_attrs__"]
        ]
    if "__dataclass_fields__" in own:
        return [
            (
                field.name,
                [each for each in (field.default, field.default_factory) if each is not dataclasses.MISSING],
                *(field.compare, field.init),
            )
            for field in dataclasses.fields(kind)
        ]
    if issubclass(kind, tuple) and "_fields" in own:
        return [(name, own.get("_field_defaults", {}).get(name)) for name in own["_fields"]]
    return []


def _is_special_method(member: object) -> bool:
    if isinstance(member, staticmethod | classmethod):
        return _is_special_method(member.__func__)
    if isinstance(member, FunctionType) and is_written(member):
        return True
    if inspect.isbuiltin(member) or inspect.ismethodwrapper(member):  # as in `__call__ = TABLE.get`
        return isinstance(member.__self__, dict | list | tuple | str | set | frozenset)
    return not isinstance(member, type) and any(
        isinstance(inner, dict) or _is_special_method(inner) for inner in wrapped_by(member)
    )
