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
from gamesolve.solvers.stochastic.optimistic.game_rows import GameRows

SAME_BIAS: Final = 10.0**-RANKED_DIGITS
"""Second biases that differ by less than this share of their size count as equal."""

_PRECISION: Final = Precision(SAME_BIAS / 64, worst_reward=1.0)
_ALL, _FIRST, _LAST = 0, 1, 2


class ChosenEdges(NamedTuple):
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
    graph: Graph, game: GameRows, best: Array, values: Array, floor: float, tie_break: TieBreak | None
) -> ChosenEdges | None:
    """Unmark the `best` edges that are not played: by the tie-break, or if there is none by the second bias.

    None if the second biases do not settle.
    """
    rows, biases = game.rows, np.empty(0) if tie_break else _second_biases(game.rows, best, values)
    if biases is None:
        return None
    endings = measured(graph, graph.payoff_table)
    extremes = (inf, inf) if graph.has_rewards else (endings.min(initial=0), endings.max(initial=0))
    keep = {"uniform": _ALL, "last": _LAST}.get(tie_break or "first", _FIRST)
    choices = ChosenEdges(best, np.zeros(len(values), bool), np.zeros(len(values), bool), biases)
    run_kernel(
        _pick, len(best), rows, game.on_cycle, values, _Rule(keep, floor, *map(float, extremes)), choices
    )
    return choices


def only_choices(best: Array, rows: int) -> ChosenEdges:
    """Where no row has several best edges."""
    return ChosenEdges(best, np.zeros(rows, bool), np.zeros(rows, bool), np.empty(0))


def _second_biases(rows: Rows, best: Array, values: Array) -> Array | None:
    """The values when only best edges may be taken, and each move costs the value that is still due."""
    among_best, costs = rows._replace(numbers=np.empty(len(best))), np.empty(len(values))
    run_kernel(_bar_the_rest, len(best), rows, best, values, among_best.numbers, costs)
    return swept_totals(among_best, costs, _PRECISION, "Ranking equal moves")


@Kernel
def _bar_the_rest(rows: Rows, best: Array, values: Array, new_numbers: Array, costs: Array) -> None:
    _, first_edge, _, numbers, sides, _ = rows
    for row in range(len(values)):
        costs[row] = -values[row] if first_edge[row] < first_edge[row + 1] else 0.0
        for edge in range(first_edge[row], first_edge[row + 1]):
            new_numbers[edge] = numbers[edge] if not sides[row] else 0.0 if best[edge] else -sides[row] * inf


@Kernel
def _pick(rows: Rows, on_cycle: Array, values: Array, rule: _Rule, choices: ChosenEdges) -> None:
    """Fill in the choices, whose `played` begins as the best edges."""
    _, first_edge, targets, _, sides, _ = rows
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
            if played[edge]:
                cares |= not gamble[targets[edge]]
                top = max(top, sides[row] * biases[targets[edge]])
        by_bias[row] = cares
        return top - SAME_BIAS * max(abs(top), rule.floor) if cares else -inf

    def pick(row: int, cyclic: bool) -> None:
        least = least_bias(row, cyclic) if len(biases) else -inf
        kept, last = 0, first_edge[row]
        for edge in range(first_edge[row], first_edge[row + 1]):
            good = played[edge] != 0 and (least == -inf or sides[row] * biases[targets[edge]] >= least)
            played[edge] = good and not (kept and rule.keep == _FIRST)
            if played[edge]:
                if kept and rule.keep == _LAST:
                    played[last] = 0
                last, gamble[row] = edge, cyclic or gamble[targets[edge]]
            kept += good
        several[row] = kept > 1

    for row in range(len(values)):
        count = first_edge[row + 1] - first_edge[row]
        if sides[row] and count > 1:
            pick(row, on_cycle[row])
        elif count:
            gamble[row] = on_cycle[row] or count > 1 or gamble[targets[first_edge[row]]]
