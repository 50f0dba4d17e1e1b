"""Which of Python's functions may be run in advance on constants, and which have effects."""

import builtins
import itertools
from collections import Counter, deque
from enum import EnumType
from fractions import Fraction
from typing import Any, Final

_PURE_BUILTINS = {
    getattr(builtins, name)
    for name in [
        "abs",
        "all",
        "any",
        "ascii",
        "bin",
        "bool",
        "chr",
        "divmod",
        "float",
        "format",
        "frozenset",
        "hex",
        "int",
        "max",
        "min",
        "oct",
        "ord",
        "pow",
        "range",
        "repr",
        "round",
        "slice",
        "str",
        "sum",
        "tuple",
    ]
}
_PURE_MODULES = {"math", "fractions", "decimal", "datetime", "re"}
_IMMUTABLE = (str, bytes, int, float, tuple, frozenset, range)
_EFFECT_MODULES = {
    "random",
    "_random",
    "secrets",
    "time",
    "os",
    "posix",
    "nt",
    "sys",
    "io",
    "_io",
    "logging",
    "uuid",
}
_EFFECT_BUILTINS = (print, input, open, exec, eval, setattr, delattr, breakpoint, globals)

LISTED_IN_ADVANCE: Final = frozenset(
    [
        itertools.product,
        itertools.permutations,
        itertools.combinations,
        itertools.combinations_with_replacement,
    ]
)
"""Pure, and giving an iterator over tuples."""

SELECTS: Final = frozenset([min, max, dict.get, dict.__getitem__, list.__getitem__, str.maketrans])
"""Pure, and giving a part of an argument, or a table that no one changes."""

CHANGES_ITS_OBJECT: Final = frozenset(
    [
        "add",
        "append",
        "appendleft",
        "clear",
        "discard",
        "extend",
        "insert",
        "pop",
        "popleft",
        "popitem",
        "remove",
        "setdefault",
        "sort",
        "update",
        "write",
    ]
)

_READERS = {
    list.index,
    list.count,
    deque.count,
    set.issubset,
    set.issuperset,
    set.isdisjoint,
    Counter.total,
    Fraction,
}


def is_pure(function: object) -> bool:
    if (
        function in _PURE_BUILTINS
        or function in _READERS
        or function in SELECTS
        or function in LISTED_IN_ADVANCE
    ):
        return True
    if isinstance(function, EnumType) or getattr(function, "in_advance", False) is True:
        return True
    owner = getattr(function, "__objclass__", None)
    return owner in _IMMUTABLE or getattr(owner or function, "__module__", None) in _PURE_MODULES


def has_effect(function: Any) -> bool:
    """Whether calling it is known to read or change the world outside."""
    owner = getattr(function, "__self__", None)
    modules = [
        getattr(function, "__module__", None),
        type(owner).__module__,
        getattr(getattr(function, "__objclass__", None), "__module__", None),
    ]
    if any(module in _EFFECT_MODULES or str(module).startswith("numpy.random") for module in modules):
        return True
    clock = getattr(owner, "__module__", None) == "datetime" and function.__name__ in (
        "now",
        "today",
        "utcnow",
    )
    return clock or any(function is each for each in _EFFECT_BUILTINS)
