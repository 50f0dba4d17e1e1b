"""What a value is made of, whatever its own `==` cares to compare."""

from collections import deque
from collections.abc import Hashable, Iterator
from enum import Enum
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

_ATOMS = frozenset({int, str, bytes, type(None)})
_WHOLES = (Enum, type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)
_DEEPEST = 12
_MOST_OBJECTS = 200


def is_plain(value: object, depth: int = 0) -> bool:
    """Whether a value can neither change nor hide anything from `==`."""
    if type(value) is tuple or type(value) is frozenset:
        return _ATOMS.issuperset(map(type, value)) or (
            depth < _DEEPEST and all(is_plain(part, depth + 1) for part in value)
        )
    return type(value) in _ATOMS


def anatomy(value: object, game: object) -> Hashable:
    """A frozen copy of a value's parts, to a bounded depth. A reference to the game is not followed."""
    objects = 0

    def dissect(part: Any, depth: int) -> Any:
        nonlocal objects
        if is_plain(part):
            return part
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
