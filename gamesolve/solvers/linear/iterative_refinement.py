"""Iterative refinement of a sparse solve, with a bound that is proved from the residuals.

The equations are (I - Q) x = b, and the inverse of I - Q has no negative entry. So if every residual of x
is at most r in size, the error at a node is at most r times the mean number of moves from there. That mean
solves the same equations with b = 1, and so bounds its own error. Nothing here trusts the sparse solver.
"""

from collections.abc import Callable, Iterable
from sys import float_info
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.equations import Equations, Totals
from gamesolve.solvers.linear.sparse_solvers import approximate_inverse

Array: TypeAlias = NDArray[Any]

_MOST_ROUNDS: Final = 12
# Where a long double is only a double the bound is wider, and no less sound.
_ROUNDING: Final = max(float(np.finfo(np.longdouble).eps), 2.0**-100)
_UNDERFLOW: Final = 1e-290
# What adding up the corrections may cost, relative above 1.
_SUMMING_ERROR: Final = 64 * float_info.epsilon


def refined_totals(equations: Equations, aim: float) -> Totals | None:
    """None if the chain is too badly conditioned for a bound to be proved this way."""
    with np.errstate(all="ignore"):
        try:
            return _refined_totals(equations, aim)
        except (OverflowError, ZeroDivisionError):
            return None


def _refined_totals(equations: Equations, aim: float) -> Totals | None:
    system = _System(equations)
    inverse = approximate_inverse(system.matrix())
    moves, slack = system.refine(inverse, system.moving.astype(np.longdouble), lambda _: aim / 4)
    if not slack < 0.5:
        return None
    most_moves = np.abs(moves) / (1 - slack)
    columns = sorted({column for gains in equations.gain_table for column in gains})
    entries, totals, error = np.asarray(equations.gain_entries), {}, 0.0

    def magnification(found: Array) -> float:
        return float(np.max(most_moves / np.maximum(1, np.abs(found))))

    for done, column in enumerate(columns):
        report_progress("Solving the chain", done, len(columns))
        gains = _extended(gains.get(column, 0) for gains in equations.gain_table)[entries]
        if np.array_equal(gains, system.moving):
            totals[column], residual = moves, slack
        else:
            totals[column], residual = system.refine(inverse, gains, lambda x: aim / 4 / magnification(x))
        # A total takes a mean of the gains at the stops, so their own rounding is not magnified.
        at_stops = float(np.max(np.abs(gains[~system.moving]), initial=0))
        bound = residual * magnification(totals[column]) + 2 * _ROUNDING * at_stops
        if not bound < 0.01:
            return None
        error = max(error, bound)
    # The margin covers the rounding of the bound itself, and its being relative to the computed totals.
    return Totals(
        lambda node: {column: float(found[node]) for column, found in totals.items()},
        1.02 * error + _SUMMING_ERROR + 2 * float_info.epsilon,
    )


class _System:
    """The equations of every node. A stop has no edges and loses all its weight."""

    def __init__(self, equations: Equations) -> None:
        first_edge, count = np.asarray(equations.first_edge), len(equations)
        self.moving = np.frombuffer(equations.stops, np.uint8) == 0
        sources = np.repeat(np.arange(count), np.diff(first_edge))
        targets = np.asarray(equations.targets)
        edges = np.flatnonzero(self.moving[sources] & (sources != targets))
        self.sources, self.targets = sources[edges], targets[edges]
        table = equations.distribution_table
        starts = np.cumsum([0, *map(len, table)])
        chances = _extended(chance * equations.discount for each in table for chance in each)
        places = starts[np.asarray(equations.distribution_entries)[self.sources]]
        self.weights = chances[places + edges - first_edge[self.sources]]
        self.lost = np.where(self.moving, _extended([1 - equations.discount])[0], 1)
        self.degrees = np.bincount(self.sources, minlength=count)
        self._with_edges = np.flatnonzero(self.degrees)
        self._first_edges = (np.cumsum(self.degrees) - self.degrees)[self._with_edges]

    def matrix(self) -> Any:
        """I - Q in floats, without the edges into stops."""
        count, inner = len(self.moving), self.moving[self.targets]
        places = self.sources[inner], self.targets[inner]
        steps = csr_array((self.weights[inner].astype(float), places), shape=(count, count))
        return diags_array((self.lost + self._by_node(self.weights)).astype(float)) - steps

    def refine(
        self, inverse: Callable[[Array], Array], gains: Array, enough: Callable[[Array], float]
    ) -> tuple[Array, float]:
        """Totals, and a bound on the residuals that they had before they were rounded to floats.

        The totals are the exact sum of the corrections, each of which takes its own share off the residual.
        """
        residual = np.where(self.moving, gains, 0)
        at_stops = gains - residual
        blur, bound = 2 * _ROUNDING * np.abs(residual) + _UNDERFLOW, np.inf
        totals, sizes = np.zeros_like(gains), np.zeros_like(gains)
        wanted = residual + self._by_node(self.weights * at_stops[self.targets])
        for _ in range(_MOST_ROUNDS):
            # The stops come in with the first correction, so that no step to a neighbour is needlessly large.
            correction = np.where(self.moving, inverse(wanted.astype(float)), at_stops)
            residual, blur = self._less(correction, residual, blur)
            wanted, at_stops = residual, np.zeros_like(gains)
            totals += correction
            sizes += np.abs(correction)
            bound, earlier = float(np.max(np.abs(residual) + blur)), bound
            if not enough(totals) < bound < earlier / 2:
                break
        allowed = _SUMMING_ERROR * np.maximum(1, np.abs(totals))
        return totals.astype(float), bound if np.all(_MOST_ROUNDS * _ROUNDING * sizes <= allowed) else np.inf

    def _less(self, totals: Array, residual: Array, blur: Array) -> tuple[Array, Array]:
        """`residual - (I - Q) totals` at the moving nodes, and `blur` plus a bound on the rounding in that.

        It is written in differences between neighbours, which are small where the totals are large.
        """
        flows = self.weights * (totals[self.targets] - totals[self.sources])
        kept = np.where(self.moving, self.lost * totals, 0)
        size = np.abs(residual) + np.abs(kept) + self._by_node(np.abs(flows))
        return residual - kept + self._by_node(flows), blur + (self.degrees + 6) * _ROUNDING * size

    def _by_node(self, by_edge: Array) -> Array:
        sums = np.zeros(len(self.moving), np.longdouble)
        if len(by_edge):
            sums[self._with_edges] = np.add.reduceat(by_edge, self._first_edges)
        return sums


def _extended(numbers: Iterable[Any]) -> Array:
    """Fractions as long doubles, each made from a float and the float nearest to what that leaves."""
    highs, lows = [], []
    for number in numbers:
        top, bottom = number.numerator, number.denominator
        high = top / bottom
        if top and abs(high) < 1e-200:
            raise OverflowError("too small to keep its relative accuracy")
        high_top, high_bottom = high.as_integer_ratio()
        highs.append(high)
        lows.append((top * high_bottom - high_top * bottom) / (bottom * high_bottom))
    return np.array(highs, np.longdouble) + np.array(lows, np.longdouble)
