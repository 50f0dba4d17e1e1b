"""Instances that can change, and dicts that serve as records. Each is a record of boxes."""

from collections.abc import Mapping
from typing import Any

from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.classes import authors_method, by_class, class_member, python_class
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.types import NONE, Atom, Record, Value, known, parts_of, record
from gamesolve.compiler.library import boxes, dicts
from gamesolve.compiler.modelled import unmodelled_class


def with_boxes(out: Emitter, cls: type, held: Mapping[str, Value]) -> Value:
    """A new one. The attributes that are not given are not set."""
    made = []
    for name in out.facts.box_names(cls) or ():
        with out.within("box", name):
            made.append(out.call(boxes.boxed, held[name]) if name in held else sequences.new_list(out))
    return record(cls, made)


def boxes_of(out: Emitter, value: Value) -> dict[str, Value] | None:
    """By name. None for a value of any other kind."""
    if value.is_known and isinstance(kind := out.facts.general(value.type), Record):
        value = out.convert(value, kind) if out.facts.box_names(kind.cls) else value
    if not isinstance(value.type, Record) or not (names := out.facts.box_names(value.type.cls)):
        return None
    return dict(zip(names, parts_of(value), strict=True))


def instantiate(out: Emitter, cls: type, arguments: Arguments) -> Value:
    """Call a class that is no dataclass."""
    if reason := unmodelled_class(cls):
        out.hand_back(f"making {reason} is not compiled", "Use plain tuples, dataclasses and enums.")
    if authors_method(cls, "__new__") or not (initialise := authors_method(cls, "__init__")):
        out.hand_back(f"making a {cls.__name__} is not compiled", "Give it an `__init__`, and no `__new__`.")
    made = with_boxes(out, cls, {})
    if out.apply(known(initialise), arguments.after(made)) != NONE:
        out.mistyped()
    return made


def store_attribute(out: Emitter, owner: Value, name: str, value: Value) -> None:
    def store(each: Value) -> None:
        if each.is_known:
            out.side_effect(f"the attribute `{name}` is set")
        cls, held = python_class(out, each), boxes_of(out, each)
        if (
            not held
            or class_member(cls, "__setattr__") is not object.__setattr__
            or issubclass(cls or dict, dict)
        ):
            cure = "Make a new object, as `dataclasses.replace` does."
            out.hand_back(f"setting the attribute `{name}` is not compiled", cure)
        if type(member := class_member(cls, name)) is property:
            out.call(member.fset or out.mistyped(), each, value)
        elif name in held:
            out.call(boxes.fill, held[name], value)
        else:
            out.hand_back(f"the attribute `{name}` is new to its class", "Set it in `__init__`.")

    by_class(out, owner, store)


def box_for(out: Emitter, fields: Value, key: Value) -> Value:
    """The box of a key in a dict of `Fields`, or None."""
    held = boxes_of(out, fields) or {}

    def find(each: Value) -> Value:
        if isinstance(each.type, Atom):
            return out.each_atom(each, find)
        if not each.is_known or not isinstance(each.constant, str | int | None):
            out.hand_back("a dict in the state is searched for a key that is no constant word")
        return held.get(each.constant, NONE)  # type: ignore[arg-type]

    return by_class(out, key, find)


def dict_of(out: Emitter, entries: Mapping[Any, Value]) -> Value:
    """A new dict, which is of `Fields` if its keys are among those of a record in the states."""
    if any(entries.keys() <= names for names in out.facts.record_keys):
        return with_boxes(out, boxes.fields_class(tuple(entries)), entries)
    return out.call(dicts.with_distinct_keys, known(tuple(entries)), record(tuple, list(entries.values())))
