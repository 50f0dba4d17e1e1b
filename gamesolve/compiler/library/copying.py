"""`copy` and `deepcopy`. A value that holds one object twice is left to Python."""

import copy
from collections import deque

from gamesolve.compiler.library.annotations import Item
from gamesolve.compiler.library.boxes import Fields
from gamesolve.compiler.library.dicts import copy_of
from gamesolve.compiler.library.lists import listed
from gamesolve.compiler.library.models import by_class, models
from gamesolve.compiler.library.primitives import (
    address,
    at,
    each_part,
    each_stored,
    first_box,
    frozen_as,
    has_boxes,
    in_bits,
    is_fixed,
    is_own,
    is_record,
    is_value,
    items_are_values,
    make_like,
    may_hold_twice,
    parts,
    push,
    put,
    require,
    unsupported,
)
from gamesolve.compiler.library.sets import new_set


@models(copy.copy)
@by_class
def shallow_copy(value: object, /) -> object:
    if isinstance(value, list | set | dict | deque):
        return value.copy()
    _require_usual_copying(value)
    if has_boxes(value):
        return each_stored(listed, value)
    if type(value) not in (tuple, frozenset, str, int, float, bool) and not is_record(value):
        unsupported("`copy.copy` is not compiled for this class")
    return value


@models(copy.deepcopy)
def deep_copy(value: object, /) -> object:
    require_unshared(value)
    return _copied(value)


@by_class
def _copied(value: object) -> object:
    if is_value(value):
        return value
    if isinstance(value, list | deque):
        items = listed(value) if items_are_values(value) else [_copied(each) for each in value]
        return items if isinstance(value, list) else deque(items)
    if isinstance(value, set | frozenset) and items_are_values(value):
        # Bits are used only while nothing hangs on the order.
        members = new_set(value if in_bits(value) else listed(value))
        return members if isinstance(value, set) else frozenset(members)
    if type(value) is tuple and not is_fixed(value):
        return frozen_as([_copied(each) for each in value], tuple)
    if isinstance(value, dict) and not isinstance(value, Fields):
        keys, values, index = parts(value)[:3]
        require(items_are_values(keys), "`deepcopy` meets a dict whose keys it would copy")
        if items_are_values(values):
            return copy_of(value)
        return make_like(value, listed(keys), _copied(values), listed(index), *parts(value)[3:])
    _require_usual_copying(value)
    if has_boxes(value):
        return each_stored(_copied, value)
    if type(value) is not tuple and not is_record(value):
        unsupported("`deepcopy` is not compiled for this class", "Copy with a comprehension.")
    return each_part(_copied, value)


def _require_usual_copying(value: object) -> None:
    is_pickled_otherwise = is_own(value, "__reduce__") or is_own(value, "__reduce_ex__")
    has_own_state = is_own(value, "__getstate__") or is_own(value, "__setstate__") or is_own(value, "__new__")
    if is_own(value, "__copy__") or is_own(value, "__deepcopy__") or is_pickled_otherwise or has_own_state:
        unsupported("a class has its own way of being copied", "Call that method yourself.")


def require_unshared(value: object) -> None:
    """No list, set, dict or instance may be in it twice."""
    if may_hold_twice(value):
        met: list[int] = []
        push(met, 0)
        _note_parts(value, met)


@by_class
def _note_parts(value: object, met: list[int]) -> None:
    if is_value(value) or isinstance(value, frozenset):
        return
    if isinstance(value, list | deque | set):
        if not isinstance(value, set) and not items_are_values(value):
            for each in value:
                _note_parts(each, met)
        _note(address(value), met)
    elif has_boxes(value):
        each_stored(lambda box: _note_inside(box, met), value)
        _note(address(first_box(value)), met)
    elif isinstance(value, dict):
        _note_parts(parts(value)[1], met)
    elif type(value) is tuple and not is_fixed(value):
        for each in value:
            _note_parts(each, met)
    elif type(value) is tuple or is_record(value):
        each_part(lambda part: _note_parts(part, met), value)


def _note_inside(box: list[Item], met: list[int]) -> list[Item]:
    if not items_are_values(box) and len(box):
        _note_parts(at(box, 0), met)
    return box


def _note(place: int, met: list[int]) -> None:
    """`met` has the highest address first. Parts are mostly made in the order in which they are met."""
    if place > at(met, 0):
        put(met, 0, place)
    else:
        for earlier in range(1, len(met)):
            require(at(met, earlier) != place, "one list, set, dict or object is held in two places")
    push(met, place)
