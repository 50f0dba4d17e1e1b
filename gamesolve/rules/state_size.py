"""How large a state is, in each of the ways in which states can grow without end."""

import dataclasses
from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from math import log10
from typing import Any, Final, NamedTuple

from gamesolve.errors import LimitError

MOST_GROWTH: Final = 10_000
"""In digits, characters, items or levels, beyond `_START_FACTOR` times the size of the first state."""

_START_FACTOR = 4
_PARTS_PER_ITEM = 20
# Hashing a nested tuple recurses in C, and would overflow the stack not far beyond this.
_DEEPEST = 50_000
_DIGITS_PER_BIT = log10(2)
_PHRASES = (
    "a number of {:,} digits",
    "a text of {:,} characters",
    "a collection of {:,} items",
    "values nested {:,} deep",
    "over {:,} parts",
)


class StateSize(NamedTuple):
    """The longest number, text and collection in a state, how deep it nests, and its parts in all."""

    digits: int
    characters: int
    items: int
    levels: int
    parts: int

    def exceeds(self, other: "StateSize") -> bool:
        """Whether this is the larger in any one respect."""
        return any(map(int.__gt__, self, other))


class KeepsGrowing(LimitError):
    """Play has led to a state that is too much larger than the first."""


class GrowthLimit:
    """How large the states that follow a first one may become."""

    def __init__(self, first: object, growth: int = MOST_GROWTH) -> None:
        self.first = size = size_of(first, 100 * _PARTS_PER_ITEM * growth)
        digits, characters, items, levels, parts = (_START_FACTOR * each + growth for each in size)
        self.largest = StateSize(digits, characters, items, min(levels, _DEEPEST), _PARTS_PER_ITEM * parts)

    def measure(self, state: object) -> StateSize:
        """A state's size. Counting stops once it is past the limit."""
        return size_of(state, self.largest.parts)

    def check(self, size: StateSize) -> None:
        """Raise `KeepsGrowing`, saying how, for a size that is past the limit."""
        for phrase, first, now, most in zip(_PHRASES, self.first, size, self.largest, strict=True):
            if now > most:
                raise KeepsGrowing(
                    f"The states keep growing: play leads to one that holds {phrase.format(now)}, where the "
                    f"first has {first:,}. The game may never end. See that `outcome` cannot be stepped over "
                    "(`>=` is safer than `==`), and keep no more in a state than the future depends on. If "
                    f"it does end, raise --max-states well above {most:,}."
                )


def size_of(state: object, most_parts: int) -> StateSize:
    """The size of whatever `==` compares in a state, as far as its first `most_parts` parts show."""
    bits = characters = items = levels = parts = 0
    level: list[Any] = [state]
    while level and parts <= most_parts:
        parts += len(level)
        below: list[Any] = []
        for part in level:
            if isinstance(part, int):
                bits = max(bits, part.bit_length())
            elif isinstance(part, str | bytes):
                characters = max(characters, len(part))
            elif part is not None and len(below) <= most_parts:
                members = _members(part)
                items = max(items, len(members))
                below += members
        level, levels = below, levels + bool(below)
    return StateSize(int(bits * _DIGITS_PER_BIT) + bool(bits), characters, items, levels, parts)


def _members(value: Any) -> Collection[Any]:
    kind: Any = type(value)
    if kind is tuple or kind.__eq__ in (tuple.__eq__, frozenset.__eq__, list.__eq__):
        members: Collection[Any] = value
        return members
    if kind is Fraction:
        return value.numerator, value.denominator
    return [getattr(value, name, None) for name in compared_names(kind)]


@lru_cache(maxsize=64)
def compared_names(kind: type) -> list[str]:
    """Empty for a class with an `__eq__` of its own, which may ignore a part that grows."""
    if not getattr(getattr(kind.__eq__, "__code__", None), "co_filename", "").startswith("<"):
        return []
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.compare]
    return [field.name for field in getattr(kind, "__attrs_attrs__", ()) if field.eq and not field.eq_key]
