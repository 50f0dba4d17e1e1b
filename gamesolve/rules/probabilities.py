"""The probabilities of one state's moves, read and checked."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from gamesolve.errors import InputError
from gamesolve.rules.numbers import read_number

Distribution = tuple[Any, ...]
"""A probability for each move."""

_SLACK = Fraction(1, 10**9)


@lru_cache(maxsize=256)
def uniform(count: int) -> Distribution:
    return (Fraction(1, count),) * count


def read_distribution(written: Sequence[object]) -> tuple[Distribution, bool]:
    """Probabilities that total 1, and whether they are exactly what was written."""
    # Hashing a Fraction is slow, and a chain repeats a few distributions at every state.
    key = tuple([each.as_integer_ratio() if type(each) is Fraction else each for each in written])
    try:
        return _read(key, tuple(map(type, written)))
    except TypeError:
        raise InputError(f"each must be a number, but they are {list(written)!r}.") from None


@lru_cache(maxsize=4096)
def _read(key: tuple[Any, ...], types: tuple[type, ...]) -> tuple[Distribution, bool]:
    read = [
        read_number(Fraction(*each) if kind is Fraction else each)
        for each, kind in zip(key, types, strict=True)
    ]
    chances = [Fraction(chance) for chance, _ in read]
    if any(chance < 0 for chance in chances):
        raise InputError(f"one is negative ({min(chances)}).")
    total = sum(chances)
    if abs(total - 1) > _SLACK:
        raise InputError(f"they total {total if total.denominator < 10**6 else float(total)}, not 1.")
    return tuple(chance / total for chance in chances), total == 1 and all(exact for _, exact in read)
