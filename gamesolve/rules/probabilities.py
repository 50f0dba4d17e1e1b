"""The probabilities of one state's moves, read and checked."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from gamesolve.errors import InputError
from gamesolve.rules.numbers import parse_number, read_number

Distribution = tuple[Any, ...]
"""A probability for each move: a Fraction, or a `RationalFunction` of some symbols."""

_SLACK = Fraction(1, 10**9)
# Longer names, and capitals, include some that sympy reads as its own: gamma, pi, E, N, S.
_SYMBOL = re.compile(r"[a-z](_?[0-9]+)?")


def symbol(name: str) -> Any:
    """An unknown, such as p, to write probabilities with. The answer is then a formula in it."""
    if not _SYMBOL.fullmatch(name):
        raise InputError(f"{name!r} cannot name a symbol. Use a small letter, perhaps with digits: p, q, p1.")
    from gamesolve.rules.rational_functions import RationalFunction

    return RationalFunction.symbol(name)


def parse_probability(written: object) -> Any:
    """A probability as a Fraction, from a number or text such as 0.7, 7/10 or 70%; or a symbol, from p."""
    if isinstance(written, str) and _SYMBOL.fullmatch(written.strip()):
        return symbol(written.strip())
    try:
        chance = parse_number(written) if isinstance(written, str) else _read_chance(written)[0]
    except InputError:
        raise InputError(
            f"{written!r} is not a probability. Write it like 0.7, 7/10 or 70%, or as a letter such as p."
        ) from None
    if isinstance(chance, Fraction) and not 0 <= chance <= 1:
        raise InputError(f"{written} is not a probability. Give a number from 0 to 1, such as 0.7 or 7/10.")
    return chance


def is_symbolic(distributions: Iterable[Distribution]) -> bool:
    return any(not isinstance(chance, int | Fraction) for each in distributions for chance in each)


@lru_cache(maxsize=256)
def uniform(count: int) -> Distribution:
    return (Fraction(1, count),) * count


@lru_cache(maxsize=4096)
def in_proportion(weights: tuple[int, ...]) -> Distribution:
    total = sum(weights)
    return tuple([Fraction(weight, total) for weight in weights])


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
        (Fraction(*each), True) if kind is Fraction else _read_chance(each)
        for each, kind in zip(key, types, strict=True)
    ]
    chances, exact = tuple([chance for chance, _ in read]), all(exact for _, exact in read)
    if negative := [chance for chance in chances if isinstance(chance, Fraction) and chance < 0]:
        raise InputError(f"one is negative ({min(negative)}).")
    total = sum(chances)
    if total == 1:
        return chances, exact
    if is_symbolic([chances]):
        raise InputError(f"they total {total}, not 1. Write the last as 1 less the others.")
    if abs(total - 1) > _SLACK:
        raise InputError(f"they total {total if total.denominator < 10**6 else float(total)}, not 1.")
    return tuple(chance / total for chance in chances), False


def _read_chance(written: object) -> tuple[Any, bool]:
    # This is how to know a formula, ours or sympy's, without importing either library.
    if getattr(written, "free_symbols", None):
        from gamesolve.rules.rational_functions import read_formula

        return read_formula(written), True
    chance, exact = read_number(written)
    return Fraction(chance), exact
