"""The rolls of some dice, in the Python that the compiler takes, since a game's rules call this."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Any, Final

from gamesolve.errors import InputError, LimitError

MOST_ROLLS: Final = 2_000_000

_Counted = tuple[tuple[Any, ...], int]
"""Some faces, and the number of ways to roll them."""


def dice(count: int, faces: int | Iterable[Any] = 6) -> dict[tuple[Any, ...], Fraction]:
    """Each roll of so many dice once, sorted, with its chance. `moves` may return this at a `CHANCE` state.

    `faces` is a number n, for the faces 1 to n, or the faces themselves. One that is listed twice is twice as
    likely.
    """
    listed = tuple(range(1, faces + 1) if isinstance(faces, int) else faces)
    if not listed:
        raise InputError("A die must have at least one face.")
    kind: Any = type(listed[0])
    return _rolls(count, listed, kind).copy()


@lru_cache(maxsize=64)
def _rolls(count: int, faces: tuple[Any, ...], _kind: type) -> dict[tuple[Any, ...], Fraction]:
    """`_kind` keeps the cache from taking False and True, or 0.0 and 1.0, for 0 and 1."""
    if not isinstance(count, int) or count < 0:
        raise InputError(f"The number of dice is {count!r}, but it must be a whole number, 0 or more.")
    distinct = _in_order(list(dict.fromkeys(faces)))
    if comb(count + len(distinct) - 1, count) > MOST_ROLLS:
        raise LimitError(f"{count} such dice have over {MOST_ROLLS:,} rolls. Roll a few at a time.")
    # Each face in turn takes some of the dice that are left, and the last takes them all.
    begun: list[_Counted] = [((), 1)]
    finished: list[_Counted] = []
    for face in distinct:
        longer: list[_Counted] = []
        copies = faces.count(face)
        for roll, ways in begun:
            left = count - len(roll)
            for taken in range(left if face == distinct[-1] else 0, left + 1):
                entry = roll + (face,) * taken, ways * comb(left, taken) * copies**taken
                (finished if taken == left else longer).append(entry)
        begun = longer
    total = len(faces) ** count
    return {roll: Fraction(ways, total) for roll, ways in _in_order(finished)}


def _in_order(items: list[Any]) -> list[Any]:
    """Faces that cannot be sorted, such as the members of an enum, stay as they were listed."""
    try:
        return sorted(items)
    except TypeError:
        return items
