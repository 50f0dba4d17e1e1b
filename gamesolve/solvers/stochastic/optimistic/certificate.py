"""The proof that some values are within a bound of the truth, and that their best moves secure them.

Let an edge's advantage be what taking it gains its chooser over the row's value v, and count an error in
either direction as a gain at chance, and on an edge that may be played. Suppose that some e has

    e[row] > advantage + e[target]

on every edge of a row that chooses, and on average in the others. Then against the minimiser's best moves,
v + e falls strictly with each move that the maximiser can make, so they can get no more than that, even by
playing for ever. Likewise the maximiser's best moves secure v - e.

Such an e is itself the value of a game, in which one player collects advantages. It is found by sweeps, with
a margin added to every move, and then the inequality is checked with all rounding allowed for. There is no
such e where best moves can go round for ever.
"""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.solvers.linear.float_range import EPSILON, NOISE, UNDERFLOW
from gamesolve.solvers.linear.gauss_seidel import Precision, swept_totals
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.stochastic.optimistic.game_rows import GameRows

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
    best: Array
    """1 for each edge that may be played: all those of chance, and the best of each choice."""
    tied: bool
    """Whether any choice has several best edges."""


def advantages_over(game: GameRows, values: Array, floor: float) -> Advantages:
    """The advantages, which take the place of the game's own numbers. Sizes below `floor` count as that."""
    rows, best = game.rows, np.empty(len(game.rows.targets), np.int8)
    tied = run_kernel(_weigh, len(best), game, values, floor, best)
    return Advantages(rows._replace(sides=np.abs(rows.sides)), game.sources, game.source_sizes, best, tied)


def proved_errors(advantages: Advantages, floor: float, largest: float) -> Array | None:
    """The e of the proof, or None if none was found. `largest` is the size of the largest value."""
    rows, sources, padded = advantages[:3]
    precision = Precision(0.0, _MARGIN_ON_CYCLES * floor / 2, _HOPELESS * max(floor, largest))
    errors = swept_totals(rows, padded, precision, "Bounding the error")
    return (
        errors
        if errors is not None and run_kernel(_holds, len(rows.targets), rows, sources, errors)
        else None
    )


@Kernel
def _weigh(game: GameRows, values: Array, floor: float, best: Array) -> bool:
    """`advantages_over`. Each advantage is rounded up, past any rounding of the rules' numbers.

    The game's `sources` become those of the advantages, and its `source_sizes` the padded ones.
    """
    (_, first_edge, targets, numbers, sides, _), sources, source_sizes, on_cycle = game

    def weigh_average(row: int) -> None:
        count = first_edge[row + 1] - first_edge[row]
        total, size = sources[row] - (0.0 if count else values[row]), source_sizes[row]
        # Differences keep the rounding small where values are close, and the true chances total exactly 1.
        for edge in range(first_edge[row], first_edge[row + 1]):
            rise = values[targets[edge]] - values[row]
            total, size = total + numbers[edge] * rise, size + numbers[edge] * abs(rise)
            best[edge] = 1
        sources[row] = abs(total) + (2.0 * count + 6) * EPSILON * (size + abs(total)) + UNDERFLOW

    def weigh_choice(row: int, noise: float) -> int:
        side, top, count = sides[row], -inf, 0
        for edge in range(first_edge[row], first_edge[row + 1]):
            top = max(top, side * (numbers[edge] + (values[targets[edge]] - values[row])))
        for edge in range(first_edge[row], first_edge[row + 1]):
            rise = values[targets[edge]] - values[row]
            advantage = side * (numbers[edge] + rise)
            rounding = 8 * EPSILON * (abs(rise) + abs(numbers[edge])) + UNDERFLOW
            is_best = advantage >= top - noise
            numbers[edge], best[edge] = (abs(advantage) if is_best else advantage) + rounding, is_best
            count += is_best
        return count

    tied = False
    for row in range(len(values)):
        size = max(abs(values[row]), floor)
        if sides[row]:
            tied |= weigh_choice(row, (4 * NOISE if on_cycle[row] else NOISE) * size) > 1
        else:
            weigh_average(row)
        source_sizes[row] = sources[row] + (_MARGIN_ON_CYCLES if on_cycle[row] else _MARGIN) * size
    return tied


@Kernel
def _holds(rows: Rows, sources: Array, errors: Array) -> bool:
    """Whether the strict inequality holds everywhere. Each comparison fails on what is not a number."""
    _, first_edge, targets, numbers, sides, _ = rows
    holds = True
    for row in range(len(errors)):
        own, mean = errors[row], 0.0
        if sides[row]:
            for edge in range(first_edge[row], first_edge[row + 1]):
                later = errors[targets[edge]]
                holds &= numbers[edge] + later + 4 * EPSILON * (abs(numbers[edge]) + later) < own
        else:
            for edge in range(first_edge[row], first_edge[row + 1]):
                mean += numbers[edge] * errors[targets[edge]]
            count = first_edge[row + 1] - first_edge[row]
            holds &= (sources[row] + mean) * (1 + (count + 6.0) * EPSILON) < own
        holds &= 0 < own < inf
    return holds
