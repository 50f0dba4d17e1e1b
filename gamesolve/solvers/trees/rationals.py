"""Exact numbers for this solver: FLINT's, which are many times as quick as `Fraction`."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Final, TypeAlias

from flint import fmpq

from gamesolve.errors import LimitError

Rational: TypeAlias = Any
"""An `fmpq`, or an `int` where nothing is divided by it."""

Behaviour: TypeAlias = list[Rational]
"""One seat's strategy: for each of its sequences, the probability of the last move. The empty one has 1."""

Values: TypeAlias = tuple[Rational, ...]

ZERO: Final[Rational] = fmpq(0)
ONE: Final[Rational] = fmpq(1)

_GRID = 2**50
# Strategies and beliefs are mostly the same few chances, and making a `Fraction` is slow.
_fraction = lru_cache(256)(Fraction)


def rational(number: int | Fraction) -> Rational:
    """A number from the rules."""
    return number if type(number) is int else fmpq(number.numerator, number.denominator)


def fraction(number: Rational) -> Fraction:
    """A number for a result."""
    return _fraction(int(number.numerator), int(number.denominator))


def to_float(number: Rational) -> float:
    """The nearest float. Early releases of python-flint do not convert by themselves."""
    try:
        return int(number.numerator) / int(number.denominator)
    except OverflowError:
        raise LimitError("The payoffs are too large for floats. Scale them down, or use --exact.") from None


def on_grid(weights: Sequence[float]) -> list[Rational]:
    """Probabilities in proportion to some floats. Each is itself a float, and they total exactly 1."""
    total = sum(weights)
    wholes = [int(_GRID * (weight / total)) for weight in weights]
    wholes[wholes.index(max(wholes))] += _GRID - sum(wholes)
    return [fmpq(whole, _GRID) for whole in wholes]
