"""One equilibrium of a table for any number of players, by the logit path."""

from fractions import Fraction
from itertools import permutations
from typing import Final

import numpy as np

from gamesolve.errors import LimitError
from gamesolve.rules.payoff_table import PayoffTable, Sparse, sparse, whole_numbers
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.logit.equilibrium import logit_equilibrium
from gamesolve.solvers.logit.float_form import FloatForm
from gamesolve.solvers.logit.systems import Entries

_PATHS: Final = 6
_MOST_STEPS: Final = 2500
_LEAST_STEPS: Final = 60
# In units of a payoff read once. A step reads each several times.
_MOST_WORK: Final = 2 * 10**9
_ACCEPTABLE: Final = 1e-9


def mixed_equilibrium(table: PayoffTable) -> tuple[Sparse, ...]:
    """Strategies without regret, or else with at most a billionth of each seat's range of payoffs."""
    steps = _MOST_WORK // (table.cells * len(table.shape) + sum(table.shape) ** 3 // 100)
    if steps >= _LEAST_STEPS:
        form, paths = _TableForm(table), [min(left, _MOST_STEPS) for left in range(steps, 0, -_MOST_STEPS)]
        mixes, regret = logit_equilibrium(form, _ACCEPTABLE, paths[:_PATHS])
        if regret <= _ACCEPTABLE:
            return tuple(sparse(whole_numbers([list(mixes[own])])[0][0]) for own in form.seats)
    raise LimitError(
        f"This game of {table.cells:,} cells has no pure equilibrium, and the search for a mixed one reached "
        "its limit. Leave out or merge some moves, or use --fix for a best reply."
    )


class _TableForm(FloatForm):
    """Each seat's payoffs are scaled to run from 0 to 1."""

    def __init__(self, table: PayoffTable) -> None:
        super().__init__([[(0, 1, 1 + count)] for count in table.shape])
        self.seats = [np.arange(first, stop) for _, first, stop in self.choices]
        """Each seat's moves."""
        self._table, self._scales = table, [(min(own), max(own) - min(own) or 1) for own in table.wholes]
        self._rows = [
            np.array([[(each - least) / scale for each in row] for row in table.rows(seat)])
            for seat, (least, scale) in enumerate(self._scales)
        ]
        blocks = [np.meshgrid(own, other, indexing="ij") for own, other in permutations(self.seats, 2)]
        self._slope_rows, self._slope_columns = np.hstack([np.reshape(each, (2, -1)) for each in blocks])

    def earnings(self, plan: Array) -> tuple[Array, Entries]:
        earned, slopes, chances = np.zeros(self.size), [], [plan[own] for own in self.seats]
        for seat, rows in enumerate(self._rows):
            others = [*chances[:seat], *chances[seat + 1 :]]
            # `rows` has the seats before `other` averaged out, and `pair` those after it too.
            for place, other in enumerate(others):
                pair = rows
                for later in reversed(others[place + 1 :]):
                    pair = np.einsum("ab,b", pair.reshape(-1, len(later)), later)
                slopes.append(pair.ravel())
                rows = np.einsum("abc,b", rows.reshape(len(rows), len(other), -1), other)
            earned[self.seats[seat]] = rows[:, 0]
        return earned, (self._slope_rows, self._slope_columns, np.concatenate(slopes))

    def exact_earnings(self, plan: Array) -> Array:
        weights, common = whole_numbers([list(plan[own]) for own in self.seats])
        earned, mixes = np.zeros(self.size, object), list(map(sparse, weights))
        for seat, (least, scale) in enumerate(self._scales):
            wholes, denominator = self._table.earnings(seat, mixes)
            floor, unit = least * denominator // self._table.denominator, scale * common ** (len(mixes) - 1)
            earned[self.seats[seat]] = [Fraction(each - floor, unit) for each in wholes]
        return earned
