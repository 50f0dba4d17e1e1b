"""A chain's equations in fractions: state elimination while it is cheap, then one dense FLINT solve.

Small systems stay in Python's own fractions, so that they need not import FLINT.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import inf

from gamesolve.arrays import filled
from gamesolve.crossovers import (
    MOST_EDGES_WITHOUT_FLINT,
    MOST_EXACT_CHAIN_WORK,
    MOST_EXACT_STATES,
    MOST_STATES_GIVEN_FULL_WORK,
)
from gamesolve.graph.tarjan import strong_components
from gamesolve.rules.numbers import Exact, Number
from gamesolve.solvers.linear.equations import Equations, Totals
from gamesolve.solvers.linear.state_elimination import StateElimination


def exact_totals(equations: Equations, most_work: float = inf) -> Totals:
    """Raises `TooCostly` past `most_work`, whose unit is an operation on small numbers."""
    if len(equations.targets) <= MOST_EDGES_WITHOUT_FLINT:
        return Totals(_InFractions(equations, inf).totals)
    from gamesolve.solvers.linear.dense_core import DenseElimination

    return Totals(DenseElimination(equations, most_work).totals)


def affordable_work(states: int, exact: bool | None) -> float:
    """What fractions may spend on a chain of this size, before floats take it. `exact` is the setting."""
    if exact is not None or states > MOST_EXACT_STATES:
        return inf if exact else 0
    return MOST_EXACT_CHAIN_WORK / (1 if states <= MOST_STATES_GIVEN_FULL_WORK else 6)


def solve_rows(
    rows: Sequence[Mapping[int, Number]], gains: Sequence[Number], most_work: float = inf
) -> list[Fraction]:
    """Solve `x[i] = gains[i] + sum(rows[i][j] * x[j])`. The powers of that matrix must tend to 0."""
    first_edge, targets, nodes = filled("q", 1), filled("i", 0), range(len(rows))
    first_edge.extend(accumulate(map(len, rows)))
    targets.extend([target for row in rows for target in row])
    totals = exact_totals(
        Equations(
            first_edge=first_edge,
            targets=targets,
            components=strong_components(first_edge, targets),
            distribution_entries=nodes,
            distribution_table=[tuple(row.values()) for row in rows],
            stops=bytearray(len(rows)),
            gain_entries=nodes,
            gain_table=[{0: gain} for gain in gains],
        ),
        most_work,
    )
    return [totals.at(node).get(0, Fraction(0)) for node in nodes]


class _InFractions(StateElimination):
    def number(self, exact: Exact) -> Fraction:
        return Fraction(exact)
