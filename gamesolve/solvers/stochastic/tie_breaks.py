"""The tie rule of `backups/ties.py` applied to a whole graph in floats, and the strategies that it leaves."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from gamesolve.backups.ties import bias_rank, least_kept, ranks_by_bias
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.solvers.evaluation import ranked
from gamesolve.solvers.linear.float_range import NOISE
from gamesolve.solvers.linear.rows import run_kernel
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.float_numbers import measured
from gamesolve.solvers.stochastic.profile import Mix, Ranks, StrategyProfile, evenly

Merit = Callable[[int, int], tuple[float, ...]]
"""For a node and one of its moves, a key that is higher for the better move."""


class Moves(NamedTuple):
    """The moves of nodes that are in solving order. A move is an edge of `Rows`, or an action of an arena."""

    first_move: Array
    successors: Array
    """Where each move leads. Past the nodes are further successors, such as one that stands for a lottery."""
    sides: Array
    """For each node, 1 or -1 if its chooser wants the value high or low, else 0."""


class SecondBiases(NamedTuple):
    """The second bias of each successor, and which count as equal."""

    figures: Array
    noise: float
    floor: float


def keep_soonest(
    graph: Graph,
    moves: Moves,
    tied: Array,
    values: Array,
    biases: SecondBiases,
    on_cycle: Array,
    gambles: Array,
) -> Merit:
    """Step 1: unmark the `tied` moves that it rules out, and give the order in which it ranks moves.

    `gambles` marks the successors from which play meets chance or a cycle. Those of the nodes are filled in.
    """
    endings = measured(graph, graph.payoff_table)
    # Only a sure result has the value of the worst ending, or of the best.
    extremes = () if graph.has_rewards else (endings.min(initial=0), endings.max(initial=0))
    applies = np.zeros(len(values), bool)
    for extreme in extremes:
        applies |= (values >= extreme - NOISE * abs(extreme)) & (values <= extreme + NOISE * abs(extreme))
    run_kernel(_keep_soonest, len(tied), moves, biases, on_cycle, applies, gambles, tied)

    def merit(node: int, move: int) -> tuple[float, ...]:
        if not applies[node]:
            return (0,)
        kept = moves.first_move[node] + tied[moves.first_move[node] : moves.first_move[node + 1]].argmax()
        own, best = moves.sides[node] * biases.figures[moves.successors[[move, kept]]]
        return (bias_rank(own, best, biases.noise, biases.floor),)

    return merit


def keep_by_order(first_move: Array, sides: Array, tied: Array, tie_break: TieBreak) -> Array:
    """Step 3, or a tie-break: unmark the `tied` moves that are not played. Marks where there were several."""
    several = np.zeros(len(sides), bool)
    keep = _keep_by_order.sized(10 * len(tied))
    keep(first_move, sides, tie_break == "first", tie_break == "last", tied, several)
    return several


def float_profile(
    graph: Graph,
    first_move: Array,
    played: Array,
    worths: Callable[[int], Array],
    doubt: float,
    floor: float,
    merit: Merit | None,
) -> StrategyProfile:
    """Strategies that are read from the marks of the `played` moves when they are asked for.

    `worths` gives what each move at a node is worth to its chooser. Those within `doubt` of the best,
    as a share of its size or of `floor`, cannot be told from it. Without a `merit` they all rank alike.
    """

    def places(node: int) -> list[int]:
        found: list[int] = np.flatnonzero(played[first_move[node] : first_move[node + 1]]).tolist()
        return found

    def mixes(node: int) -> Sequence[Mix]:
        return (evenly(places(node)),)

    def ranks(node: int) -> Ranks:
        own = worths(node)
        near = np.flatnonzero(own >= own.max() - doubt * max(abs(own.max()), floor)).tolist()
        first, best = int(first_move[node]), {*near, *places(node)}
        if merit is None:
            return (tuple(sorted(best)),)
        return ranked({place: merit(node, first + place) for place in best}, places(node))

    return StrategyProfile(graph=graph, mixes=mixes, ranks=ranks)


@Kernel
def _keep_soonest(
    moves: Moves, biases: SecondBiases, on_cycle: Array, applies: Array, gambles: Array, tied: Array
) -> None:
    """`applies` comes marked for sure results, and is left marked wherever step 1 applies."""
    first_move, successors, sides = moves
    figures, noise, floor = biases
    for node in range(len(sides)):
        low, high, side = first_move[node], first_move[node + 1], sides[node]
        if not side:
            gambles[node] = low < high and (on_cycle[node] or high - low > 1 or gambles[successors[low]])
            continue
        top = -inf
        for move in range(low, high):
            if tied[move]:
                top = max(top, side * figures[successors[move]])
        tied_gambles = (gambles[successors[move]] for move in range(low, high) if tied[move])
        applies[node] = ranks_by_bias(tied_gambles, on_cycle[node], applies[node])
        least, is_first = least_kept(top, noise, floor), True
        for move in range(low, high):
            if tied[move] and applies[node] and side * figures[successors[move]] < least:
                tied[move] = 0
            elif tied[move] and is_first:
                gambles[node], is_first = on_cycle[node] or gambles[successors[move]], False


@Kernel
def _keep_by_order(
    first_move: Array, sides: Array, first: bool, last: bool, tied: Array, several: Array
) -> None:
    for node in range(len(sides)):
        kept, count = first_move[node], 0
        for move in range(first_move[node], first_move[node + 1]):
            if sides[node] and tied[move]:
                if count and last:
                    tied[kept] = 0
                if count and first:
                    tied[move] = 0
                kept, count = move, count + 1
        several[node] = count > 1
