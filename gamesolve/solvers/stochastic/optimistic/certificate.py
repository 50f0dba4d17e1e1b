"""The proof that some values are within a bound of the truth, and that their best moves secure them.

Let an edge's advantage be what taking it gains its chooser over the row's value v, and count an error in
either direction as a gain at chance, and on an edge that may be played. Suppose that some e has

    e[row] > advantage + discount * e[target]

on every edge of a row that chooses, and on average in the others. Then against the minimiser's best moves,
v + e falls strictly with each move that the maximiser can make, so they can get no more than that, even by
playing for ever. Likewise the maximiser's best moves secure v - e.

Such an e is itself the value of a game, in which one player collects advantages. It is found by sweeps, with
a margin added to every move, and then the inequality is checked with all rounding allowed for. There is no
such e where best moves can go round for ever without a discount.
"""

from math import inf
from sys import float_info
from typing import Final, NamedTuple

import numpy as np

from gamesolve.kernels import Kernel
from gamesolve.solvers.linear.gauss_seidel import Precision, swept_totals
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.stochastic.float_numbers import NOISE
from gamesolve.solvers.stochastic.optimistic.game_rows import GameRows

_EPSILON: Final = float_info.epsilon
_UNDERFLOW: Final = 1e-290
# Shares of a value. On a cycle the margin covers what the sweeps leave unsettled; elsewhere, just rounding.
_MARGIN_ON_CYCLES: Final = 2.0**-46
_MARGIN: Final = 2.0**-58
# No useful bound is as wide as this, so an edge that loses more cannot set it. The check still covers it.
_HOPELESS: Final = 2.0**-20


class Advantages(NamedTuple):
    """The game whose value bounds the error: the same edges, with advantages for rewards and one chooser."""

    rows: Rows
    sources: Array
    """The advantages of the rows that do not choose."""
    padded: Array
    """Those, and the margin."""


def advantages_over(game: GameRows, values: Array, floor: float) -> tuple[Advantages, bool]:
    """The advantages, and whether any row has several best edges. Sizes below `floor` count as that.

    This leaves in `game.rows` only the best edges: each has a reward of 0, and any other loses without limit.
    """
    rows = game.rows._replace(numbers=np.empty(len(game.rows.numbers)), sides=np.abs(game.rows.sides))
    found = Advantages(rows, np.empty(len(values)), np.empty(len(values)))
    return found, bool(run_kernel(_weigh, len(rows.targets), game, values, floor, found))


def proved_errors(advantages: Advantages, floor: float, largest: float) -> Array | None:
    """The e of the proof, or None if none was found. `largest` is the size of the largest value."""
    rows, sources, padded = advantages
    precision = Precision(0.0, _MARGIN_ON_CYCLES * floor / 2, _HOPELESS * max(floor, largest))
    errors = swept_totals(rows, padded, precision, "Bounding the error")
    return (
        errors
        if errors is not None and run_kernel(_holds, len(rows.targets), rows, sources, errors)
        else None
    )


@Kernel
def _weigh(game: GameRows, values: Array, floor: float, found: Advantages) -> bool:
    """`advantages_over`. Each advantage is rounded up, enough to cover the rounding of the rules' numbers."""
    (first_member, first_edge, targets, numbers, sides, _, stopping), sources, source_sizes = game
    advantages, own_advantages, padded = found.rows.numbers, found.sources, found.padded

    def gain(row: int, edge: int) -> tuple[float, float]:
        """The discounted value at the end of an edge less the row's own, and the size of those terms."""
        later = values[targets[edge]]
        rise = later - values[row]
        return rise - stopping * later, abs(rise) + stopping * abs(later)

    def weigh_average(row: int) -> None:
        count = first_edge[row + 1] - first_edge[row]
        total, size = sources[row] - (0.0 if count else values[row]), source_sizes[row]
        # Differences keep the rounding small where values are close, and the true chances total exactly 1.
        for edge in range(first_edge[row], first_edge[row + 1]):
            amount, amount_size = gain(row, edge)
            total, size = total + numbers[edge] * amount, size + numbers[edge] * amount_size
            advantages[edge] = numbers[edge]
        own_advantages[row] = abs(total) + (2.0 * count + 6) * _EPSILON * (size + abs(total)) + _UNDERFLOW

    def weigh_choice(row: int, noise: float) -> int:
        side, top, best = sides[row], -inf, 0
        for edge in range(first_edge[row], first_edge[row + 1]):
            top = max(top, side * (numbers[edge] + gain(row, edge)[0]))
        for edge in range(first_edge[row], first_edge[row + 1]):
            amount, size = gain(row, edge)
            advantage = side * (numbers[edge] + amount)
            rounding = 8 * _EPSILON * (size + abs(numbers[edge])) + _UNDERFLOW
            is_best = advantage >= top - noise
            advantages[edge] = (abs(advantage) if is_best else advantage) + rounding
            numbers[edge] = 0.0 if is_best else -side * inf
            best += is_best
        own_advantages[row] = 0.0
        return best

    tied = False
    for component in range(len(first_member) - 1):
        low, high = first_member[component], first_member[component + 1]
        cyclic = high - low > 1
        for edge in range(first_edge[low], first_edge[low + 1]):
            cyclic |= targets[edge] == low
        for row in range(low, high):
            size = max(abs(values[row]), floor)
            if sides[row]:
                tied |= weigh_choice(row, (4 * NOISE if cyclic else NOISE) * size) > 1
            else:
                weigh_average(row)
            padded[row] = own_advantages[row] + (_MARGIN_ON_CYCLES if cyclic else _MARGIN) * size
    return tied


@Kernel
def _holds(rows: Rows, sources: Array, errors: Array) -> bool:
    """Whether the strict inequality holds everywhere. Each comparison fails on what is not a number."""
    _, first_edge, targets, numbers, sides, discount, _ = rows
    holds = True
    for row in range(len(errors)):
        own, mean = errors[row], 0.0
        if sides[row]:
            for edge in range(first_edge[row], first_edge[row + 1]):
                later = discount * errors[targets[edge]]
                holds &= numbers[edge] + later + 4 * _EPSILON * (abs(numbers[edge]) + later) < own
        else:
            for edge in range(first_edge[row], first_edge[row + 1]):
                mean += numbers[edge] * errors[targets[edge]]
            count = first_edge[row + 1] - first_edge[row]
            holds &= (sources[row] + discount * mean) * (1 + (count + 6.0) * _EPSILON) < own
        holds &= 0 < own < inf
    return holds
