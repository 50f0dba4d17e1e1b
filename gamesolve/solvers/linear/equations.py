"""The linear equations of a chain, in the form that every method of solving them reads."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from gamesolve.arrays import Ints
from gamesolve.errors import LimitError
from gamesolve.graph.tarjan import Components
from gamesolve.rules.probabilities import Distribution

Gains = Mapping[int, Any]
"""A number for each column. A column that is left out is 0."""


@frozen(kw_only=True, eq=False)
class Equations:
    """In each column, a node's total is its gain plus the mean of its successors' totals.

    An edge may have a bonus, which is added to its target's total in that mean.
    At a stop the total is just the gain. Every other node can reach a stop, or else loses some of its
    probability, so there is one solution. A component is either all stops or has none.
    """

    first_edge: Ints
    targets: Ints
    components: Components
    distribution_entries: Ints
    distribution_table: Sequence[Distribution]
    stops: bytearray
    gain_entries: Ints
    gain_table: Sequence[Gains]
    bonus_entries: Ints = None
    """Each edge's place in `bonus_table`, unless that is empty."""
    bonus_table: Sequence[Gains] = ()

    def __len__(self) -> int:
        return len(self.stops)


@frozen(kw_only=True, eq=False)
class MixedTable(Sequence[Distribution]):
    """Exact distributions, and after them some in floats, whose fractions are worked out only if asked for.

    A large game in floats has a different mix at each joint move, and most methods need only the floats.
    """

    exact: Sequence[Distribution]
    lengths: Any
    chances: Any
    """The later distributions, one after another, in an array."""
    doubts: Any
    """For each of them, a bound on the relative error of its chances."""
    in_fractions: Callable[[int], Distribution]
    """One of them, by its place among them."""

    def __len__(self) -> int:
        return len(self.exact) + len(self.lengths)

    def __getitem__(self, entry: Any) -> Any:
        if entry >= len(self):
            raise IndexError(entry)
        return self.exact[entry] if entry < len(self.exact) else self.in_fractions(entry - len(self.exact))


class Totals(NamedTuple):
    """The solution of some equations."""

    at: Callable[[int], Gains]
    error: float | None = None
    """A bound for every node and column, relative above 1. None if the totals are exact."""
    everywhere: Callable[[], Gains] | None = None
    """For each column an array of every node's total, from a method that has them so."""


class TooCostly(Exception):
    """A method gave up, having seen that it would do more work than it was allowed."""


class NoBound(LimitError):
    """No method in floats could prove a bound on the error."""
