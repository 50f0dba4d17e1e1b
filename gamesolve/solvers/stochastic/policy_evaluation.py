"""Policy evaluation: the totals `x = sources + P x`, where P is the chain of one choice."""

from collections.abc import Callable
from typing import Final

import numpy as np

from gamesolve.crossovers import FEW_FEEDBACK_ROWS
from gamesolve.graph.tarjan import strong_components
from gamesolve.solvers.linear.chain_solver import ChainSolver
from gamesolve.solvers.linear.exact import solve_rows
from gamesolve.solvers.linear.iterative_refinement import refine
from gamesolve.solvers.linear.residuals import Pairs, taken_as_exact
from gamesolve.solvers.linear.rows import Renumbering, Rows
from gamesolve.solvers.linear.spans import Array, offsets, spans
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena

Solve = Callable[[Array], Array]

_OPERATIONS_PER_EDGE: Final = 3
# A residual this much smaller than the sources leaves the totals right to about their last place.
_NEGLIGIBLE: Final = 2.0**-56


def linear_solver(arena: Arena, choice: Choice, stopped: Array) -> Solve:
    """From sources to their totals. Play goes no further than the stopped nodes, and surely reaches one."""
    starts = arena.first_edge[choice]
    stops = np.where(stopped, starts, arena.first_edge[choice + 1])
    return (_in_fractions if arena.exact else _in_floats)(arena, starts, stops)


def _in_fractions(arena: Arena, starts: Array, stops: Array) -> Solve:
    targets, weights = arena.targets.tolist(), arena.chances.tolist()
    rows = []
    for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
        row = dict.fromkeys(targets[start:stop], 0)
        for edge in range(start, stop):
            row[targets[edge]] += weights[edge]
        rows.append(row)

    def solve(sources: Array) -> Array:
        # A tangled component may leave a dense core, which is paid for before it is attempted.
        arena.work_limit.spend([1], int(arena.cycles.feedback_counts.max()) ** 2 / 4)
        totals = solve_rows(rows, sources.tolist())
        arena.work_limit.spend(totals, _OPERATIONS_PER_EDGE * len(targets) / len(totals))
        return np.array(totals, object)

    return solve


def _in_floats(arena: Arena, starts: Array, stops: Array) -> Solve:
    components = arena.cycles.components
    # The chain's own components are smaller, and one that reaches no source is then left at exactly 0.
    if arena.cycles.feedback_counts.max() > FEW_FEEDBACK_ROWS:
        components = strong_components(offsets(stops - starts), arena.targets[spans(starts, stops)])
    order = Renumbering(components, starts, stops)
    rows = Rows(
        first_member=order.first_member,
        first_edge=order.first_edge,
        targets=order.targets(arena.targets),
        numbers=order.copied(arena.chances) * (1 - arena.stopping),
        sides=np.zeros(len(arena), np.int8),
        stopping=arena.stopping,
    )
    solver = ChainSolver(rows)

    def solve(sources: Array) -> Array:
        sources = sources[order.nodes]
        if not solver.iterates:
            return solver.solve(sources)[order.places]
        enough, gains = _NEGLIGIBLE * np.abs(sources).max(), Pairs(sources, np.zeros(len(sources)))
        return refine(solver, taken_as_exact(rows), gains, lambda _: enough).totals[order.places]

    return solve
