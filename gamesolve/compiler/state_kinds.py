"""The kinds of value that a compiled state may hold, and the refusal of any other."""

import ast
from collections import deque
from collections.abc import Iterable
from datetime import date, time, timedelta
from enum import Enum
from fractions import Fraction
from itertools import chain
from typing import Any, NoReturn

from gamesolve.compiler.modelled import unmodelled_class
from gamesolve.compiler.records import field_values, holds_only_fields, record_fields
from gamesolve.compiler.refusal import Cause, NotCompilable
from gamesolve.compiler.shapes import ABSENT, FACTORIES, Symbols, contents_of, kind_of, symbol_name
from gamesolve.rules.mutable.frozen import MAPPINGS, SHARING, Frozen, Layout, thawed

DEEPEST = 8
_PLAIN_SYMBOLS = (type(None), bool, float, Fraction, date, time, timedelta)
_CURE = "Make states of ints, bools, None, strings, enums, tuples, lists, sets, dicts and your own classes."


def refuse(what: str, cure: str = _CURE) -> NoReturn:
    raise NotCompilable(Cause(what, cure))


def refuse_sharing() -> NoReturn:
    refuse("a state holds one list, set, dict or object in two places", "Copy it, or keep its number.")


def kind_of_value(value: Any) -> Any:
    """Values of one kind can share a shape."""
    cls: Any = type(value)
    if cls in (int, str, tuple, frozenset):
        return cls
    if cls is Frozen:
        return _changing_kind(value)
    if reason := unmodelled_class(cls):
        refuse(f"a state holds {reason.rstrip(',')}")
    if cls in _PLAIN_SYMBOLS or isinstance(value, Enum):
        return bool if cls is bool else Symbols
    if record_fields(cls) is None or not holds_only_fields(value):
        cure = "Wrap numpy's numbers in `int`." if cls.__module__ == "numpy" else _CURE
        refuse(f"a state holds a {cls.__name__}, which is more than its fields", cure)
    return cls


def _changing_kind(value: Frozen) -> tuple[type, ...]:
    if value[0] == SHARING:
        refuse_sharing()
    if type(value[0]) is Layout and (reason := unmodelled_class(value[0].cls)):
        refuse(f"a state holds {reason.rstrip(',')}")
    if not (kind := kind_of(value)):
        cls = type(thawed(value))
        what = (
            "numpy array" if cls.__module__ == "numpy" else f"{cls.__name__} of a kind that is not compiled"
        )
        refuse(f"a state holds a {what}")
    return kind


def class_of_value(value: Any) -> Any:
    """Values of one class are of one kind."""
    return kind_of(value) or id(value) if type(value) is Frozen else type(value)


def parts_of_value(value: object) -> Iterable[object]:
    if type(value) is Frozen:
        _changing_kind(value)
        return [contents_of(value)] if value[0] is set else contents_of(value)
    return value if isinstance(value, tuple | frozenset) else field_values(value)


class NamedObjects(dict[str, Any]):
    """The classes and symbols that some states hold, by the names that a shape's JSON gives them."""

    def __init__(self, states: Iterable[object]) -> None:
        super().__init__({cls.__name__: cls for cls in (*FACTORIES, *MAPPINGS, deque)})
        self[symbol_name(ABSENT)] = ABSENT
        for _ in range(DEEPEST + 1):
            states = [value for value in states if type(value) not in (int, str)]
            for value in states:
                if isinstance(value, Enum):
                    self.update({symbol_name(member): member for member in (value, *type(value))})
                elif type(value) in _PLAIN_SYMBOLS:
                    self[symbol_name(value)] = value
                else:
                    cls = _changing_kind(value)[0] if type(value) is Frozen else type(value)
                    self[cls.__qualname__] = cls
            states = list(chain.from_iterable(map(parts_of_value, states)))

    def __missing__(self, name: str) -> object:
        try:
            return ast.literal_eval(name)
        except (ValueError, SyntaxError):
            raise KeyError(name) from None
