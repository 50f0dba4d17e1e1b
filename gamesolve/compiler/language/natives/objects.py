"""The primitives for whatever can change: its boxes, its copies, and what it may share."""

from enum import Enum
from fractions import Fraction
from types import FunctionType

from gamesolve.compiler.language.classes import authors_method, python_class
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.instances import box_for, boxes_of
from gamesolve.compiler.language.natives.table import NATIVES, held, native
from gamesolve.compiler.language.types import (
    Atom,
    Cell,
    Container,
    Record,
    Run,
    Static,
    Type,
    Value,
    inner_types,
    known,
    record,
)
from gamesolve.compiler.library import primitives as p
from gamesolve.compiler.records import record_fields

_COPYING = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__new__")

NATIVES.update(
    {
        p.box_for: box_for,
        p.has_boxes: lambda out, value: known(boxes_of(out, value) is not None),
        p.box_names: lambda out, value: known(tuple(boxes_of(out, value) or ())),
        p.first_box: lambda out, value: next(iter((boxes_of(out, value) or {}).values())),
        p.is_value: lambda out, value: known(_is_value(out, out.facts.general(value.type))),
        p.may_change: lambda out, value: known(out.facts.may_change(out.facts.general(value.type))),
    }
)


@native(p.each_stored)
def _each_stored(out: Emitter, function: Value, value: Value) -> Value:
    results = []
    for name, box in (boxes_of(out, value) or {}).items():
        with out.within("box", name):
            results.append(out.apply(function, Arguments([box])))
    return record(python_class(out, value) or tuple, results)


@native(p.items_are_values)
def _items_are_values(out: Emitter, container: Value) -> Value:
    kind = held(out, container).type
    assert isinstance(kind, Container)
    return known(_is_value(out, out.facts.item(kind.cell)))


def _is_value(out: Emitter, kind: Type) -> bool:
    """Only for classes that `deepcopy` would rebuild from their fields, without the author's code."""
    if isinstance(kind, Atom):
        return all(map(_is_its_own_copy, out.facts.members(kind)))
    cls = kind.cls if isinstance(kind, Record) else tuple
    is_plain = cls in (tuple, range, Fraction) or record_fields(cls) is not None
    if not is_plain or any(authors_method(cls, name) for name in _COPYING):
        return False
    return not isinstance(kind, Container | Static) and all(
        _is_value(out, each) for each in inner_types(kind)
    )


def _is_its_own_copy(constant: object) -> bool:
    if isinstance(constant, Enum):
        return not authors_method(type(constant), "__deepcopy__")
    return type(constant) in (str, int, type(None), FunctionType) or isinstance(constant, type)


@native(p.may_hold_twice)
def _may_hold_twice(out: Emitter, value: Value) -> Value:
    """Two places can hold one object only if they share a cell, or are items of one sequence."""
    met: set[Cell] = set()

    def repeats(kind: Type, *, is_box: bool = False) -> bool:
        if isinstance(kind, Run):
            return bool(_cells(out, [kind.item]))
        if not isinstance(kind, Container):
            has_boxes = isinstance(kind, Record) and bool(out.facts.box_names(kind.cls))
            return any(repeats(each, is_box=has_boxes) for each in inner_types(kind))
        if kind.cls is frozenset:
            return False
        if kind.cell.root in met:
            return True
        met.add(kind.cell.root)
        item = out.facts.item(kind.cell)
        return repeats(item) if is_box else bool(_cells(out, [item]))

    return known(repeats(out.facts.general(value.type)))


@native(p.may_share)
def _may_share(out: Emitter, container: Value, other: Value) -> Value:
    """Values whose cells differ are never the same object."""
    kind = held(out, container).type
    inside = [out.facts.item(kind.cell)] if isinstance(kind, Container) else inner_types(kind)
    return known(not _cells(out, list(inside)).isdisjoint(_cells(out, [out.facts.general(other.type)])))


def _cells(out: Emitter, kinds: list[Type]) -> set[Cell]:
    """Those of all that can change within values of these types."""
    cells = set()
    for kind in kinds:
        if not isinstance(kind, Container):
            kinds += inner_types(kind)
        elif kind.cls is not frozenset and kind.cell.root not in cells:
            cells.add(kind.cell.root)
            kinds.append(out.facts.item(kind.cell))
    return cells
