"""The smaller parts of a solution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from attrs import frozen

Figure: TypeAlias = Fraction | float
"""A Fraction in an exact solution, else a float."""

Figures: TypeAlias = tuple[Figure, ...]
Strategies: TypeAlias = tuple[Mapping[str, Figure], ...]


@frozen(kw_only=True)
class MoveValue:
    """A legal move, and what it leads to."""

    move: Any
    label: str
    value: Figures | None
    plies: int | None
    """The length of best play that begins with this move, the move included."""
    probability: Figure | None
    """The chance that it is played, by chance or by the strategies."""
    rank: int | None
    """0 for the best of the best moves, 1 for the next, and so on; None if it is no best move."""


@frozen(kw_only=True)
class Equilibrium:
    strategies: Strategies
    value: Figures


@frozen(kw_only=True)
class FixedSeat:
    """A seat that was held to a policy."""

    seat: int
    policy: str
    free_value: Figures | None
    """The value for each seat when none is fixed; None if that game has no single value that is known."""
    cost: Figure | None
    """How much less the seat gets than that."""
