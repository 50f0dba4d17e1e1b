"""Best play in a large game of turns and chance, by optimistic value iteration (Hartmanns and Kaminski).

Value iteration runs until it seems to have settled, a bound is guessed, and one pass checks that bound. So
how the values were found does not matter to their proof. The time and the memory are a small multiple of the
graph's size. This gives up where sweeps settle slowly or best moves can stall, and strategy iteration takes
over.
"""

from functools import partial
from math import inf
from typing import Final

import numpy as np

from gamesolve.backups.ties import SAME_BIAS
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.attractor import leading_to
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.linear.float_range import NOISE
from gamesolve.solvers.linear.gauss_seidel import Precision, swept_totals
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.markov.following import following
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.float_numbers import FloatPlay, finish_leads, measured, noise_floor
from gamesolve.solvers.stochastic.optimistic.certificate import advantages_over, proved_errors
from gamesolve.solvers.stochastic.optimistic.game_rows import game_rows
from gamesolve.solvers.stochastic.tie_breaks import (
    Merit,
    Moves,
    SecondBiases,
    float_profile,
    keep_by_order,
    keep_soonest,
)

_PRECISION: Final = Precision(2.0**-46)


def optimistic_play(graph: Graph, settings: Settings) -> FloatPlay | None:
    """None if no bound can be proved this way. The graph is in solving order, with no simultaneous nodes."""
    opposed, game = is_opposed(graph), game_rows(graph)
    if (values := swept_totals(game.rows, game.sources, _PRECISION, "Finding values")) is None:
        return None
    floor, largest = noise_floor(values) or 1.0, max(values.max(), -values.min())
    advantages = advantages_over(game, values, floor)
    # The proof covers every best edge, whichever of them is then played.
    if (errors := proved_errors(advantages, floor, largest)) is None:
        return None
    moves, played = Moves(game.rows.first_edge, game.rows.targets, game.rows.sides), advantages.best
    merit: Merit | None = _level if opposed else None
    if opposed and advantages.tied:
        if (figures := _second_biases(game.rows, played, values)) is None:
            return None
        biases, gambles = SecondBiases(figures, SAME_BIAS, floor), np.zeros(len(graph), bool)
        merit = keep_soonest(graph, moves, played, values, biases, game.on_cycle, gambles)
    several = keep_by_order(moves.first_move, moves.sides, played, "first" if opposed else settings.tie_break)
    chain = following(graph, played)
    # Where only a discount stops play, a tie goes to the move likelier to end, which takes an arena.
    if opposed and graph.stop is not None and several.any() and _may_never_end(chain.graph):
        return None
    # Each strategy guarantees the value to within the error, so a best reply gains at most twice that.
    errors *= 2
    finish_leads(graph, values, errors)
    doubt = max(NOISE, min(settings.tolerance, float(errors.max()) / floor))
    worths = partial(_worths, graph, moves.sides, values, measured(graph, graph.reward_table))
    return FloatPlay(
        profile=float_profile(graph, moves.first_move, played, worths, doubt, floor, merit),
        chain=chain,
        played=played,
        leads=values,
        errors=errors,
        tied=None if opposed else np.flatnonzero(several),
    )


def _level(_node: int, _move: int) -> tuple[float, ...]:
    return ()


def _worths(graph: Graph, sides: Array, values: Array, rewards: Array, node: int) -> Array:
    worths: Array = values[np.asarray(graph.successors(node))]
    if graph.has_rewards:
        worths += rewards[np.asarray(graph.reward_entries)[graph.edges(node)]]
    return int(sides[node]) * worths


def _may_never_end(chain: Graph) -> bool:
    """Whether the game has endings, and from some node only the discount stops play."""
    endings = [
        node for node in np.flatnonzero(np.asarray(chain.movers) == FINISHED_NODE) if node != chain.stop
    ]
    return bool(endings) and leading_to(chain, map(int, endings)).count(0) > 1


def _second_biases(rows: Rows, best: Array, values: Array) -> Array | None:
    """The values when only best edges may be taken, and each move costs the value that is still due."""
    among_best, costs = rows._replace(numbers=np.empty(len(best))), np.empty(len(values))
    run_kernel(_bar_the_rest, len(best), rows, best, values, among_best.numbers, costs)
    return swept_totals(among_best, costs, Precision(SAME_BIAS / 64, worst_reward=1.0), "Ranking equal moves")


@Kernel
def _bar_the_rest(rows: Rows, best: Array, values: Array, new_numbers: Array, costs: Array) -> None:
    _, first_edge, _, numbers, sides, _ = rows
    for row in range(len(values)):
        costs[row] = -values[row] if first_edge[row] < first_edge[row + 1] else 0.0
        for edge in range(first_edge[row], first_edge[row + 1]):
            new_numbers[edge] = numbers[edge] if not sides[row] else 0.0 if best[edge] else -sides[row] * inf
