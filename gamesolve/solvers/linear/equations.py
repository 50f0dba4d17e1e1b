"""The linear equations of a chain, in the form that every method of solving them reads."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from gamesolve.graph.tarjan import Components
from gamesolve.kernels import Ints
from gamesolve.rules.numbers import Exact
from gamesolve.rules.probabilities import Distribution

Gains = Mapping[int, Any]
"""A number for each column. A column that is left out is 0."""


@frozen(kw_only=True, eq=False)
class Equations:
    """In each column, a node's total is its gain plus the discounted mean of its successors' totals.

    At a stop the total is just the gain. Every other node can reach a stop, or else loses some of its
    probability, so there is one solution. A component is either all stops or has none.
    """

    first_edge: Ints
    targets: Ints
    components: Components
    distribution_entries: Ints
    distribution_table: Sequence[Distribution]
    discount: Exact
    stops: bytearray
    gain_entries: Ints
    gain_table: Sequence[Gains]

    def __len__(self) -> int:
        return len(self.stops)


class Totals(NamedTuple):
    """The solution of some equations."""

    at: Callable[[int], Gains]
    error: float | None = None
    """A bound for every node and column, relative above 1. None if the totals are exact."""


class TooCostly(Exception):
    """A method gave up, having seen that it would do more work than it was allowed."""
