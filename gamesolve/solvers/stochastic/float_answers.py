"""A game solved in floats, with one bound that covers every figure."""

from contextlib import suppress
from sys import float_info

import numpy as np

from gamesolve.errors import LimitError
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.solvers.evaluation import worth
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.actions import actions
from gamesolve.solvers.stochastic.float_arena import FloatGame, float_game
from gamesolve.solvers.stochastic.float_outcomes import FloatOutcomes
from gamesolve.solvers.stochastic.float_play import FloatPlay, float_play
from gamesolve.solvers.stochastic.outcomes import Outcomes, Solved, ancestors, plan_outcomes


def solve_in_floats(graph: Graph, settings: Settings) -> Solved:
    """Raises FloatingPointError where floats cannot hold the game's numbers."""
    with np.errstate(all="ignore"):
        game = float_game(graph)
        play = float_play(game, settings)
        outcomes, same_estimate = _outcomes(game, play, settings.tolerance)
        errors = _value_errors(game, play, same_estimate)
    errors[game.places[list(outcomes.unsettled)]] = 0
    error = outcomes.error or 0.0
    error = max(error, errors.max()) if same_estimate else error + errors.max() * (1 + error)
    disputed = (node for node in play.tied if _is_disputed(play, outcomes, node))
    return Solved(
        plan=play.plan,
        outcomes=outcomes._replace(error=float(error) if error < np.inf else np.inf),
        tie_broken=ancestors(graph, disputed),
        unattained=play.unattained,
    )


def _outcomes(game: FloatGame, play: FloatPlay, tolerance: float) -> tuple[Outcomes, bool]:
    """The outcomes, and whether their values are the play's own estimates."""
    if not is_opposed(game.graph):
        return plan_outcomes(play.plan, exact=False, tolerance=tolerance / 2), False
    quick = FloatOutcomes(game, play)
    if not quick.error <= tolerance:
        with suppress(LimitError):
            careful = plan_outcomes(play.plan, exact=False, tolerance=tolerance / 2)
            if not quick.error <= (careful.error or 0):
                return careful, False
    return quick.outcomes(), True


def _value_errors(game: FloatGame, play: FloatPlay, from_estimate: bool) -> Array:
    """For each node, how far a value can be from the truth, and from what either strategy guarantees."""
    errors = play.upper - play.lower
    if from_estimate:
        errors = np.maximum(errors, np.maximum(play.upper - play.estimate, play.estimate - play.lower))
    totals = game.graph.totals or (0,)
    shares = np.abs(np.array(totals, float)[game.nodes] if isinstance(totals, list) else float(totals[0])) / 2
    # The bound is relative to the smaller of the two seats' values.
    sizes = np.abs(np.abs(play.estimate) - shares) - errors
    return (errors + 4 * float_info.epsilon * (shares + np.abs(play.estimate))) / np.maximum(1, sizes)


def _is_disputed(play: FloatPlay, outcomes: Outcomes, node: int) -> bool:
    graph, worths = play.plan.graph, []
    lotteries = actions(graph, node).lotteries
    for place in play.plan.ranks(node)[0]:
        by_edge = [
            float(chance) * np.array(worth(graph.reward(edge), graph.discount, value), float)
            for chance, edge in lotteries[place]
            if (value := outcomes.evaluate(graph.targets[edge]).value)
        ]
        worths.append(sum(by_edge))
    slack = 4 * (outcomes.error or 0) + 1e-12
    return not np.allclose(worths, worths[0], slack, slack)
