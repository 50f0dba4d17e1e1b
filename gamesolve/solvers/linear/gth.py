"""The elimination of Grassmann, Taksar and Heyman, which never subtracts and so is accurate on any chain.

By the Markov chain tree theorem a total is a ratio of sums of products that take one entry from each row.
So rounding that changes the entries of m rows by a factor within 1 + e changes a total of non-negative
gains by a factor within (1 + e)^(2m), however badly conditioned the chain is. Summed over the elimination
that is under 20 units of rounding for each operation. The numbers are decimals, which do not underflow.
"""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from sys import float_info
from typing import Final

from attrs import evolve

from gamesolve.rules.numbers import Exact
from gamesolve.solvers.linear.equations import Equations, Gains, Totals
from gamesolve.solvers.linear.state_elimination import Row, StateElimination

# Even 10^12 operations lose only 14 of these, which leaves 6 more than a float holds.
_DIGITS: Final = 38
_SPARE_DIGITS: Final = 6

_LEAVING: Final = ~(2**29)
_MAGNITUDE_COLUMN: Final = 2**29 - 1


def gth_totals(equations: Equations, most_work: float) -> Totals:
    """Totals that are right to a float's last place. Raises `TooCostly` past `most_work` operations."""
    tables = equations.gain_table, equations.bonus_table
    signed = {column for table in tables for gains in table for column, gain in gains.items() if gain < 0}
    if not signed:
        return _Subtractionless(equations, most_work, _DIGITS).in_floats()
    # Where gains cancel, the error is relative to the total of their sizes, so that is worked out too.
    gain_table, bonus_table = (
        [
            {**gains, _MAGNITUDE_COLUMN: sum(abs(gains[each]) for each in signed & gains.keys())}
            for gains in table
        ]
        for table in tables
    )
    with_sizes = evolve(equations, gain_table=gain_table, bonus_table=bonus_table)
    solved = _Subtractionless(with_sizes, most_work, _DIGITS)
    with localcontext(solved.context):
        largest = max(solved.solved_row(node)[~_MAGNITUDE_COLUMN] for node in range(len(equations)))
    if largest >= 10**_SPARE_DIGITS:
        solved = _Subtractionless(equations, most_work, _DIGITS + largest.adjusted())
    return solved.in_floats()


class _Subtractionless(StateElimination):
    def __init__(self, equations: Equations, most_work: float, digits: int) -> None:
        self.context = Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
        with localcontext(self.context):
            super().__init__(equations, most_work)

    def in_floats(self) -> Totals:
        """The totals, each rounded to a float when it is asked for."""

        def at(node: int) -> Gains:
            with localcontext(self.context):
                row = self.solved_row(node)
            return {~key: float(total) for key, total in row.items() if key > ~_MAGNITUDE_COLUMN}

        return Totals(at, float_info.epsilon)

    def number(self, exact: Exact) -> Decimal:
        return Decimal(exact.numerator) / Decimal(exact.denominator)

    def first_row(self, node: int) -> Row:
        """The row, and the weight that leaves the component: with it a pivot is a sum, not 1 less a loop."""
        component = self.equations.components.of_node
        row, leaving = super().first_row(node), Decimal(0)
        for target, weight in self.steps(node):
            if component[target] != component[node]:
                leaving += weight
        # The rows of other components bring in their own, which means nothing here.
        row[_LEAVING] = leaving
        return row

    def close_loop(self, node: int, row: Row) -> None:
        row.pop(node, None)
        pivot = sum([weight for key, weight in row.items() if key >= 0], row[_LEAVING])
        for key in row:
            row[key] /= pivot
