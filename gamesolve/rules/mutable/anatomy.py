"""What a value is made of, whatever its own `==` cares to compare."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator
from copy import copy
from fractions import Fraction
from itertools import chain, repeat
from operator import is_
from typing import Any

from gamesolve.rules.mutable.freezing import WHOLES
from gamesolve.rules.mutable.frozen import (
    MAPPINGS,
    Aside,
    Frozen,
    Unordered,
    frozen_parts,
    is_kept,
    sharing,
    thawed,
)
from gamesolve.rules.mutable.reach import attributes
from gamesolve.rules.state_size import compared_names

_ATOMS = frozenset({int, str, bytes, type(None)})
_SCALARS = (bool, float, complex)
TOLD_BY_EQUALITY = _ATOMS | {bool, Fraction}
"""Two equal values of one such type are the same in every way. 0.0 and -0.0 are not."""
_DEEPEST = 12
_MOST_OBJECTS = 200


def is_plain(value: object, depth: int = 0) -> bool:
    """Whether a value cannot change, and has no attributes."""
    if type(value) is tuple or type(value) is frozenset:
        return _ATOMS.issuperset(map(type, value)) or (
            depth < _DEEPEST and all(is_plain(part, depth + 1) for part in value)
        )
    return type(value) in _ATOMS


def hides_a_field(value: Any, depth: int = 0) -> bool:
    """Whether a value holds an object with an attribute that equality may pass over."""
    kind: Any = type(value)
    if kind in TOLD_BY_EQUALITY or isinstance(value, WHOLES) or depth >= _DEEPEST:
        return False
    if kind is Frozen or kind is Unordered:
        return any(isinstance(part, Aside) or hides_a_field(part, depth + 1) for part in value)
    inside = attributes(value)
    parts = value if isinstance(value, tuple | frozenset) else inside.values()
    return len(inside) > len(compared_names(kind)) or any(map(hides_a_field, parts, repeat(depth + 1)))


def _is_flat(parts: Collection[Any]) -> bool:
    """Whether the parts are all atoms, or all tuples of atoms, as a board's are. This needs no recursion."""
    kinds = set(map(type, parts))
    return _ATOMS.issuperset(map(type, chain.from_iterable(parts)) if kinds == {tuple} else kinds)


def is_same_inside(first: Any, second: Any, depth: int = 0) -> bool:
    """Whether two values are plainly alike but for the order of sets. If not, `anatomy` can tell."""
    kind: Any = type(first)
    if first is second or kind is not type(second) or depth >= _DEEPEST:
        return first is second
    if kind in TOLD_BY_EQUALITY:
        return bool(first == second)
    if kind in _SCALARS:
        return bool(first == second) and repr(first) == repr(second)
    if kind is tuple or (isinstance(first, tuple) and not hasattr(first, "__dict__")):
        parts, twins = first, second
    elif kind is Unordered:
        parts, twins = first.order, second.order
    elif kind is frozenset and first == second:
        if set(map(id, first)).issuperset(map(id, second)) or (_is_flat(first) and _is_flat(second)):
            return True
        parts, twins = first, list(map(dict(zip(second, second, strict=True)).get, first))
    elif _inherits(kind, "__new__") and list(one := attributes(first)) == list(other := attributes(second)):
        # Objects may refer to each other in a ring, so few levels of them are followed.
        parts, twins, depth = one.values(), other.values(), depth + _DEEPEST // 4
    else:
        return False
    if len(parts) != len(twins):
        return False
    for part, twin in zip(parts, twins, strict=True):
        if part is not twin and not is_same_inside(part, twin, depth + 1):
            return False
    return True


def anatomy(value: object, game: object, *, sets_in_order: bool = True) -> Hashable:
    """A frozen copy of a value's parts, to a bounded depth. A reference to the game is not followed."""
    objects, frozen = 0, list[int]()

    def dissect(part: Any, depth: int) -> Any:
        nonlocal objects
        if type(part) in _ATOMS or (type(part) is tuple and _ATOMS.issuperset(map(type, part))):
            return part
        if type(part) in _SCALARS:
            return type(part), repr(part)
        if depth <= _DEEPEST and (type(part) is tuple or type(part) is frozenset):
            parts = [dissect(each, depth + 1) for each in part]
            return type(part), tuple(parts) if sets_in_order or type(part) is tuple else frozenset(parts)
        if part is game or isinstance(part, WHOLES):
            return id(part)
        if type(part) is Frozen:
            frozen.append(id(part))
            # Where nothing of a kept object can be read, no two are known to be alike.
            alone = id(part[2].held) if is_kept(part) and _is_opaque(part[2].held) else None
            return part[0], alone, *[dissect(each, depth + 1) for each in part[1:]]
        if type(part) is Unordered:
            members = [dissect(each, depth + 1) for each in part.order]
            return tuple(members) if sets_in_order else frozenset(members)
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
            content = (tuple if sets_in_order else frozenset)(
                [dissect(each, depth + 1) for each in part.items()]
            )
        elif hasattr(kind, "tobytes"):
            content = part.tobytes()
        elif isinstance(part, int | float | str) or (not inside and not _inherits(kind, "__repr__")):
            content = repr(part)
        return kind, content, frozenset([(name, dissect(each, depth + 1)) for name, each in inside.items()])

    whole: Hashable = dissect(value, 0)
    return (whole, sharing(value)) if len(set(frozen)) < len(frozen) else whole


def _is_opaque(value: object) -> bool:
    return not attributes(value) and not isinstance(value, Collection)


def key_orders(value: object) -> frozenset[Hashable]:
    """The keys of each dict in a frozen value, in order."""
    return frozenset(_keys(part) for _, part in frozen_parts(value) if part[0] in MAPPINGS)


def _keys(mapping: Frozen) -> Hashable:
    return tuple([key for key, _ in mapping[1].order])


def reordered(value: Any, steady: Collection[Hashable] = (), turn: int = 0, depth: int = 0) -> Any:
    """An equal value whose sets and dicts were filled in another order. Itself, if they list the same.

    A dict with one of the `steady` orders of keys is left so: it is a record, which play gives in no other.
    Others that can change are reversed, or with a `turn` begin so many members on.
    """
    kind: Any = type(value)
    if kind in TOLD_BY_EQUALITY or depth > _DEEPEST:
        return value
    if kind is frozenset:
        members = (
            list(value) if _is_flat(value) else [reordered(each, steady, turn, depth + 1) for each in value]
        )
        # Members that compete for a slot come in the order of their arrival. A dict asks for more slots.
        others = frozenset(reversed(members)), frozenset(dict.fromkeys(members))
        return next((other for other in others if not all(map(is_, other, value))), value)
    if kind is Frozen and len(value) > 1 and type(unordered := value[1]) is Unordered:
        order = [reordered(each, steady, turn, depth + 1) for each in unordered.order]
        if value[0] not in MAPPINGS or _keys(value) not in steady:
            first = turn % max(1, len(order))
            order = order[first:] + order[:first] if first else order[::-1]
        is_same = all(map(is_, order, unordered.order))
        return value if is_same else Frozen((value[0], Unordered.of(tuple(order), unordered), *value[2:]))
    if kind in (tuple, Frozen) or (isinstance(value, tuple) and hasattr(kind, "_make")):
        if _is_flat(value):
            return value
        parts = [reordered(each, steady, turn, depth + 1) for each in value]
        return value if all(map(is_, parts, value)) else tuple.__new__(kind, parts)
    twin = value
    for name in compared_names(kind):
        if (part := reordered(getattr(value, name), steady, turn, depth + 1)) is not getattr(value, name):
            twin = copy(value) if twin is value else twin
            object.__setattr__(twin, name, part)
    return twin


def unequal_part(first: object, second: object, depth: int = 0) -> Any:
    """The innermost part that keeps two values of the same anatomy from being equal."""
    if not _inherits(type(first), "__eq__") and depth < _DEEPEST:
        for one, other in _paired_parts(first, second):
            if one is not other and (one == other) is False:
                return unequal_part(one, other, depth + 1)
    return first


def differing_fields(first: object, second: object, game: object) -> list[str]:
    """The attributes in which two objects differ."""
    one, other = attributes(thawed(first)), attributes(thawed(second))
    return [name for name in one if name in other and anatomy(one[name], game) != anatomy(other[name], game)]


def _inherits(kind: type, method: str) -> bool:
    return getattr(kind, method) is getattr(object, method)


def _paired_parts(first: Any, second: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(first, tuple | list | frozenset):
        yield from zip(first, second, strict=False)
    other = attributes(second)
    yield from ((part, other.get(name)) for name, part in attributes(first).items())
