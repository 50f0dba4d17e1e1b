"""Making named tuples, dataclasses and attrs instances, as their generated methods do."""

import inspect
from collections.abc import Mapping
from typing import Any

from gamesolve.compiler.language.classes import (
    authors_method,
    by_class,
    class_member,
    fixed_items,
    python_class,
)
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.functions import Signature, bind
from gamesolve.compiler.language.instances import with_boxes
from gamesolve.compiler.language.types import Value, known, record
from gamesolve.compiler.modelled import unmodelled_class
from gamesolve.compiler.records import is_generated, record_fields


def construct(out: Emitter, cls: type, arguments: Arguments) -> Value:
    fields = record_fields(cls) or ()
    maker, other = ("__new__", "__init__") if issubclass(cls, tuple) else ("__init__", "__new__")
    signature = Signature(
        cls.__name__,
        [field.parameter for field in fields if field.parameter and not field.keyword_only],
        keyword_only=[field.parameter for field in fields if field.parameter and field.keyword_only],
    )
    if reason := unmodelled_class(cls):
        out.hand_back(f"making {reason} is not compiled", "Use plain tuples, dataclasses and enums.")
    if not _takes_just_fields(getattr(cls, maker), signature) or any(
        authors_method(cls, name) for name in (other, "__attrs_pre_init__")
    ):
        out.hand_back(
            f"the `{maker}` of {cls.__name__} is not compiled", "Let its decorator write that method."
        )
    given, values = bind(out, signature, arguments), {}
    for field in fields:
        with out.within("field", field.name):
            if field.validated:
                out.hand_back(f"the validator or default of {cls.__name__}.{field.name} is not compiled")
            if field.parameter in given:
                value = given[field.parameter or ""]
            elif field.factory:
                value = out.call(field.factory)
            elif field.default is not inspect.Parameter.empty:
                value = known(field.default)
            elif cls in out.facts.layouts and not field.parameter:
                continue
            else:
                out.hand_back(f"{cls.__name__}.{field.name} is given no value")
            values[field.name] = out.call(field.converter, value) if field.converter else value
    made = with_boxes(out, cls, values) if cls in out.facts.layouts else record(cls, list(values.values()))
    for hook in ("__post_init__", "__attrs_post_init__"):
        if hook in getattr(cls, maker).__code__.co_names:
            out.call(class_member(cls, hook), made)
    return made


def _takes_just_fields(maker: Any, signature: Signature) -> bool:
    """False for a method that the author wrote, and for one that also takes an `InitVar`."""
    if not is_generated(maker):
        return False
    code = maker.__code__
    parameters = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    return list(parameters) == [*signature.positional, *signature.keyword_only]


def replaced(out: Emitter, original: Value, changes: Mapping[str, Value]) -> Value:
    """`dataclasses.replace`, `attrs.evolve` and `_replace`. Only the last makes no call to the class."""

    def copy(each: Value) -> Value:
        cls = python_class(out, each)
        fields, parts = cls and record_fields(cls), fixed_items(out, each)
        if not cls or not fields or parts is None:
            out.mistyped("a copy with changes")
        if not set(changes) <= {field.parameter for field in fields}:
            out.hand_back("a change names no field", kind="check")
        kept = {field.parameter: part for field, part in zip(fields, parts, strict=True) if field.parameter}
        if issubclass(cls, tuple):
            return record(cls, list((kept | dict(changes)).values()))
        return construct(out, cls, Arguments((), kept | dict(changes)))

    return by_class(out, original, copy)
