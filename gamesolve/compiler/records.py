"""Named tuples, dataclasses and attrs classes, which are no more than their fields; and plain classes."""

import dataclasses
import inspect
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import attrs

from gamesolve.rules.mutable.freezing import WHOLES
from gamesolve.rules.mutable.reach import ANY_ATTRIBUTE, slots_of, stored_by
from gamesolve.rules.source import code_in, is_authors


class Field(NamedTuple):
    """One field, and how the generated `__init__` fills it."""

    name: str
    parameter: str | None
    """None if `__init__` does not take it."""
    default: Any = inspect.Parameter.empty
    factory: Any = None
    converter: Any = None
    validated: bool = False
    keyword_only: bool = False


def record_fields(cls: type) -> tuple[Field, ...] | None:
    """The fields of a class whose instances are equal just when all their fields are; else None."""
    return _record_fields(cls)


@lru_cache(maxsize=256)
def _record_fields(cls: Any) -> tuple[Field, ...] | None:
    if issubclass(cls, tuple):
        if not hasattr(cls, "_fields") or cls.__eq__ is not tuple.__eq__:
            return None
        defaults, names = getattr(cls, "_field_defaults", {}), getattr(cls, "_fields", ())
        return tuple(Field(name, name, defaults.get(name, inspect.Parameter.empty)) for name in names)
    owner = next(each for each in cls.__mro__ if "__eq__" in vars(each))
    if not is_generated(vars(owner)["__eq__"]):
        return None
    if dataclasses.is_dataclass(cls):
        own = dataclasses.fields(cls)
        whole = own == dataclasses.fields(owner) and all(each.compare and each.hash is None for each in own)
        return tuple(map(_dataclass_field, own)) if whole else None
    if attrs.has(cls):
        found = attrs.fields(cls)
        whole = len(found) == len(attrs.fields(owner)) and all(
            each.eq and each.order and not each.eq_key and each.hash is None for each in found
        )
        return tuple(map(_attrs_field, found)) if whole else None
    return None


def is_plain_class(cls: Any) -> bool:
    """Whether it is the author's, and its instances are attributes that are equal only to themselves."""
    return is_authors(cls) and cls.__eq__ is object.__eq__ and not issubclass(cls, WHOLES)


@lru_cache(maxsize=256)
def changing_attributes(cls: Any, seen: tuple[str, ...]) -> tuple[str, ...]:
    """Any fields, then the attributes that were seen, and those that the class's own methods set."""
    members = [each for base in cls.__mro__ if is_authors(base) for each in vars(base).values()]
    stored = [name for code in code_in(members) for name in stored_by(code) if name != ANY_ATTRIBUTE]
    slots = {name for name, _ in slots_of(cls)}
    possible = [name for name in stored if cls.__dictoffset__ or name in slots]
    return tuple(dict.fromkeys([*(field.name for field in record_fields(cls) or ()), *seen, *possible]))


def is_generated(function: Any) -> bool:
    """Whether dataclasses, attrs or namedtuple wrote this method, and not the class's author."""
    code = getattr(function, "__code__", None)
    return code is not None and (
        code.co_qualname.startswith("__create_fn__")
        or code.co_filename.startswith("<attrs generated")
        or "_tuple_new" in function.__globals__
        or function.__globals__.get("__name__") == "attr._make"
    )


def field_values(record: object) -> tuple[object, ...]:
    if isinstance(record, tuple):
        return tuple(record)
    return tuple(getattr(record, field.name) for field in record_fields(type(record)) or ())


def holds_only_fields(record: object) -> bool:
    """False if an instance has further attributes, which a copy made from its fields would lack."""
    cls = type(record)
    names = {field.name for field in record_fields(cls) or ()}
    return all(hasattr(record, name) for name in names) and all(
        name in names or name.startswith("_attrs") or isinstance(getattr(cls, name, None), cached_property)
        for name in getattr(record, "__dict__", ())
    )


def assembled(cls: type, values: Sequence[object]) -> Any:
    """An instance with these fields. Converters and validators have had their turn, and do not run again."""
    if issubclass(cls, tuple):
        return tuple.__new__(cls, values)
    record: Any = object.__new__(cls)
    for field, value in zip(record_fields(cls) or (), values, strict=True):
        object.__setattr__(record, field.name, value)
    if "_attrs_cached_hash" in getattr(getattr(cls.__hash__, "__code__", None), "co_names", ()):
        object.__setattr__(record, "_attrs_cached_hash", None)
    return record


def _dataclass_field(field: "dataclasses.Field[Any]") -> Field:
    missing = dataclasses.MISSING
    return Field(
        field.name,
        field.name if field.init else None,
        inspect.Parameter.empty if field.default is missing else field.default,
        None if field.default_factory is missing else field.default_factory,
        keyword_only=field.kw_only is True,
    )


def _attrs_field(field: Any) -> Field:
    factory = getattr(field.default, "factory", None)
    return Field(
        field.name,
        field.alias if field.init else None,
        inspect.Parameter.empty if field.default is attrs.NOTHING or factory else field.default,
        factory,
        field.converter,
        bool(field.validator or getattr(field.default, "takes_self", False)),
        field.kw_only,
    )
