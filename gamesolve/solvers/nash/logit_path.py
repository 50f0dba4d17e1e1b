"""McKelvey and Palfrey's logit quantal response equilibria, followed towards a Nash equilibrium.

At a precision L each seat plays each move with a chance in proportion to exp(score), where a move's score is
L times what it earns. For L = 0 that has one solution. It lies on a curve of solutions along which L grows
without limit, though not always steadily, and whose end is a Nash equilibrium. The curve is followed as
Turocy does: a step along its tangent, then Newton's method back to it. A point is every move's score, and
then L.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.nash.float_table import FloatTable

_GREATEST_PRECISION: Final = 1e11
_MOST_CORRECTIONS: Final = 6
_LEAST_COSINE: Final = 0.98


class LogitPath:
    """One such curve. Each seed gives the moves other odds at the start, so no symmetry makes it fork."""

    def __init__(self, table: FloatTable, seed: int) -> None:
        self._table = table
        self._head_starts = np.random.default_rng(seed).normal(0, 0.2 + seed, table.size)

    def milestones(self, most_steps: int) -> Iterator[Array]:
        """Every move's chance, each time that the precision has doubled."""
        point, step, milestone = np.zeros(self._table.size + 1), 0.5, 4.0
        tangent = self._tangent(point, np.eye(len(point))[-1])
        for count in range(most_steps):
            report_progress("Following the logit path", count)
            moved = self._corrected(point + step * tangent, tangent, step)
            turned = None if moved is None else self._tangent(moved, tangent)
            # After a sharp turn the point may be on another curve.
            if moved is None or turned is None or not turned @ tangent > _LEAST_COSINE:
                if (step := step / 2) < 1e-10 * (1 + point[-1]):
                    return
                continue
            point, tangent, step = moved, turned, min(1.5 * step, 1 + moved[-1] / 2)
            if not 0 <= point[-1] < _GREATEST_PRECISION:
                return
            if point[-1] > milestone:
                yield self._chances(point)
                milestone = 2 * point[-1]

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

    def _tangent(self, point: Array, earlier: Array) -> Array:
        direction = self._newton_step(point, earlier, 1.0)
        return direction / np.linalg.norm(direction)

    def _corrected(self, point: Array, tangent: Array, step: float) -> Array | None:
        """The nearby point of the curve, or None unless Newton's method goes briskly to one."""
        close, allowed = 1e-7 + 1e-12 * abs(point[-1]), step / 4
        for _ in range(_MOST_CORRECTIONS):
            change = self._newton_step(point, tangent, 0.0)
            if not (length := float(np.linalg.norm(change))) <= max(allowed, close):
                return None
            point, allowed = point + change, length / 2
            if length <= close:
                return point
        return None
