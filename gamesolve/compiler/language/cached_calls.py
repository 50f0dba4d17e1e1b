"""Calls to functions under `functools.cache`."""

from numbers import Number
from typing import Any

from gamesolve.compiler.language.classes import classes_of
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.types import (
    NEVER,
    NONE,
    Container,
    Method,
    Type,
    Value,
    constant_key,
    inner_types,
    known,
    options_of,
    record,
)
from gamesolve.compiler.library import caching
from gamesolve.compiler.refusal import NotCompilable

_FAMILIES = (Number, str, tuple)
"""Within each of these, values of different classes can be equal."""


def apply_cached(out: Emitter, function: Any, arguments: Arguments) -> Value:
    """For constant arguments, what Python's cache holds. For others, machine code has a cache of its own."""
    values = [*arguments.positional, *arguments.keywords.values()]
    if arguments.rest or (arguments.keywords and not all(each.is_known for each in values)):
        out.hand_back("a cached function is compiled only for plain positional arguments")
    _require_distinct_arguments(out, function, values)
    if all(each.is_known for each in values):
        positional = [each.constant for each in arguments.positional]
        keywords = {name: each.constant for name, each in arguments.keywords.items()}
        key = ("cached", function, *arguments.keywords, *[constant_key(each.constant) for each in values])
        try:
            return known(out.facts.once(key, lambda: (function(*positional, **keywords), values))[0])
        except Exception:
            out.hand_back("a cached function raises an exception", kind="check")
    call = record(tuple, [known(function.__wrapped__), record(tuple, values)])
    work = record(Method, [known(caching.call_with), call])
    return out.call(caching.remembered, record(tuple, [each for each in values if not each.is_known]), work)


def _require_distinct_arguments(out: Emitter, function: Any, values: list[Value]) -> None:
    """Whether Python's cache takes 30.0 for 30 hangs on its options, and on which it was asked for first."""
    for place, value in enumerate(values):
        if value.is_known and not isinstance(value.constant, _FAMILIES):
            value = NONE
        key = "cached", function, len(values), place
        kind = out.facts.join(out.facts.signatures.get(key, NEVER), out.facts.general(value.type))
        out.facts.signatures[key] = kind
        if _has_equals_of_two_classes(out, kind):
            what = "a cached function is given equal values of different classes, such as 1 and 1.0"
            raise NotCompilable(out.cause(what, "Keep to one class."))


def _has_equals_of_two_classes(out: Emitter, kind: Type) -> bool:
    classes = {cls for option in options_of(kind) for cls in classes_of(out, Value(option)) if cls}
    if any(sum(issubclass(cls, family) for cls in classes) > 1 for family in _FAMILIES):
        return True
    is_frozenset = isinstance(kind, Container) and kind.cls is frozenset
    inner = [out.facts.item(kind.cell)] if isinstance(kind, Container) and is_frozenset else inner_types(kind)
    return any(_has_equals_of_two_classes(out, each) for each in inner)
