"""Python values as JSON: one form that reads back, and one that only tells states apart.

The first is plain JSON where that loses nothing, with an array for a tuple. Any other value is an object with
one key, which names its type. Ints and fractions are then in hexadecimal, and a dict is a list of pairs. The
key `text` marks a value that is read as on the command line.
"""

import dataclasses
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from math import isfinite
from threading import Lock
from typing import Any

import attrs
from cachetools import LRUCache

from gamesolve.errors import InputError
from gamesolve.rules.blame import brief
from gamesolve.rules.mutable.frozen import ArrayLayout, Aside, Frozen, Layout, Witness, thawed
from gamesolve.rules.protocol import plain_text
from gamesolve.rules.state_size import compared_names

_SEQUENCES = {"list": list, "set": set, "frozenset": frozenset}
_DEEPEST = 1_000_000
_Join = Callable[[Iterable[str]], str]

# The tuples last met in a deep value, which the next is likely to hold. Each is kept so that its id is not
# given to another.
_recent: LRUCache[int, tuple[Any, str]] = LRUCache(64)
_recent_lock = Lock()


def encoded(value: Any) -> Any:
    """An array is a tuple, and an object has one key, its type. Unknown types keep only their text."""
    kind = type(value)
    if value is None or kind in (bool, str) or (kind is int and abs(value) < 2**53):
        return value
    if isinstance(value, tuple):
        return list(map(encoded, value))
    if isinstance(value, Enum):
        return {"text": value.name}
    if isinstance(value, int | Fraction):
        # Hexadecimal, as Python limits the length of decimal integers.
        return (
            {"int": hex(value)}
            if isinstance(value, int)
            else {"fraction": f"{value.numerator:x}/{value.denominator:x}"}
        )
    if isinstance(value, float):
        return float(value) if isfinite(value) else {"float": str(value)}
    if kind in _SEQUENCES.values():
        members = list(map(encoded, value))
        return {kind.__name__: members if kind is list else sorted(members, key=repr)}
    if isinstance(value, Mapping):
        return {"dict": [[encoded(key), encoded(each)] for key, each in value.items()]}
    return encoded(value.tolist()) if hasattr(value, "tolist") else {"text": plain_text(value)}


def decoded(form: object, read_text: Callable[[str], Any] = str) -> Any:
    """The value of a form from `encoded`. `read_text` is for those of which only the text was kept."""
    if isinstance(form, list):
        return tuple(map(decoded, form))
    if not isinstance(form, dict):
        return form
    ((kind, content),) = form.items()
    if kind in _SEQUENCES:
        return _SEQUENCES[kind](map(decoded, content))
    readers: dict[str, Callable[[Any], Any]] = {
        "int": lambda text: int(text, 16),
        "fraction": lambda text: Fraction(*(int(part, 16) for part in text.split("/"))),
        "float": float,
        "dict": lambda pairs: dict(map(decoded, pairs)),
        "text": read_text,
    }
    return readers[kind](content)


def identity(value: object) -> str:
    """Text that is the same for equal states or moves, in any run, and differs for unequal ones."""
    try:
        return _identity(value)
    except RecursionError:
        return _deep_identity(value)


def _identity(value: object) -> str:
    # The commonest kinds take a short way.
    if type(value) is int:
        return f"{value:x}"
    if type(value) is tuple:
        return f"({','.join(map(_identity, value))})"
    parts, join = _split(value)
    return join(map(_identity, parts))


def _deep_identity(value: object) -> str:
    """`_identity` with a stack of its own, for a state that holds the one before it, and so on."""
    texts: list[str] = []
    waiting: list[tuple[Any, int, _Join | None]] = [(value, 0, None)]
    while waiting:
        each, first, join = waiting.pop()
        if join:
            texts[first:] = [join(texts[first:])]
            if type(each) is tuple:
                with _recent_lock:
                    _recent[id(each)] = each, texts[-1]
            continue
        with _recent_lock:
            known = _recent.get(id(each))
        if known:
            texts.append(known[1])
        elif len(waiting) > _DEEPEST:
            raise InputError(f"A save cannot tell {brief(value)} from other values, as it holds itself.")
        else:
            parts, join = _split(each)
            waiting += [(each, len(texts), join), *((part, 0, None) for part in reversed(list(parts)))]
    return texts[0]


def _split(value: object) -> tuple[Iterable[Any], _Join]:
    """A value's parts, and how to make its identity from theirs."""
    if isinstance(value, int):
        return (), lambda _: f"{int(value):x}"
    if isinstance(value, str):
        return (), lambda _: f"s{len(value)}:{str.__str__(value)}"
    if type(value) is Frozen:
        return _frozen_split(value)
    if isinstance(value, type):
        return (), lambda _: value.__name__
    if isinstance(value, tuple | list):
        return value, _in_order
    if value is None:
        return (), lambda _: "N"
    if isinstance(value, Set):
        return value, lambda texts: f"{{{','.join(sorted(texts))}}}"
    if isinstance(value, Mapping):
        return value.items(), lambda texts: f"M{_identity(frozenset(texts))}"
    if isinstance(value, Fraction | float | Decimal):
        return (), lambda _: _number_identity(value)
    if isinstance(value, complex):
        return (
            (),
            lambda _: f"c{_identity((value.real, value.imag))}" if value.imag else _identity(value.real),
        )
    if isinstance(value, bytes):
        return (), lambda _: f"x{value.hex()}"
    if isinstance(value, Enum):
        return (), lambda _: f"{type(value).__name__}.{value.name}"
    if hasattr(value, "tolist"):
        return [value.tolist()], "".join
    return _compared_fields(value), lambda texts: f"{type(value).__name__}{_in_order(texts)}"


def _frozen_split(value: Frozen) -> tuple[Iterable[Any], _Join]:
    form, *parts = value
    if type(form) is Layout:
        # An instance that can be hashed was a state before states were frozen, and keeps its identity.
        is_compared_whole = parts and type(parts[-1]) is Witness
        if is_compared_whole or (issubclass(form.cls, Hashable) and compared_names(form.cls)):
            return _split(thawed(value))
        return [
            frozenset(zip(form.names, parts, strict=False))
        ], lambda texts: form.cls.__name__ + _in_order(texts)
    kind = (form.dtype.str, form.shape) if type(form) is ArrayLayout else form
    return [
        kind,
        *(part for part in parts if not isinstance(part, Aside)),
    ], lambda texts: f"F{_in_order(texts)}"


def _in_order(texts: Iterable[str]) -> str:
    return f"({','.join(texts)})"


def _number_identity(number: Fraction | float | Decimal) -> str:
    if not isinstance(number, Fraction) and not isfinite(number):
        return str(number)
    top, bottom = number.as_integer_ratio()
    return f"{top:x}" if bottom == 1 else f"{top:x}/{bottom:x}"


def _compared_fields(value: object) -> list[Any]:
    kind = type(value)
    if attrs.has(kind):
        return [getattr(value, field.name) for field in attrs.fields(kind) if field.eq]
    if dataclasses.is_dataclass(kind):
        return [getattr(value, field.name) for field in dataclasses.fields(kind) if field.compare]
    slots = [slot for owner in kind.__mro__ for slot in vars(owner).get("__slots__", ())]
    names = sorted(name for name in {*slots, *getattr(value, "__dict__", ())} if not name.startswith("__"))
    if not names or not any("__eq__" in vars(owner) for owner in kind.__mro__[:-1]):
        raise InputError(
            f"A save cannot tell {brief(value)} from other values. Build states and moves from numbers, "
            "text, tuples, frozensets, enums and frozen classes."
        )
    return [(name, getattr(value, name, None)) for name in names]
