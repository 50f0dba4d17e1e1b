"""McKelvey and Palfrey's logit quantal response equilibria, followed towards a Nash equilibrium.

At a precision L each seat plays each move with a chance in proportion to exp(score), where a move's score is
L times what it earns. For L = 0 that has one solution. It lies on a curve of solutions along which L grows
without limit, though not always steadily, and whose end is a Nash equilibrium. A point is every move's
score, and then L.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np

from gamesolve.solvers.linear.continuation import GREATEST_PRECISION, points_along
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.nash.float_table import FloatTable

_MOST_CORRECTIONS: Final = 6


class LogitPath:
    """One such curve. Each seed gives the moves other odds at the start, so no symmetry makes it fork."""

    first_step, least_step, least_cosine = 0.5, 1e-10, 0.98

    def __init__(self, table: FloatTable, seed: int) -> None:
        self._table = table
        self._head_starts = np.random.default_rng(seed).normal(0, 0.2 + seed, table.size)

    def milestones(self, most_steps: int) -> Iterator[Array]:
        """Every move's chance, each time that the precision has doubled."""
        milestone = 4.0
        for point in points_along(self, np.zeros(self._table.size + 1), most_steps):
            if milestone < point[-1] < GREATEST_PRECISION:
                yield self._chances(point)
                milestone = 2 * point[-1]

    def longer_step(self, step: float, point: Array) -> float:
        return min(1.5 * step, 1 + float(point[-1]) / 2)

    def _chances(self, point: Array) -> Array:
        scores = point[:-1] + self._head_starts
        odds = np.exp(scores - self._table.by_seat(np.maximum, scores))
        return odds / self._table.by_seat(np.add, odds)

    def _newton_step(self, point: Array, tangent: Array, along: float) -> Array:
        """The change that meets the linearised equations, and goes this far along the tangent."""
        table, chances, precision = self._table, self._chances(point), point[-1]
        earned, slopes = table.earnings(chances)
        same_seat = table.seats[:, None] == table.seats
        by_score = np.diag(chances) - same_seat * np.outer(chances, chances)
        matrix = np.column_stack([np.eye(table.size) - precision * slopes @ by_score, -earned])
        misses = np.zeros(table.size) if along else precision * earned - point[:-1]
        try:
            return np.linalg.solve(np.vstack([matrix, tangent]), np.append(misses, along))
        except np.linalg.LinAlgError:
            return np.full(len(point), np.nan)

    def tangent(self, point: Array, earlier: Array) -> Array:
        direction = self._newton_step(point, earlier, 1.0)
        return direction / np.linalg.norm(direction)

    def corrected(self, point: Array, tangent: Array, step: float) -> Array | None:
        close, allowed = 1e-7 + 1e-12 * abs(point[-1]), step / 4
        for _ in range(_MOST_CORRECTIONS):
            change = self._newton_step(point, tangent, 0.0)
            if not (length := float(np.linalg.norm(change))) <= max(allowed, close):
                return None
            point, allowed = point + change, length / 2
            if length <= close:
                return point
        return None
