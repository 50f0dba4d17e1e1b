"""Which of the best edges are played, by the same rules as `tie_breaks` has for an arena."""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from gamesolve.graph.graph import Graph
from gamesolve.kernels import Kernel
from gamesolve.solvers.linear.gauss_seidel import Precision, swept_totals
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.float_numbers import NOISE, RANKED_DIGITS, measured

SAME_BIAS: Final = 10.0**-RANKED_DIGITS
"""Second biases that differ by less than this share of their size count as equal."""

_PRECISION: Final = Precision(SAME_BIAS / 64, worst_reward=1.0)
_ALL, _FIRST, _LAST = 0, 1, 2


class Choices(NamedTuple):
    """The strategies."""

    played: Array
    """1 for each edge that may be taken."""
    several: Array
    """Marks the rows that are left with several best edges when the second bias has had its say."""
    by_bias: Array
    """Marks the rows where the second bias has a say."""
    biases: Array
    """The second bias of each row; empty if it has no say anywhere."""


class _Rule(NamedTuple):
    keep: int
    """`_ALL`, `_FIRST` or `_LAST`, of the edges that remain."""
    floor: float
    lowest: float
    highest: float
    """The values that only a sure result can have."""


def choose(
    graph: Graph, best: Rows, values: Array, floor: float, tie_break: TieBreak | None
) -> Choices | None:
    """Pick among the edges of `best` that have no loss: by the tie-break, or if none by the second bias.

    None if the second biases do not settle.
    """
    biases: Array = np.empty(0)
    if tie_break is None:
        still_due = -values
        still_due[best.first_edge[1:] == best.first_edge[:-1]] = 0
        if (biases := swept_totals(best, still_due, _PRECISION, "Ranking equal moves")) is None:
            return None
    endings = measured(graph, graph.payoff_table)
    extremes = (inf, inf) if graph.has_rewards else (endings.min(initial=0), endings.max(initial=0))
    rule = _Rule(
        {"uniform": _ALL, "last": _LAST}.get(tie_break or "first", _FIRST), floor, *map(float, extremes)
    )
    marks = np.zeros((2, len(values)), bool)
    choices = Choices(np.ones(len(best.targets), np.int8), marks[0], marks[1], biases)
    run_kernel(_pick, len(best.targets), best, values, rule, choices)
    return choices


@Kernel
def _pick(best: Rows, values: Array, rule: _Rule, choices: Choices) -> None:
    """Fill in the choices. Rows come after those that they lead to, except on cycles."""
    first_member, first_edge, targets, losses, sides, _, _ = best
    played, several, by_bias, biases = choices
    # Marks the rows from which the chosen play meets chance or a cycle.
    gamble = np.zeros(len(values), np.bool_)

    def is_extreme(value: float, extreme: float) -> bool:
        return abs(value - extreme) <= NOISE * abs(extreme) < inf

    def least_bias(row: int, cyclic: bool) -> float:
        """How good an edge's second bias must be for the chooser, who may not care."""
        cares = cyclic or is_extreme(values[row], rule.lowest) or is_extreme(values[row], rule.highest)
        top = -inf
        for edge in range(first_edge[row], first_edge[row + 1]):
            if not losses[edge]:
                cares |= not gamble[targets[edge]]
                top = max(top, sides[row] * biases[targets[edge]])
        by_bias[row] = cares
        return top - SAME_BIAS * max(abs(top), rule.floor) if cares else -inf

    def pick(row: int, cyclic: bool) -> None:
        least = least_bias(row, cyclic) if len(biases) else -inf
        kept, last = 0, first_edge[row]
        for edge in range(first_edge[row], first_edge[row + 1]):
            good = not losses[edge] and (least == -inf or sides[row] * biases[targets[edge]] >= least)
            played[edge] = good and not (kept and rule.keep == _FIRST)
            if played[edge]:
                if kept and rule.keep == _LAST:
                    played[last] = 0
                last, gamble[row] = edge, cyclic or gamble[targets[edge]]
            kept += good
        several[row] = kept > 1

    for component in range(len(first_member) - 1):
        low, high = first_member[component], first_member[component + 1]
        cyclic = high - low > 1
        for edge in range(first_edge[low], first_edge[low + 1]):
            cyclic |= targets[edge] == low
        for row in range(low, high):
            count = first_edge[row + 1] - first_edge[row]
            if sides[row] and count > 1:
                pick(row, cyclic)
            elif count:
                gamble[row] = cyclic or count > 1 or gamble[targets[first_edge[row]]]
