"""Which numbers floats can be trusted with, and when two count as equal."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Final

import numpy as np

from gamesolve.rules.numbers import Exact
from gamesolve.solvers.linear.spans import Array

NOISE: Final = 2.0**-44
"""Floats that differ by less than this share of their size count as equal."""

RANKED_DIGITS: Final = 9
"""How many digits of a figure count when moves of equal value are ranked by it."""
SAME_BIAS: Final = 10.0**-RANKED_DIGITS

# Within this range no product underflows or overflows, which the error bounds rely on.
_SMALLEST, _LARGEST = Fraction(1, 10**100), 10**100


def checked_floats(numbers: Iterable[Exact]) -> Array:
    """Raises FloatingPointError if a number is too large or too small for the error bounds."""
    listed = list(numbers)
    if not all(_SMALLEST < max(number, -number) < _LARGEST for number in listed if number):
        raise FloatingPointError
    return np.array(listed, float)
