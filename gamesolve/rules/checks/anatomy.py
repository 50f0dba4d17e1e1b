"""What a value is made of, whatever its own `==` cares to compare."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator
from copy import copy
from enum import Enum
from fractions import Fraction
from operator import is_
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from gamesolve.rules.state_size import compared_names

_ATOMS = frozenset({int, str, bytes, type(None)})
_SCALARS = (bool, float)
_COMPARED_WHOLE = _ATOMS | {*_SCALARS, Fraction, frozenset}
_WHOLES = (Enum, type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)
_DEEPEST = 12
_MOST_OBJECTS = 200


def is_plain(value: object, depth: int = 0) -> bool:
    """Whether a value cannot change, and has no attributes."""
    if type(value) is tuple or type(value) is frozenset:
        return _ATOMS.issuperset(map(type, value)) or (
            depth < _DEEPEST and all(is_plain(part, depth + 1) for part in value)
        )
    return type(value) in _ATOMS


def hides_nothing(value: object) -> bool:
    """Whether no rule can tell a value from one that is equal to it. A set has an order, and 1.0 equals 1."""
    return _is_made_of(_ATOMS, value)


def hides_no_field(value: object) -> bool:
    """Whether equality compares every part of a value."""
    return _is_made_of(_COMPARED_WHOLE, value)


def _is_made_of(kinds: frozenset[type], value: Any, depth: int = 0) -> bool:
    """Through tuples, and through classes that compare all their fields."""
    kind: Any = type(value)
    if (kind in kinds and kind is not frozenset) or isinstance(value, Enum):
        return True
    if kind in kinds or (kind.__eq__ is tuple.__eq__ and not hasattr(value, "__dict__")):
        parts: Collection[object] = value
    elif (names := compared_names(kind)) and len(names) == len(inside := attributes(value)):
        parts = inside.values()
    else:
        return False
    if _ATOMS.issuperset(map(type, parts)) or depth >= _DEEPEST:
        return True
    return all(_is_made_of(kinds, part, depth + 1) for part in parts)


def anatomy(value: object, game: object, *, sets_in_order: bool = True) -> Hashable:
    """A frozen copy of a value's parts, to a bounded depth. A reference to the game is not followed."""
    objects = 0

    def dissect(part: Any, depth: int) -> Any:
        nonlocal objects
        if type(part) in _ATOMS or (type(part) is tuple and _ATOMS.issuperset(map(type, part))):
            return part
        if type(part) in _SCALARS:
            return type(part), repr(part)
        if depth <= _DEEPEST and (type(part) is tuple or (type(part) is frozenset and sets_in_order)):
            return type(part), tuple([dissect(each, depth + 1) for each in part])
        if part is game or isinstance(part, _WHOLES):
            return id(part)
        kind, inside = type(part), attributes(part)
        objects += bool(inside)
        if depth > _DEEPEST or (inside and objects > _MOST_OBJECTS):
            return kind
        content: Hashable = None
        if isinstance(part, tuple | list | deque):
            content = tuple([dissect(each, depth + 1) for each in part])
        elif isinstance(part, set | frozenset):
            content = frozenset([dissect(each, depth + 1) for each in part])
        elif isinstance(part, dict):
            content = frozenset([dissect(each, depth + 1) for each in part.items()])
        elif hasattr(kind, "tobytes"):
            content = part.tobytes()
        elif isinstance(part, int | float | str) or (not inside and not _inherits(kind, "__repr__")):
            content = repr(part)
        return kind, content, frozenset([(name, dissect(each, depth + 1)) for name, each in inside.items()])

    whole: Hashable = dissect(value, 0)
    return whole


def reordered(value: Any, depth: int = 0) -> Any:
    """An equal value whose sets were filled in another order. The value itself, if they list the same."""
    kind: Any = type(value)
    if kind in _ATOMS or depth > _DEEPEST:
        return value
    if kind is frozenset:
        members = [reordered(each, depth + 1) for each in value]
        # Members that compete for a slot come in the order of their arrival. A dict asks for more slots.
        others = frozenset(reversed(members)), frozenset(dict.fromkeys(members))
        return next((other for other in others if not all(map(is_, other, value))), value)
    if kind is tuple or (isinstance(value, tuple) and hasattr(kind, "_make")):
        parts = [reordered(each, depth + 1) for each in value]
        return value if all(map(is_, parts, value)) else tuple.__new__(kind, parts)
    twin = value
    for name in compared_names(kind):
        if (part := reordered(getattr(value, name), depth + 1)) is not getattr(value, name):
            twin = copy(value) if twin is value else twin
            object.__setattr__(twin, name, part)
    return twin


def attributes(value: object) -> dict[str, Any]:
    """What an object keeps in its `__dict__` and its slots."""
    found = dict(getattr(value, "__dict__", ()))
    for kind in type(value).__mro__:
        if vars(kind).get("__slots__"):
            for name, slot in vars(kind).items():
                if isinstance(slot, MemberDescriptorType):
                    try:
                        found[name] = slot.__get__(value)
                    except AttributeError:
                        continue
    return found


def unequal_part(first: Any, second: Any, depth: int = 0) -> Any:
    """The innermost part that keeps two values of the same anatomy from being equal."""
    if not _inherits(type(first), "__eq__") and depth < _DEEPEST:
        for one, other in _paired_parts(first, second):
            if one is not other and (one == other) is False:
                return unequal_part(one, other, depth + 1)
    return first


def differing_fields(first: object, second: object, game: object) -> list[str]:
    """The attributes in which two objects differ."""
    one, other = attributes(first), attributes(second)
    return [name for name in one if name in other and anatomy(one[name], game) != anatomy(other[name], game)]


def _inherits(kind: type, method: str) -> bool:
    return getattr(kind, method) is getattr(object, method)


def _paired_parts(first: Any, second: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(first, tuple | list | frozenset):
        yield from zip(first, second, strict=False)
    other = attributes(second)
    yield from ((part, other.get(name)) for name, part in attributes(first).items())
