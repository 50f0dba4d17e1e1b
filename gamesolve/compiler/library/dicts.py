"""Dicts, Counters and defaultdicts: a list of keys, a list of values, and a hash index if they are long."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from types import GeneratorType, MappingProxyType
from typing import Any, ClassVar

from gamesolve.compiler.library.annotations import Item, Key
from gamesolve.compiler.library.boxes import Fields, fill
from gamesolve.compiler.library.constants import SCANNED, SPREAD
from gamesolve.compiler.library.hashing import hash_of, require_hashable
from gamesolve.compiler.library.lists import close_gap, listed, shorten
from gamesolve.compiler.library.models import StandIn, by_class, method, models
from gamesolve.compiler.library.primitives import (
    at,
    box_for,
    box_names,
    changing,
    each_part,
    each_stored,
    extend,
    is_known,
    make,
    make_like,
    parts,
    push,
    put,
    register,
    require,
    set_register,
    shift_right,
    unsupported,
    wrapping_mul,
)
from gamesolve.compiler.library.registers import DELETIONS

_MISSING = object()
READABLE = dict, MappingProxyType
_KEYS, _VALUES, _ITEMS = [type(getattr({}, name)()) for name in ("keys", "values", "items")]


class Located(StandIn):
    """A dict of the states. Its index has a slot for each key that they have, and any other is looked for."""

    locate: ClassVar[Any]
    """From a key to its slot, or -1."""


def lists_of(mapping: dict[Key, Item]) -> tuple[list[Key], list[Item], list[int], *tuple[Any, ...]]:
    """The keys, the values and the index. A dict of `Fields` has none, and takes a way of its own or none."""
    if isinstance(mapping, Fields):
        unsupported(
            "a key is added to a dict of fields in the state, or removed", "Give it every key at once."
        )
    return parts(mapping)


def _first_slot(key: object) -> int:
    return shift_right(wrapping_mul(hash_of(key), SPREAD), 32)


def find(mapping: dict[Key, Item], key: Key) -> int:
    """The place of a key, or -1."""
    keys, _, index = lists_of(mapping)[:3]
    if isinstance(mapping, Located) or len(index) == 0:
        require_hashable(key)
        if isinstance(mapping, Located) and (slot := mapping.locate(key)) >= 0:
            return at(index, slot) - 1
        for place in range(len(keys)):
            if at(keys, place) == key:
                return place
        return -1
    slot = _first_slot(key)
    while number := at(index, slot & (len(index) - 1)):
        if at(keys, number - 1) == key:
            return number - 1
        slot += 1
    return -1


def append(mapping: dict[Key, Item], key: Key, value: Item) -> None:
    """Add a key that is absent."""
    keys, values, index = lists_of(mapping)[:3]
    push(keys, key)
    push(values, value)
    if isinstance(mapping, Located):
        if (slot := mapping.locate(key)) >= 0:
            put(index, slot, len(keys))
        return
    if len(keys) <= SCANNED and len(index) == 0:
        return
    first = len(keys) - 1
    if 2 * len(keys) > len(index):
        first = 0
        shorten(index, 0)
        for _ in range(1 << (4 * len(keys)).bit_length()):
            push(index, 0)
    for place in range(first, len(keys)):
        slot = _first_slot(at(keys, place))
        while at(index, slot & (len(index) - 1)):
            slot += 1
        put(index, slot & (len(index) - 1), place + 1)


def changing_dict(mapping: dict[Key, Item]) -> None:
    changing(lists_of(mapping)[0])


def _delete(mapping: dict[Key, Item], place: int) -> object:
    keys, values, index = lists_of(mapping)[:3]
    value = at(values, place)
    close_gap(keys, place)
    close_gap(values, place)
    if isinstance(mapping, Located):
        for slot in range(len(index)):
            number = at(index, slot)
            put(index, slot, 0 if number == place + 1 else number - (number > place))
    else:
        shorten(index, 0)
    set_register(DELETIONS, register(DELETIONS) + 1)
    return value


def with_distinct_keys(keys: Iterable[Key], values: Iterable[Item]) -> object:
    return make(dict, listed(keys), listed(values), [])


@models(dict)
@by_class
def new_dict(source: Any = (), /) -> object:
    if isinstance(source, StandIn):
        return copy_of(source)
    mapping = make(dict, [], [], [])
    update(mapping, source)
    return mapping


@models(dict.fromkeys)
def from_keys(keys: Iterable[Key], value: Item | None = None, /) -> dict[Key, Item | None]:
    return {key: value for key in keys}  # noqa: C420


@models(defaultdict)
def new_defaultdict(factory: object = None, source: Any = (), /) -> object:
    mapping = make(defaultdict, [], [], [], factory)
    update(mapping, source)
    return mapping


@method("__len__", *READABLE)
def size(mapping: dict[Key, Item]) -> int:
    return len(box_names(mapping) if isinstance(mapping, Fields) else lists_of(mapping)[0])


@method("__contains__", *READABLE)
def holds(mapping: dict[Key, Item], key: Key) -> bool:
    return box_for(mapping, key) is not None if isinstance(mapping, Fields) else find(mapping, key) >= 0


@method("__getitem__", *READABLE)
def look_up(mapping: dict[Key, Item], key: Key) -> object:
    if isinstance(mapping, Fields):
        return at(_box(mapping, key), 0)
    place = find(mapping, key)
    if place < 0:
        if isinstance(mapping, Counter):
            return 0
        if not isinstance(mapping, defaultdict) or lists_of(mapping)[3] is None:
            raise KeyError
        value = lists_of(mapping)[3]()
        store(mapping, key, value)
        return value
    return at(lists_of(mapping)[1], place)


def _box(fields: dict[Key, Item], key: Key) -> Any:
    if (box := box_for(fields, key)) is None:
        unsupported("a dict of fields in the state lacks a key", "Give it every key at once.")
    return box


@method("get", *READABLE)
def get(mapping: dict[Key, Item], key: Key, default: object = None, /) -> object:
    if isinstance(mapping, Fields):
        return look_up(mapping, key) if holds(mapping, key) else default
    place = find(mapping, key)
    return default if place < 0 else at(lists_of(mapping)[1], place)


@method("__setitem__", dict)
def store(mapping: dict[Key, Item], key: Key, value: Item) -> None:
    if isinstance(mapping, Fields):
        fill(_box(mapping, key), value)
        return
    changing_dict(mapping)
    place = find(mapping, key)
    append(mapping, key, value) if place < 0 else put(lists_of(mapping)[1], place, value)


@method("setdefault", dict)
def set_default(mapping: dict[Key, Item], key: Key, default: Any = None, /) -> object:
    changing_dict(mapping)
    place = find(mapping, key)
    if place >= 0:
        return at(lists_of(mapping)[1], place)
    append(mapping, key, default)
    return default


@method("pop", dict)
def pop(mapping: dict[Key, Item], key: Key, default: object = _MISSING, /) -> object:
    changing_dict(mapping)
    place = find(mapping, key)
    if place >= 0:
        return _delete(mapping, place)
    if default is _MISSING:
        raise KeyError
    return default


@method("__delitem__", dict, Counter)
def delete(mapping: dict[Key, Item], key: Key) -> None:
    pop(mapping, key, 0) if isinstance(mapping, Counter) else pop(mapping, key)


@method("popitem", dict)
def pop_last(mapping: dict[Key, Item]) -> tuple[Key, object]:
    changing_dict(mapping)
    if not mapping:
        raise KeyError
    return at(lists_of(mapping)[0], len(mapping) - 1), _delete(mapping, len(mapping) - 1)


@method("clear", dict)
def clear(mapping: dict[Key, Item]) -> None:
    while mapping:
        pop_last(mapping)


@method("update", dict)
@by_class
def update(mapping: dict[Key, Item], source: Any = (), /) -> None:
    require(
        isinstance(source, (*READABLE, GeneratorType)) or not hasattr(source, "keys"),
        "a mapping is not a dict",
    )
    if isinstance(source, Fields):
        each_part(lambda name: store(mapping, name, source[name]), box_names(source))
        return
    for key, value in source.items() if isinstance(source, READABLE) else source:
        store(mapping, key, value)


@method("copy", dict, Counter, defaultdict)
def copy_of(mapping: dict[Key, Item]) -> Any:
    if isinstance(mapping, Fields):
        return each_stored(listed, mapping)
    keys, values, index = lists_of(mapping)[:3]
    return make_like(
        mapping, _copied_to_grow(keys), _copied_to_grow(values), listed(index), *lists_of(mapping)[3:]
    )


@method("__or__", dict)
def merged(mapping: dict[Key, Item], other: object) -> object:
    if type(other) is not dict:
        return NotImplemented
    result = copy_of(mapping)
    update(result, other)
    return result


@method("__ior__", dict)
def merge_in_place(mapping: dict[Key, Item], other: Iterable[tuple[Key, Item]]) -> dict[Key, Item]:
    update(mapping, other)
    return mapping


@method("__eq__", dict, Counter)
def equal(mapping: dict[Key, Item], other: object) -> object:
    if not isinstance(other, dict):
        return NotImplemented
    if isinstance(mapping, Counter) and isinstance(other, Counter):
        return all(mapping[key] == other[key] for counts in (mapping, other) for key in counts)
    return len(mapping) == len(other) and all(
        key in other and other[key] == value for key, value in mapping.items()
    )


def _places(mapping: dict[Key, Item], count: int, deletions: int) -> Iterator[int]:
    """Any deletion from any dict hands the state back, since one may hide an addition to this."""
    for place in range(count + 1):
        require(
            len(mapping) == count and (is_known(mapping) or register(DELETIONS) == deletions),
            "a dict changes in a loop over it",
        )
        if place < count:
            yield place


@method("__iter__", *READABLE)
def each_key(mapping: dict[Key, Item]) -> Iterator[Key]:
    if isinstance(mapping, Fields):
        return iter(box_names(mapping))
    return (at(lists_of(mapping)[0], place) for place in _places(mapping, len(mapping), register(DELETIONS)))


@method("keys", *READABLE)
def keys_view(mapping: dict[Key, Item]) -> object:
    return make(_KEYS, mapping)


@method("values", *READABLE)
def values_view(mapping: dict[Key, Item]) -> object:
    return make(_VALUES, mapping)


@method("items", *READABLE)
def items_view(mapping: dict[Key, Item]) -> object:
    return make(_ITEMS, mapping)


@method("__len__", _KEYS, _VALUES, _ITEMS)
def view_size(view: object) -> int:
    return len(parts(view)[0])


@method("__contains__", _KEYS, _ITEMS)
def view_holds(view: Any, item: object) -> bool:
    return item in parts(view)[0] if isinstance(view, _KEYS) else any(each == item for each in view)


@method("__iter__", _KEYS, _VALUES, _ITEMS)
def each_in_view(view: Any) -> Iterator[object]:
    mapping = parts(view)[0]
    if isinstance(mapping, Fields):
        if isinstance(view, _KEYS):
            return iter(mapping)
        return ((key, mapping[key]) if isinstance(view, _ITEMS) else mapping[key] for key in mapping)
    keys, values = lists_of(mapping)[:2]
    places = _places(mapping, len(mapping), register(DELETIONS))
    if isinstance(view, _ITEMS):
        return ((at(keys, place), at(values, place)) for place in places)
    return (at(keys if isinstance(view, _KEYS) else values, place) for place in places)


def _copied_to_grow(items: list[Item]) -> list[Item]:
    """A copy of a dict is mostly made to add to, and a new list has some room."""
    made: list[Any] = []
    extend(made, items)
    return made
