"""Looking into a container: `in`, subscripts and slices."""

import operator
from collections import deque
from collections.abc import Sequence
from functools import reduce

from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.classes import (
    by_class,
    class_member,
    fixed_items,
    has_authors_method,
    is_mixed,
    method_of,
    python_class,
)
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.equality import FEW_ITEMS, equal
from gamesolve.compiler.language.folding import fold
from gamesolve.compiler.language.truth import truth
from gamesolve.compiler.language.types import TRUE, Atom, Record, Value, boolean, known, record
from gamesolve.compiler.library import buffers, maths, ordering


def contains(out: Emitter, container: Value, item: Value) -> Value:
    """`item in container`."""
    authors = has_authors_method(out, container, "__contains__", "__iter__", "__getitem__")
    if not authors and (folded := fold(out, operator.contains, Arguments([container, item]))):
        return folded
    if is_mixed(out, container):
        return by_class(out, container, lambda each: contains(out, each, item))
    if method := method_of(out, container, "__contains__"):
        return boolean(truth(out, out.call(method, container, item)))
    cls = python_class(out, container)
    if class_member(cls, "__contains__") and not sequences.is_sequence(cls):
        out.hand_back(f"`in` is not compiled for {cls.__name__ if cls else 'this'}")
    items = sequences.tuple_items(out, container)
    if container.is_known and cls is list:
        items = list(map(known, container.constant))
    if items is None or len(items) > FEW_ITEMS or authors:
        return out.call(ordering.is_among, item, container)
    tests = []
    for place, each in enumerate(items):
        with out.within("item", place):
            tests.append(truth(out, equal(out, each, item)))
    return TRUE if "1" in tests else boolean(reduce(lambda one, other: out.op("or", one, other), tests, "0"))


def subscript(out: Emitter, value: Value, index: Value) -> Value:
    """`value[index]`, for an index that is no slice."""
    if (
        isinstance(value.type, Record)
        and index.is_known
        and type(index.constant) is int
        and value.type.cls is tuple
    ):
        items = fixed_items(out, value) or []
        return items[index.constant] if -len(items) <= index.constant < len(items) else out.throw(IndexError)
    is_slice = index.is_known and isinstance(index.constant, slice)
    authors = has_authors_method(out, value, "__getitem__", "__missing__")
    if not authors and (
        folded := fold(out, operator.getitem, Arguments([value, index]), selects=not is_slice)
    ):
        return folded
    if is_mixed(out, value):
        return by_class(out, value, lambda each: subscript(out, each, index))
    if is_slice:
        bounds = index.constant.start, index.constant.stop, index.constant.step
        return sliced(out, value, *map(known, bounds))
    cls = python_class(out, value)
    if (method := method_of(out, value, "__getitem__")) and not sequences.is_sequence(cls):
        return out.call(method, value, index)
    if not sequences.is_sequence(cls):
        if class_member(cls, "__getitem__"):
            out.hand_back(
                f"subscripts are not compiled for {cls.__name__ if cls else 'this'}",
                "Use a tuple, a list or a dict.",
            )
        out.mistyped("a subscript")
    if isinstance(value.type, Atom):
        value = sequences.in_memory(out, value)
    return sequences.item_at(out, value, sequences.checked_place(out, index, sequences.length(out, value)))


def sliced(out: Emitter, value: Value, start: Value, stop: Value, step: Value) -> Value:
    """`value[start:stop:step]`."""
    if has_authors_method(out, value, "__getitem__"):
        out.hand_back("a slice is not compiled for a class of your own")
    if folded := fold(out, _slice_of, Arguments([value, start, stop, step])):
        return folded
    if is_mixed(out, value):
        return by_class(out, value, lambda each: sliced(out, each, start, stop, step))
    cls, items = python_class(out, value), sequences.tuple_items(out, value)
    if items is not None and all(
        each.is_known and type(each.constant) in (int, type(None)) for each in (start, stop, step)
    ):
        if step.constant == 0:
            out.throw(ValueError)
        return record(tuple, items[start.constant : stop.constant : step.constant])
    if cls in (range, buffers.Buffer):
        return out.call(maths.range_slice if cls is range else buffers.part_of, value, start, stop, step)
    if not sequences.is_sequence(cls) or cls is deque:
        out.hand_back(f"a slice is not compiled for {cls.__name__ if cls else 'this'}", kind="check")
    if isinstance(value.type, Atom):
        value = sequences.in_memory(out, value)
    return out.call(ordering.slice_of, value, start, stop, step)


def _slice_of(sequence: Sequence[object], start: int | None, stop: int | None, step: int | None) -> object:
    return sequence[start:stop:step]
