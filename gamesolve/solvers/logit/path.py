"""McKelvey and Palfrey's logit quantal response equilibria, followed by predictor and corrector (Turocy).

At a precision L each side plays each of its reduced strategies with a chance in proportion to exp(L times its
payoff). For L = 0 that has one solution. It lies on a curve of solutions along which L grows without limit,
though not always steadily, and whose end is a Nash equilibrium. A point is the logarithms of the plans, a
soft value for each set, and L. Each step goes along the tangent, and Newton's method returns to the curve.
"""

from collections.abc import Iterator

import numpy as np

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.logit.float_form import FloatForm
from gamesolve.solvers.logit.systems import Entries, joined, solved

_GREATEST_PRECISION = 1e11
_FIRST_STEP = 0.3
_LEAST_STEP = 1e-9
"""For each unit of precision. Where only a shorter step would do, the curve is given up."""
_LEAST_COSINE = 0.95
"""Between successive tangents. After a sharper turn the point may be on another curve."""


class LogitPath:
    """One such curve. Each seed gives the moves other odds at the start, so no symmetry makes it fork."""

    def __init__(self, form: FloatForm, seed: int) -> None:
        self._form, self._bias = form, np.zeros(form.size)
        self._bias[form.moves] = np.random.default_rng(seed).normal(0, 0.2 + seed, len(form.moves))
        diagonal, (rows, columns, slopes) = np.arange(form.size), form.advantage_slopes
        self._fixed_slopes = joined(
            (diagonal, diagonal, np.ones(form.size)),
            (form.moves, form.parents, -np.ones(len(form.moves))),
            (rows, columns, -slopes),
        )
        self._upwards = np.append(np.zeros(form.unknowns), 1)

    def milestones(self, most_steps: int) -> Iterator[Array]:
        """The mixes, each time that the precision has doubled. Early ones may lead to simpler equilibria."""
        form, point, step, milestone = self._form, self._origin(), _FIRST_STEP, 4.0
        tangent = self._tangent(point, self._upwards)
        for count in range(most_steps):
            report_progress("Following the logit path", count, most_steps)
            moved = self._corrected(point + step * tangent, tangent, step)
            if moved is None or not (turned := self._tangent(moved, tangent)) @ tangent > _LEAST_COSINE:
                if (step := step / 2) < _LEAST_STEP * (1 + point[-1]):
                    return
                continue
            point, tangent, step = moved, turned, min(1.6 * step, 1 + 0.5 * float(np.linalg.norm(moved)))
            if point[-1] > milestone:
                mixes, milestone = np.ones(form.size), 2 * point[-1]
                mixes[form.moves] = np.exp(point[form.moves] - point[form.parents])
                yield form.normalised(mixes)
            if not 0 <= point[-1] < _GREATEST_PRECISION:
                return

    def _origin(self) -> Array:
        choices = list(enumerate(self._form.choices, self._form.size))
        worths, point = self._bias.copy(), np.zeros(len(self._upwards))
        for own, (parent, first, stop) in reversed(choices):
            point[own] = np.logaddexp.reduce(worths[first:stop])
            worths[parent] += point[own]
        for own, (parent, first, stop) in choices:
            point[first:stop] = point[parent] + worths[first:stop] - point[own]
        return point

    def _tangent(self, point: Array, earlier: Array) -> Array:
        """The unit tangent that keeps to the direction of `earlier`."""
        tangent = solved(self._linearised(point, earlier)[1], self._upwards)
        return tangent / float(np.linalg.norm(tangent))

    def _corrected(self, point: Array, tangent: Array, step: float) -> Array | None:
        """The nearby point of the curve, or None unless Newton's method goes briskly to one."""
        allowed = 0.3 * step
        for _ in range(8):
            misses, slopes = self._linearised(point, tangent)
            change = solved(slopes, misses)
            if not (length := float(np.linalg.norm(change))) <= allowed:
                return None
            point = point - change
            if length < 1e-7 + 1e-11 * point[-1] and np.abs(misses[self._form.size :]).max() < 1e-5:
                return point
            allowed = max(0.6 * length, 1e-6 + 1e-10 * point[-1])
        return None

    def _linearised(self, point: Array, tangent: Array) -> tuple[Array, Entries]:
        """How far each equation is from holding, and their slopes.

        A move's says that the logarithm of its chance is its advantage, a set's that its chances total 1, and
        the last that the change is square to the tangent.
        """
        form, logs, precision = self._form, point[: self._form.size], point[-1]
        moves, parents, sets, last = form.moves, form.parents, form.sets, form.unknowns
        plan, mixes = np.exp(logs), np.exp(logs[moves] - logs[parents])
        earned, (rows, columns, slopes) = form.earnings(plan)
        misses = np.concatenate([logs, np.bincount(sets, mixes)[form.size :] - 1, [0]])
        misses[moves] -= logs[parents] + form.advantages(precision * earned + self._bias, point)
        return misses, joined(
            self._fixed_slopes,
            (rows, columns, -precision * slopes * plan[columns]),
            (moves, np.full(len(moves), last), -earned[moves]),
            (sets, moves, mixes),
            (sets, parents, -mixes),
            (np.full(len(point), last), np.arange(len(point)), tangent),
        )
