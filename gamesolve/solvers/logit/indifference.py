"""Newton's method for the plans on which every move that is played pays the same as its fellows.

A point is the plans, and a value for each set. The equations are singular wherever equilibria form a family.
"""

from fractions import Fraction

import numpy as np

from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.logit.float_form import FloatForm
from gamesolve.solvers.logit.systems import Entries, dense, joined, least_squares

_GRID = 2**256
_MOST_UNKNOWNS = 150
"""With more, finding ranks would take longer than following the path did."""


class Indifference:
    """The equations for the moves that some mixes play."""

    def __init__(self, form: FloatForm, mixes: Array) -> None:
        self._form, self._mixes = form, mixes
        self._start = start = np.append(form.plan(mixes), np.zeros(len(form.choices)))
        self._used = np.append(form.every_set[start[form.set_parents] > 0], form.moves[start[form.moves] > 0])
        self._numbers = np.full(form.unknowns, -1)
        self._numbers[self._used] = np.arange(len(self._used))
        self._fixed_slopes = joined(
            form.advantage_slopes,
            (form.sets, form.moves, np.ones(len(form.moves))),
            (form.every_set, form.set_parents, -np.ones(len(form.choices))),
        )

    def polished(self) -> Array:
        """Mixes that meet the equations as nearly as floats can, if the method settles."""
        form, point = self._form, self._start.copy()
        for _ in range(12):
            earned, slopes = form.earnings(point[: form.size])
            if not 1e-15 < np.abs(misses := self._misses(point, earned)).max() < 1e3:
                break
            point[self._used] -= least_squares(self._slopes(slopes), misses)
        mixes = form.normalised(self._mixes_at(point))
        return mixes if np.isfinite(mixes).all() else self._mixes

    def has_one_solution(self) -> bool:
        """Whether it is known that no other lies near."""
        count = len(self._used)
        return count <= _MOST_UNKNOWNS and np.linalg.matrix_rank(self._matrix_at(self._start), 1e-9) == count

    def refined(self) -> Array | None:
        """From polished mixes, with exact residuals, fractions that are right to about 75 digits."""
        form, used = self._form, self._used
        if len(used) > _MOST_UNKNOWNS:
            return None
        point = np.array(list(map(Fraction, self._start.tolist())))
        # In a family of equilibria, the chances that are free to vary are pinned to simple fractions.
        matrix, bound = self._matrix_at(point), list[int]()
        for place, unknown in enumerate(used):
            if np.linalg.matrix_rank(matrix[:, [*bound, place]], 1e-9) > len(bound):
                bound.append(place)
            else:
                point[unknown] = point[unknown].limit_denominator(1000)
        for _ in range(8):
            misses = self._misses(point, form.exact_earnings(point[: form.size]))
            steps = np.linalg.lstsq(self._matrix_at(point)[:, bound], misses.astype(float), rcond=None)[0]
            if not np.abs(steps).max() < 10:
                return None
            point[used[bound]] -= [Fraction(round(step * _GRID), _GRID) for step in steps.tolist()]
        return self._mixes_at(point)

    def _misses(self, point: Array, earned: Array) -> Array:
        """A move's equation says that it has no advantage, and a set's that the plan is shared out there."""
        form, misses = self._form, np.zeros_like(point)
        misses[form.moves], misses[form.every_set] = form.advantages(earned, point), -point[form.set_parents]
        np.add.at(misses, form.sets, point[form.moves])
        return misses[self._used]

    def _slopes(self, of_earnings: Entries) -> Entries:
        rows, columns, slopes = joined(of_earnings, self._fixed_slopes)
        rows, columns = self._numbers[rows], self._numbers[columns]
        inside = (rows >= 0) & (columns >= 0)
        return rows[inside], columns[inside], slopes[inside]

    def _matrix_at(self, point: Array) -> Array:
        _, slopes = self._form.earnings(point[: self._form.size].astype(float))
        return dense(self._slopes(slopes), len(self._used))

    def _mixes_at(self, point: Array) -> Array:
        """Where the plans do not lead, the mixes stay as they were."""
        form, mixes = self._form, self._mixes.astype(point.dtype)
        plan = np.where(point > 1e-14, point, 0)
        reached = plan[form.parents] > 0
        mixes[form.moves[reached]] = plan[form.moves[reached]] / plan[form.parents[reached]]
        return mixes
