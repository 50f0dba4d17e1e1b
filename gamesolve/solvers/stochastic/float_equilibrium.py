"""A stationary equilibrium in floats, for a game of turns and chance whose seats are not two opposed.

`rival_sweeps` proposes strategies, and the chain that they make gives their values. With the others held to
them, each seat faces a game for one, whose value is proved as any such game's is. What that gains over the
strategies is the seat's regret. While some regret is too large, that seat takes up its best reply.
"""

from typing import Final, NamedTuple

import numpy as np
from attrs import evolve

from gamesolve.errors import UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.graph.stopping import with_stopping
from gamesolve.progress import report_progress
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.linear.float_range import NOISE
from gamesolve.solvers.linear.rows import copied_runs
from gamesolve.solvers.linear.spans import Array, owners
from gamesolve.solvers.markov.absorbing import AbsorbingChain
from gamesolve.solvers.markov.following import following
from gamesolve.solvers.markov.solving import SolvedChain, solve_chain
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.float_answers import best_float_play
from gamesolve.solvers.stochastic.float_numbers import noise_floor
from gamesolve.solvers.stochastic.outcomes import FoundStrategies
from gamesolve.solvers.stochastic.profile import StrategyProfile
from gamesolve.solvers.stochastic.rival_sweeps import by_seat, swept_strategies
from gamesolve.solvers.stochastic.scope import contested_cycles
from gamesolve.solvers.stochastic.solving_order import in_solving_order
from gamesolve.solvers.stochastic.tie_breaks import float_profile

_MOST_REPLIES: Final = 8


class _Reply(NamedTuple):
    played: Array
    """The marks of the edges, once the seat has taken up this reply."""
    values: Array
    """No strategy of the seat's gets more than these."""


def float_equilibrium(original: Graph, settings: Settings) -> FoundStrategies:
    """Raises UnsupportedError if none is found, and otherwise as `solve_in_floats` does."""
    stopping = original if original.discount == 1 else with_stopping(original)
    graph, places = in_solving_order(stopping)
    finer = evolve(settings, exact=False, tolerance=settings.tolerance / 8, tie_break="first")
    played, least = swept_strategies(graph, settings.tie_break), np.inf
    starts = np.asarray(graph.first_edge, np.int64)[places]
    for attempt in range(_MOST_REPLIES):
        report_progress("Testing an equilibrium", attempt)
        marks = copied_runs(played, starts, np.asarray(stopping.first_edge))
        absorbing = AbsorbingChain(following(original, marks[: len(original.targets)]))
        solved = solve_chain(absorbing, finer)
        values = _values(solved, original)
        replies = {seat: _best_reply(graph, played, seat, finer) for seat in sorted(graph.deciders)}
        regrets, sizes = np.zeros(values.shape), np.maximum(1, np.abs(values))
        for seat, reply in replies.items():
            gains = reply.values[places[: len(original)]] - values[:, seat]
            regrets[:, seat] = np.maximum(gains + (solved.error or 0) * sizes[:, seat], 0)
        worst = (regrets / sizes).max(axis=0)
        if worst.max() <= settings.tolerance:
            break
        played, least = replies[int(worst.argmax())].played, min(least, worst.max())
    else:
        nearest = f" A --tolerance of {1.1 * least:.2g} accepts the nearest, where some player can gain that."
        raise UnsupportedError(
            "More than one player chooses on a cycle, and no equilibrium was found in which each always "
            f"makes the same move at a state.{nearest * bool(least < 0.1)} Hold all seats but one with --fix."
        )

    def evaluate(node: int) -> Evaluation:
        return evolve(solved.evaluate(node), regret=tuple(regrets[node].tolist()))

    return FoundStrategies(
        profile=_profile(original, marks, values, max(NOISE, 2 * (solved.error or 0))),
        evaluate=evaluate,
        is_unsettled=absorbing.valued.reachability.may_score_for_ever,
        chain=absorbing.graph,
        error=solved.error,
        tie_broken=(),
        unattained={},
    )


def _values(solved: SolvedChain, graph: Graph) -> Array:
    """A row for each node, and a column for each seat."""
    if (everywhere := solved.values_everywhere()) is None:
        return np.array([solved.evaluate(node).value for node in range(len(graph))], float)
    return np.stack(
        [each[: len(graph)] if np.ndim(each) else np.full(len(graph), each) for each in everywhere], 1
    )


def _best_reply(graph: Graph, played: Array, seat: int, settings: Settings) -> _Reply:
    """In a graph in solving order, of which the other seats play only the marked edges."""
    movers = np.asarray(graph.movers)
    allowed = played | (movers == seat)[owners(np.asarray(graph.first_edge))]
    held = following(graph, allowed).graph
    alone = evolve(held, movers=np.where(movers == seat, movers, np.asarray(held.movers)).data)
    # Some nodes can no longer be reached, and what is left of the game may only seem to be opposed.
    vars(alone).update(totals=None, deciders=frozenset([seat]))
    ordered, places = in_solving_order(alone)
    with np.errstate(all="ignore"):
        play = best_float_play(ordered, settings)
    starts = np.asarray(ordered.first_edge, np.int64)[places]
    allowed[allowed > 0] = copied_runs(play.played, starts, np.asarray(alone.first_edge))
    most = play.leads + play.errors * np.maximum(1, np.abs(play.leads) + play.errors)
    return _Reply(allowed, most[places])


def _profile(graph: Graph, played: Array, values: Array, doubt: float) -> StrategyProfile:
    rewards = by_seat(graph, graph.reward_table)

    def worths(node: int) -> Array:
        seat, edges = graph.movers[node], graph.edges(node)
        discounts = [float(graph.discount_on(edge)) for edge in edges]
        later: Array = values[np.asarray(graph.successors(node)), seat] * discounts
        return later + rewards[np.asarray(graph.reward_entries)[edges], seat] if graph.has_rewards else later

    profile = float_profile(
        graph, np.asarray(graph.first_edge), played, worths, doubt, noise_floor(values), None
    )
    return evolve(profile, contested=list(contested_cycles(graph)))
