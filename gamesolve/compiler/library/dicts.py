"""Dicts, Counters and defaultdicts: a list of keys, a list of values, and a hash index if they are long."""

from collections import Counter, defaultdict
from types import GeneratorType, MappingProxyType
from typing import Any, ClassVar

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
    probe,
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
from gamesolve.compiler.shapes import Absent

_MISSING = object()
_READABLE = dict, MappingProxyType
_KEYS, _VALUES, _ITEMS = [type(getattr({}, name)()) for name in ("keys", "values", "items")]


class Located(StandIn):
    """A dict of the states. Its index has a slot for each key that they have, and any other is looked for."""

    locate: ClassVar[Any]
    """From a key to its slot, or -1."""


def _lists(mapping: Any) -> Any:
    """The keys, the values and the index. A dict of `Fields` has none, and takes a way of its own or none."""
    if isinstance(mapping, Fields):
        unsupported(
            "a key is added to a dict of fields in the state, or removed", "Give it every key at once."
        )
    return parts(mapping)


def _first_slot(key: Any) -> Any:
    return shift_right(wrapping_mul(hash_of(key), SPREAD), 32)


def find(mapping: Any, key: Any) -> int:
    """The place of a key, or -1."""
    keys, _, index = _lists(mapping)[:3]
    if isinstance(mapping, Located) or len(index) == 0:
        require_hashable(key)
        if isinstance(mapping, Located) and (slot := mapping.locate(key)) >= 0:
            return int(at(index, slot) - 1)
        for place in range(len(keys)):
            if at(keys, place) == key:
                return place
        return -1
    slot = _first_slot(key)
    while number := at(index, slot & (len(index) - 1)):
        if at(keys, number - 1) == key:
            return int(number - 1)
        slot += 1
    return -1


def append(mapping: Any, key: Any, value: Any) -> None:
    """Add a key that is absent."""
    keys, values, index = _lists(mapping)[:3]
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


def _changing(mapping: Any) -> None:
    changing(_lists(mapping)[0])


def _delete(mapping: Any, place: int) -> Any:
    keys, values, index = _lists(mapping)[:3]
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


def with_distinct_keys(keys: Any, values: Any) -> Any:
    return make(dict, listed(keys), listed(values), [])


@models(dict)
@by_class
def new_dict(source: Any = (), /) -> Any:
    if isinstance(source, StandIn):
        return copy_of(source)
    mapping = make(dict, [], [], [])
    update(mapping, source)
    return mapping


@models(dict.fromkeys)
def from_keys(keys: Any, value: Any = None, /) -> Any:
    return {key: value for key in keys}  # noqa: C420


@models(defaultdict)
def new_defaultdict(factory: Any = None, source: Any = (), /) -> Any:
    mapping = make(defaultdict, [], [], [], factory)
    update(mapping, source)
    return mapping


@models(Counter)
def new_counter(source: Any = (), /) -> Any:
    counts = make(Counter, [], [], [])
    count_in(counts, source)
    return counts


@method("__len__", *_READABLE)
def size(mapping: Any) -> int:
    return len(box_names(mapping) if isinstance(mapping, Fields) else _lists(mapping)[0])


@method("__contains__", *_READABLE)
def holds(mapping: Any, key: Any) -> bool:
    return box_for(mapping, key) is not None if isinstance(mapping, Fields) else find(mapping, key) >= 0


@method("__getitem__", *_READABLE)
def look_up(mapping: Any, key: Any) -> Any:
    if isinstance(mapping, Fields):
        return at(_box(mapping, key), 0)
    place = find(mapping, key)
    if place < 0:
        if isinstance(mapping, Counter):
            return 0
        if not isinstance(mapping, defaultdict) or _lists(mapping)[3] is None:
            raise KeyError
        value = _lists(mapping)[3]()
        store(mapping, key, value)
        return value
    return at(_lists(mapping)[1], place)


def _box(fields: Any, key: Any) -> Any:
    if (box := box_for(fields, key)) is None:
        unsupported("a dict of fields in the state lacks a key", "Give it every key at once.")
    return box


@method("get", *_READABLE)
def get(mapping: Any, key: Any, default: Any = None, /) -> Any:
    if isinstance(mapping, Fields):
        return look_up(mapping, key) if holds(mapping, key) else default
    place = find(mapping, key)
    return default if place < 0 else at(_lists(mapping)[1], place)


@method("__setitem__", dict)
def store(mapping: Any, key: Any, value: Any) -> None:
    if isinstance(mapping, Fields):
        fill(_box(mapping, key), value)
        return
    _changing(mapping)
    place = find(mapping, key)
    append(mapping, key, value) if place < 0 else put(_lists(mapping)[1], place, value)


@method("setdefault", dict)
def set_default(mapping: Any, key: Any, default: Any = None, /) -> Any:
    _changing(mapping)
    place = find(mapping, key)
    if place >= 0:
        return at(_lists(mapping)[1], place)
    append(mapping, key, default)
    return default


@method("pop", dict)
def pop(mapping: Any, key: Any, default: Any = _MISSING, /) -> Any:
    _changing(mapping)
    place = find(mapping, key)
    if place >= 0:
        return _delete(mapping, place)
    if default is _MISSING:
        raise KeyError
    return default


@method("__delitem__", dict, Counter)
def delete(mapping: Any, key: Any) -> None:
    pop(mapping, key, 0) if isinstance(mapping, Counter) else pop(mapping, key)


@method("popitem", dict)
def pop_last(mapping: Any) -> Any:
    _changing(mapping)
    if not mapping:
        raise KeyError
    return at(_lists(mapping)[0], len(mapping) - 1), _delete(mapping, len(mapping) - 1)


@method("clear", dict)
def clear(mapping: Any) -> None:
    while mapping:
        pop_last(mapping)


@method("update", dict)
@by_class
def update(mapping: Any, source: Any = (), /) -> None:
    require(
        isinstance(source, (*_READABLE, GeneratorType)) or not hasattr(source, "keys"),
        "a mapping is not a dict",
    )
    if isinstance(source, Fields):
        each_part(lambda name: store(mapping, name, source[name]), box_names(source))
        return
    for key, value in source.items() if isinstance(source, _READABLE) else source:
        store(mapping, key, value)


@method("copy", dict, Counter, defaultdict)
def copy_of(mapping: Any) -> Any:
    if isinstance(mapping, Fields):
        return each_stored(listed, mapping)
    keys, values, index = _lists(mapping)[:3]
    return make_like(
        mapping, _copied_to_grow(keys), _copied_to_grow(values), listed(index), *_lists(mapping)[3:]
    )


@method("__or__", dict)
def merged(mapping: Any, other: Any) -> Any:
    if type(other) is not dict:
        return NotImplemented
    result = copy_of(mapping)
    update(result, other)
    return result


@method("__ior__", dict)
def merge_in_place(mapping: Any, other: Any) -> Any:
    update(mapping, other)
    return mapping


@method("__eq__", dict, Counter)
def equal(mapping: Any, other: Any) -> Any:
    if not isinstance(other, dict):
        return NotImplemented
    if isinstance(mapping, Counter) and isinstance(other, Counter):
        return all(mapping[key] == other[key] for counts in (mapping, other) for key in counts)
    return len(mapping) == len(other) and all(
        key in other and other[key] == value for key, value in mapping.items()
    )


def _places(mapping: Any, count: int, deletions: int) -> Any:
    for place in range(count + 1):
        require(
            len(mapping) == count and (is_known(mapping) or register(DELETIONS) == deletions),
            "a dict changes in a loop over it",
        )
        if place < count:
            yield place


@method("__iter__", *_READABLE)
def each_key(mapping: Any) -> Any:
    if isinstance(mapping, Fields):
        return iter(box_names(mapping))
    return (at(_lists(mapping)[0], place) for place in _places(mapping, len(mapping), register(DELETIONS)))


@method("keys", *_READABLE)
def keys_view(mapping: Any) -> Any:
    return make(_KEYS, mapping)


@method("values", *_READABLE)
def values_view(mapping: Any) -> Any:
    return make(_VALUES, mapping)


@method("items", *_READABLE)
def items_view(mapping: Any) -> Any:
    return make(_ITEMS, mapping)


@method("__len__", _KEYS, _VALUES, _ITEMS)
def view_size(view: Any) -> int:
    return len(parts(view)[0])


@method("__contains__", _KEYS, _ITEMS)
def view_holds(view: Any, item: Any) -> bool:
    return item in parts(view)[0] if isinstance(view, _KEYS) else any(each == item for each in view)


@method("__iter__", _KEYS, _VALUES, _ITEMS)
def each_in_view(view: Any) -> Any:
    mapping = parts(view)[0]
    if isinstance(mapping, Fields):
        if isinstance(view, _KEYS):
            return iter(mapping)
        return ((key, mapping[key]) if isinstance(view, _ITEMS) else mapping[key] for key in mapping)
    keys, values = _lists(mapping)[:2]
    places = _places(mapping, len(mapping), register(DELETIONS))
    if isinstance(view, _ITEMS):
        return ((at(keys, place), at(values, place)) for place in places)
    return (at(keys if isinstance(view, _KEYS) else values, place) for place in places)


def located(cls: Any, keys: Any, row: Any, zeros: Any) -> Any:
    """`from_row`, for a class of `Located`."""
    mapping = make(cls, [], [], listed(zeros))
    for slot in range(len(keys)):
        _place_value(mapping, slot, at(keys, slot), at(row, slot))
    return mapping


@by_class
def _place_value(mapping: Any, slot: int, key: Any, value: Any) -> None:
    if not isinstance(value, Absent):
        keys, values, index = parts(mapping)
        push(keys, key)
        push(values, value)
        put(index, slot, len(keys))


def _copied_to_grow(items: Any) -> Any:
    """A copy of a dict is mostly made to add to, and a new list has some room."""
    made: list[Any] = []
    extend(made, items)
    return made


def from_row(empty: Any, keys: Any, row: Any) -> Any:
    """A state's dict, from a value or `ABSENT` for each key that it may have."""
    for place in range(len(keys)):
        _enter(empty, at(keys, place), at(row, place))
    return empty


@by_class
def _enter(mapping: Any, key: Any, value: Any) -> None:
    if not isinstance(value, Absent):
        append(mapping, key, value)


def as_row(mapping: Any, place_of: Any, blank: Any) -> Any:
    """The other way. `blank` has an `ABSENT` for each key, or is their number if each must be there."""
    keys, values = _lists(mapping)[:2]
    require(not isinstance(blank, int) or len(keys) == blank, "a state has a new shape")
    row = listed(values if isinstance(blank, int) else blank)
    last, is_shuffled = -1, False
    for number in range(len(keys)):
        place = place_of(at(keys, number))
        require(place >= 0, "a state has a new shape")
        put(row, place, at(values, number))
        last, is_shuffled = place, is_shuffled | (place < last)
    probe(is_shuffled)
    return row


@method("update", Counter)
@by_class
def count_in(counts: Any, source: Any = (), /) -> None:
    if not isinstance(source, _READABLE):
        for key in source:
            _count(counts, key, 1)
    elif counts:
        for key, count in source.items():
            _count(counts, key, count)
    else:
        update(counts, source)


def _count(counts: Any, key: Any, more: Any) -> None:
    _changing(counts)
    place, values = find(counts, key), _lists(counts)[1]
    append(counts, key, more + 0) if place < 0 else put(values, place, at(values, place) + more)


@method("subtract", Counter)
@by_class
def count_out(counts: Any, source: Any = (), /) -> None:
    for key in source:
        _count(counts, key, -source[key] if isinstance(source, _READABLE) else -1)


@method("total", Counter)
def total(counts: Any) -> Any:
    return sum(counts.values())


@method("elements", Counter)
def elements(counts: Any) -> Any:
    return (key for key, count in counts.items() for _ in range(count))


@method("most_common", Counter)
def most_common(counts: Any, n: Any = None) -> Any:
    return sorted(counts.items(), key=lambda pair: pair[1], reverse=True)[: None if n is None else max(n, 0)]


def _combination(combine: Any, takes_new: Any) -> Any:
    """An operator of Counters. It keeps the counts above 0, the left one's keys first."""

    def operate(left: Any, right: Any) -> Any:
        if not isinstance(right, Counter):
            return NotImplemented
        result = new_counter()
        for key, count in left.items():
            if (combined := combine(count, right[key])) > 0:
                append(result, key, combined)
        for key, count in right.items():
            if takes_new and key not in left and (combined := combine(0, count)) > 0:
                append(result, key, combined)
        return result

    return operate


method("__add__", Counter)(_combination(lambda one, other: one + other, True))
method("__sub__", Counter)(_combination(lambda one, other: one - other, True))
method("__or__", Counter)(_combination(lambda one, other: other if one < other else one, True))
method("__and__", Counter)(_combination(lambda one, other: one if one < other else other, False))
