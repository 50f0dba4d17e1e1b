"""Iterative refinement of a chain's totals, with an error bound that is proved from the residuals.

The equations are (I - Q) x = b, and the inverse of I - Q has no negative entry. So if every residual of x
is at most r in size, the error at a node is at most r times the mean number of nodes that play visits from
there. That mean solves the same equations with b = 1, and so bounds its own error. Nothing here trusts the
method that finds the corrections.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from threading import Lock
from typing import Final, NamedTuple

import numpy as np

from gamesolve.cores import thread_count, thread_pool
from gamesolve.crossovers import CHAIN_EDGES_WORTH_A_THREAD
from gamesolve.progress import report_progress
from gamesolve.solvers.linear.chain_solver import ChainSolver
from gamesolve.solvers.linear.equations import Equations, MixedTable, Totals
from gamesolve.solvers.linear.float_range import EPSILON
from gamesolve.solvers.linear.residuals import NO_BONUSES, Bonuses, Pairs, WeightErrors, in_pairs, take_off
from gamesolve.solvers.linear.rows import Renumbering, Rows, copied_runs
from gamesolve.solvers.linear.spans import Array, blocks, offsets

_MOST_ROUNDS: Final = 12


class Refined(NamedTuple):
    """Totals that are the sum of some corrections."""

    totals: Array
    residual: float
    """A bound on every residual of the exact sum."""
    rounding: float
    """A bound on how far the totals are from that sum, relative above 1."""


def refine(
    solver: ChainSolver,
    errors: WeightErrors,
    gains: Pairs,
    enough: Callable[[Array], float],
    bonuses: Bonuses = NO_BONUSES,
) -> Refined:
    """Add corrections until the residuals are within `enough(totals)`, or stop shrinking. Uses up `gains`."""
    rows, rounding = solver.rows, 0.0
    if len(bonuses.entries):
        _, rounding = take_off(rows, errors, np.zeros(len(gains.high)), gains, bonuses)
    totals, sizes, bound = None, None, inf
    for _ in range(_MOST_ROUNDS):
        step = solver.solve(gains.high)
        largest, more_rounding = take_off(rows, errors, step, gains)
        if totals is None:
            totals = step
        else:
            sizes = np.abs(totals) if sizes is None else sizes
            totals += step
            sizes += np.abs(totals, out=step)
        rounding += more_rounding
        bound, earlier = largest + rounding, bound
        if not enough(totals) < bound < earlier / 2:
            break
    assert totals is not None
    return Refined(totals, bound, 0.0 if sizes is None else EPSILON * _largest_ratio(sizes, totals))


def refined_totals(equations: Equations, aim: float, threads: int | None) -> Totals | None:
    """None if the chain is too badly conditioned for a bound to be proved this way."""
    try:
        return _Chain(equations).totals(aim, threads)
    except (OverflowError, FloatingPointError):
        return None


class _Chain:
    """Equations in floats and in solving order, to be solved a column at a time."""

    def __init__(self, equations: Equations) -> None:
        self._equations = equations
        first_edge, moving = np.asarray(equations.first_edge), np.frombuffer(equations.stops, np.uint8) == 0
        starts = first_edge[:-1]
        order = Renumbering(equations.components, starts, np.where(moving, first_edge[1:], starts))
        self._places, self._moving = order.places, moving[order.nodes]
        self._gain_entries = np.asarray(equations.gain_entries)[order.nodes]
        self._bonus_entries = NO_BONUSES.entries
        if any(equations.bonus_table):
            self._bonus_entries = order.copied(np.asarray(equations.bonus_entries))
        entries = np.asarray(equations.distribution_entries)[order.nodes]
        entries *= self._moving
        first_weight, weights, doubts = _weights(equations)
        self._errors = WeightErrors(entries, first_weight, weights.low, doubts)
        rows = Rows(
            first_member=order.first_member,
            first_edge=order.first_edge,
            targets=order.targets(np.asarray(equations.targets)),
            numbers=copied_runs(weights.high, first_weight[entries], order.first_edge),
            sides=np.zeros(len(moving), np.int8),
        )
        self._solver = ChainSolver(rows)
        self._counted_moves: Refined | None = None
        self._counting_moves = Lock()

    def totals(self, aim: float, threads: int | None) -> Totals | None:
        """Every column's totals, with one bound for all."""
        equations, places = self._equations, self._places
        columns = sorted(
            {column for each in (*equations.gain_table, *equations.bonus_table) for column in each}
        )
        report_progress("Solving the chain", 0)
        count, solve = min(thread_count(threads), len(columns)), partial(self._column, aim=aim)
        if count < 2 or len(equations.targets) < CHAIN_EDGES_WORTH_A_THREAD:
            solved = list(map(solve, columns))
        else:
            with thread_pool(count) as pool:
                solved = list(pool.map(solve, columns))
        if not all(error < 0.01 for _, error in solved):
            return None
        totals = {column: found for column, (found, _) in zip(columns, solved, strict=True)}
        # An error e relative to the computed totals is at most e / (1 - e) relative to the true ones. Below
        # 0.01, a margin of 2% covers that and the rounding of the bound itself.
        return Totals(
            lambda node: {column: float(found[places[node]]) for column, found in totals.items()},
            1.02 * max([error for _, error in solved], default=0.0) + 2 * EPSILON,
            lambda: {column: found[places] for column, found in totals.items()},
        )

    def _moves(self, aim: float) -> Refined:
        """The mean number of moves, which every bound needs. The first thread to ask works it out."""
        with self._counting_moves:
            if self._counted_moves is None:
                ones = Pairs(self._moving.astype(float), np.zeros(len(self._moving)))
                self._counted_moves = refine(self._solver.fork(), self._errors, ones, lambda _: aim / 8)
        if not self._counted_moves.residual < 0.5:
            raise FloatingPointError
        return self._counted_moves

    def _column(self, column: int, aim: float) -> tuple[Array, float]:
        """One column's totals, and a bound on their error."""

        def magnification(totals: Array) -> float:
            moves = self._moves(aim)
            visits = _largest_ratio(moves.totals, totals, plus=1.0)
            return visits * (1 + moves.rounding) / (1 - moves.residual)

        equations, entries = self._equations, self._gain_entries
        table = in_pairs(gains.get(column, 0) for gains in equations.gain_table)
        bonuses = Bonuses(
            self._bonus_entries, *in_pairs(each.get(column, 0) for each in equations.bonus_table)
        )
        bonuses = bonuses if bonuses.high.any() else NO_BONUSES
        gains = Pairs(table.high[entries], table.low[entries] if table.low.any() else np.zeros(len(entries)))
        with np.errstate(all="ignore"):
            # A column that gains 1 at each move is the mean number of moves, which is known already.
            if bonuses is NO_BONUSES and not table.low.any() and np.array_equal(gains.high, self._moving):
                del gains
                found = self._moves(aim)
            else:
                solver = self._solver.fork()
                found = refine(solver, self._errors, gains, lambda x: aim / 4 / magnification(x), bonuses)
            return found.totals, found.residual * magnification(found.totals) + found.rounding


def _weights(equations: Equations) -> tuple[Array, Pairs, Array]:
    """Where each distribution's chances begin, those chances, and each distribution's doubt.

    The doubt bounds the relative error of chances that are known only as floats.
    """
    table = equations.distribution_table
    exact = table.exact if isinstance(table, MixedTable) else table
    weights = in_pairs(chance for each in exact for chance in each)
    lengths, doubts = np.array(list(map(len, exact)), np.int64), np.zeros(len(exact))
    if isinstance(table, MixedTable):
        rough = table.chances
        weights = Pairs(np.append(weights.high, rough), np.append(weights.low, np.zeros(len(rough))))
        lengths, doubts = np.append(lengths, table.lengths), np.append(doubts, table.doubts + 2 * EPSILON)
    return offsets(lengths), weights, np.append(doubts, 0.0)


def _largest_ratio(amounts: Array, totals: Array, plus: float = 0.0) -> float:
    """The largest `abs(amounts) + plus` of any row, relative to its total where that is above 1."""
    ratios = [
        ((np.abs(amounts[block]) + plus) / np.maximum(1, np.abs(totals[block]))).max()
        for block in blocks(len(totals))
    ]
    return float(np.max(ratios))
