"""A table of payoffs in floats: what each move earns against the others' mixes, and the slopes of that."""

from itertools import accumulate, pairwise, starmap

import numpy as np

from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.solvers.linear.spans import Array


class FloatTable:
    """Each seat's payoffs are scaled to run from 0 to 1. All seats' moves are numbered in one run."""

    def __init__(self, table: PayoffTable) -> None:
        self.size = sum(table.shape)
        self.parts = list(starmap(slice, pairwise(accumulate(table.shape, initial=0))))
        """Each seat's moves."""
        self.seats = np.repeat(np.arange(len(table.shape)), table.shape)
        """The seat of each move."""
        self.ranges = [max(own) - min(own) or 1 for own in table.wholes]
        """What was divided out of each seat's whole numbers."""
        self._rows = []
        for seat, (own, scale) in enumerate(zip(table.wholes, self.ranges, strict=True)):
            least = min(own)
            self._rows.append(
                np.array([[(each - least) / scale for each in row] for row in table.rows(seat)])
            )

    def earnings(self, chances: Array) -> tuple[Array, Array]:
        """What each move earns, and its slope in the chance of each move of another seat."""
        earned, slopes = np.empty(self.size), np.zeros((self.size, self.size))
        for own, rows in zip(self.parts, self._rows, strict=True):
            others = [part for part in self.parts if part != own]
            # `rows` has the seats before `other` averaged out, and `pair` those after it too.
            for place, other in enumerate(others):
                pair = rows
                for later in reversed(others[place + 1 :]):
                    pair = np.einsum("ab,b", pair.reshape(-1, len(chances[later])), chances[later])
                slopes[own, other] = pair.reshape(len(rows), -1)
                rows = np.einsum("abc,b", rows.reshape(len(rows), len(chances[other]), -1), chances[other])
            earned[own] = rows[:, 0]
        return earned, slopes

    def by_seat(self, reduction: np.ufunc, by_move: Array) -> Array:
        """For each move, the sum or the most of these figures over all its seat's moves."""
        return reduction.reduceat(by_move, [part.start for part in self.parts])[self.seats]

    def regret(self, chances: Array) -> float:
        """The most that any seat could gain by another move."""
        earned, _ = self.earnings(chances)
        return float((earned - self.by_seat(np.add, earned * chances)).max())
