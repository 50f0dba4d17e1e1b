"""Which classes the compiler understands. It is a list of what is allowed: anything else stays in Python."""

import dataclasses
import enum
from abc import ABC
from collections import Counter, defaultdict, deque, namedtuple
from fractions import Fraction
from functools import cached_property, lru_cache
from numbers import Number
from types import FunctionType, MappingProxyType, MemberDescriptorType, WrapperDescriptorType
from typing import Any, Final, Generic, Protocol

import attrs

from gamesolve.compiler.records import holds_only_fields, is_generated, record_fields
from gamesolve.rules.source import is_authors

CACHED_FUNCTION: Final = type(lru_cache(len))

_DATA = (int, float, str, bytes, bytearray, tuple, list, deque, dict, set, frozenset, Fraction)
_PLAIN_BASES = (object, ABC, Generic, Protocol)
_TUPLE_FIELD = type(vars(namedtuple("Pair", "first"))["first"])
_DESCRIPTORS = {
    *(FunctionType, CACHED_FUNCTION, WrapperDescriptorType, staticmethod, classmethod),
    *(property, cached_property, enum.property, MemberDescriptorType, _TUPLE_FIELD),
}


def _special(names: str) -> frozenset[str]:
    return frozenset(f"__{name}__" for name in names.split())


# Machine code never calls these, or else looks for them at the one place where it would.
_HARMLESS = _special(
    "init new post_init attrs_init attrs_pre_init attrs_post_init repr str format call copy deepcopy replace "
    "reduce reduce_ex getstate setstate getnewargs doc dict weakref new_member "
    "init_subclass subclasshook class_getitem annotate annotate_func"
)
_OPERATORS = _special(
    "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift radd rsub rmul "
    "neg pos invert abs lt le gt ge"
)
# The library takes a tuple's items and a number's value as they are, so only other classes may have these.
_COLLECTION = _special("bool len iter reversed contains getitem")
_READS_FIELDS = _special("init eq ne hash lt le gt ge")


def unmodelled_part(value: Any) -> str | None:
    """What keeps a value from being compiled, as a phrase; None if nothing does."""
    cls: Any = type(value)
    if cls is int or cls is str:
        return None
    if reason := unmodelled_class(cls):
        return reason
    if isinstance(value, Number) and value != value:
        return "NaN"  # a container finds it by identity, though it equals nothing
    if cls is deque and value.maxlen is not None:
        return "a deque with `maxlen`"
    if cls is MappingProxyType and type(value.copy()) is not dict:
        return "a proxy for other than a dict"
    if record_fields(cls) is not None and not holds_only_fields(value):
        return f"a {cls.__name__} that holds more than its fields"
    return None


@lru_cache(maxsize=256)
def unmodelled_class(cls: Any) -> str | None:
    """`unmodelled_part`, for what all the instances of a class share."""
    if cls in _DATA or cls in (bool, Counter, defaultdict):
        return None
    is_named_tuple = issubclass(cls, tuple) and record_fields(cls) is not None
    allowed = (int, str) if issubclass(cls, enum.Enum) else (tuple,) if is_named_tuple else ()
    for base in cls.__mro__:
        if is_authors(base):
            if part := _unmodelled_member(cls, base):
                return f"a {cls.__name__}, with its {part},"
        elif base not in allowed and (base in _DATA or (is_authors(cls) and not _is_plain_base(base))):
            return f"a {cls.__name__}, which is a kind of {base.__name__},"
    return f"a {cls.__name__}, whose metaclass is its own," if is_authors(type(cls)) else None


def _is_plain_base(base: type) -> bool:
    return base in _PLAIN_BASES or base.__module__.partition(".")[0] in ("enum", "gamesolve")


def _unmodelled_member(cls: Any, owner: type) -> str | None:
    fields = {field.name for field in record_fields(cls) or ()}
    for name, member in vars(owner).items():
        is_descriptor = hasattr(type(member), "__get__")
        if name in fields:
            is_stored = type(member) in (MemberDescriptorType, _TUPLE_FIELD)
            is_modelled = is_stored or not (is_descriptor or issubclass(cls, tuple))
        elif name.startswith("__") and name.endswith("__"):
            is_modelled = not (is_descriptor or callable(member)) or _is_modelled(cls, owner, name, member)
        else:
            is_modelled = not is_descriptor or type(member) in _DESCRIPTORS
        if not is_modelled:
            return f"`{name}`"
    return None


def _is_modelled(cls: Any, owner: type, name: str, method: object) -> bool:
    if is_generated(method):
        is_overridden = next(base for base in cls.__mro__ if name in vars(base)) is not owner
        return is_overridden or name not in _READS_FIELDS or _reads_every_field(cls, owner)
    is_copied = any(vars(base).get(name) is method for base in cls.__mro__ if not is_authors(base))
    if is_copied or name in _HARMLESS:
        return True
    if type(method) not in (FunctionType, CACHED_FUNCTION) or issubclass(cls, int | str):
        return False
    return name in _OPERATORS or (name in _COLLECTION and not issubclass(cls, tuple))


def _reads_every_field(cls: Any, owner: Any) -> bool:
    """Whether the methods that were generated for `owner` treat all of `cls`'s fields, each as it is."""
    if record_fields(cls) is None:
        # Its instances are constants. They are equal by identity, or else are never compared.
        return not any(name in vars(owner) for name in _READS_FIELDS - {"__init__"})
    if dataclasses.is_dataclass(owner):
        return not attrs.has(cls) and dataclasses.fields(owner) == dataclasses.fields(cls)
    fields = attrs.fields(owner)
    return fields == attrs.fields(cls) and not any(each.order_key for each in fields)
