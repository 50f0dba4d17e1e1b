"""Constant bytes and arrays, which are only read. Each is a record of one tuple."""

import sys
from array import array
from typing import Any

from gamesolve.compiler.library.models import method
from gamesolve.compiler.library.primitives import is_fixed, parts, require


def item(table: Any, place: Any) -> object:
    if is_fixed(place) and len(place) > 0 and hasattr(type(table), "ndim"):
        return table[place[0]] if len(place) == 1 else table[place[0]][place[1:]]
    require(not isinstance(place, bool), "an array is indexed by a bool")
    return parts(table)[0][place]


def size(table: object) -> int:
    return len(parts(table)[0])


def each_item(table: object) -> object:
    return iter(parts(table)[0])


def register_arrays() -> None:
    """numpy's arrays are modelled only once it is loaded, as it is if the rules use them."""
    classes = [bytes, bytearray, array, *([sys.modules["numpy"].ndarray] if "numpy" in sys.modules else [])]
    for name, function in (("__getitem__", item), ("__len__", size), ("__iter__", each_item)):
        method(name, *classes)(function)
