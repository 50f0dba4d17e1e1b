"""Which numbers floats can be trusted with, and when two count as equal."""

from collections.abc import Iterable
from fractions import Fraction
from sys import float_info
from typing import Final

import numpy as np

from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.solvers.linear.spans import Array

NOISE: Final = 2.0**-44
"""Floats that differ by less than this share of their size count as equal."""

EPSILON: Final = float_info.epsilon
UNDERFLOW: Final = 1e-290
"""Added to every bound on rounding, to cover products that are too small to keep their relative accuracy."""

# Within this range no product underflows or overflows, which the error bounds rely on.
_SMALLEST, _LARGEST = Fraction(1, 10**100), 10**100


def measure(payoffs: Payoffs) -> Exact:
    """The one number that floats keep: a lone player's payoff, or half of seat 0's lead over its opponent."""
    return Fraction(payoffs[0] - payoffs[1], 2) if len(payoffs) == 2 else payoffs[0]


def checked_floats(numbers: Iterable[Exact]) -> Array:
    """Raises FloatingPointError if a number is too large or too small for the error bounds."""
    listed = list(numbers)
    if not all(_SMALLEST < max(number, -number) < _LARGEST for number in listed if number):
        raise FloatingPointError
    return np.array(listed, float)
