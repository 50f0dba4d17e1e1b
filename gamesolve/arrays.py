"""Flat arrays of integers, made without numpy."""

import sys
from array import array
from typing import Any, TypeAlias

from gamesolve.crossovers import ITEMS_WORTH_HUGE_PAGES

Ints: TypeAlias = Any
"""An `array.array` or a numpy array of integers."""


def scattered(typecode: str, length: int, value: int = 0) -> Ints:
    """`filled`, for an array of fixed length that is read at random. numpy gives a large one huge pages."""
    if length < ITEMS_WORTH_HUGE_PAGES or "numpy" not in sys.modules:
        return filled(typecode, length, value)
    import numpy as np

    return (np.full(length, value, typecode) if value else np.zeros(length, typecode)).data


def filled(typecode: str, length: int, value: int = 0) -> Ints:
    """An `array.array` of `length` copies of `value`."""
    return array(typecode, [value]) * length
