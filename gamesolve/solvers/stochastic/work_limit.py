"""How much exact arithmetic is affordable."""

from collections.abc import Iterable
from math import inf

from attrs import define

from gamesolve.rules.numbers import Exact
from gamesolve.solvers.linear.equations import TooCostly


@define
class WorkLimit:
    """Counts operations on small fractions, not seconds, so that every machine gives the same answer."""

    left: float = inf

    def spend(self, results: Iterable[Exact], operations_each: float) -> None:
        """Count the work of finding these numbers, which grows with their length. Raises `TooCostly`."""
        for result in results:
            bits = result.denominator.bit_length()
            self.left -= operations_each * (1 + bits / 400 + (bits / 1500) ** 2)
        if self.left < 0:
            raise TooCostly
