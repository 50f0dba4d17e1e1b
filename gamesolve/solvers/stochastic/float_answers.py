"""A game solved in floats, with one bound that covers every figure.

Strategies, and a bound on how far they are from best, come from `optimistic` if it can prove one, and
otherwise from `float_play`. The chances and the lengths of play are then those of the chain that they make.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import TypeVar

import numpy as np
from attrs import evolve

from gamesolve.crossovers import EDGES_WORTH_SWEEPING, MOST_EDGES_SOLVED_AGAIN
from gamesolve.graph.graph import Graph
from gamesolve.graph.stopping import with_stopping
from gamesolve.graph.totals import is_opposed
from gamesolve.solvers.evaluation import Evaluation, Numbers
from gamesolve.solvers.linear.rows import copied_runs
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.markov.absorbing import AbsorbingChain
from gamesolve.solvers.markov.following import Chain, following
from gamesolve.solvers.markov.solving import solve_chain
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.disputes import disputed_nodes
from gamesolve.solvers.stochastic.float_numbers import FloatPlay
from gamesolve.solvers.stochastic.optimistic.play import optimistic_play
from gamesolve.solvers.stochastic.outcomes import Ancestors, FoundStrategies
from gamesolve.solvers.stochastic.profile import StrategyProfile
from gamesolve.solvers.stochastic.solving_order import in_solving_order

Result = TypeVar("Result")


def solve_in_floats(original: Graph, settings: Settings) -> FoundStrategies:
    """Raises FloatingPointError where floats cannot hold the game's numbers, or NoBound its lengths."""
    is_discounted = original.discount != 1
    stopping = with_stopping(original, keep_totals=True) if is_discounted else original
    graph, places = in_solving_order(stopping)
    with np.errstate(all="ignore"):
        play = best_float_play(graph, settings)

    def by_original(function: Callable[[int], Result]) -> Callable[[int], Result]:
        return lambda node: function(int(places[node]))

    opposed, leads, ordered = is_opposed(graph), play.leads, play.profile
    profile = StrategyProfile(
        graph=stopping, mixes=by_original(ordered.mixes), ranks=by_original(ordered.ranks)
    )
    # Between opposed seats the one lead gives every value.
    absorbing = AbsorbingChain(play.chain, graph.endless_payoffs, valued=not opposed)
    if absorbing.reachability.scoring_node is not None:
        play.errors[absorbing.reachability.scoring_for_ever()] = 0
    value_error, tied, unattained = float(play.errors.max()), play.tied, play.unattained
    # No discount stops the play whose chances and lengths are reported.
    unstopped = _unstopped(original, graph, places, play, profile) if is_discounted else None
    del play, graph.components
    halved = evolve(settings, exact=False, tolerance=settings.tolerance / 2)
    stopped = None if unstopped and opposed else solve_chain(absorbing, halved)
    solved = solve_chain(AbsorbingChain(unstopped, valued=False), halved) if unstopped else stopped
    assert solved
    chain_error = max(each.error or 0.0 for each in (solved, stopped) if each)
    error = max(value_error, chain_error) if opposed else chain_error + value_error * (1 + chain_error)

    def value_at(place: int) -> Numbers | None:
        if stopped and not opposed:
            return stopped.evaluate(place).value
        lead = float(leads[place])
        return (
            (lead,)
            if graph.totals is None
            else (graph.totals[place] / 2 + lead, graph.totals[place] / 2 - lead)
        )

    def evaluate(node: int) -> Evaluation:
        evaluation = solved.evaluate(node if unstopped else int(places[node]))
        return evaluation if evaluation.certain else evolve(evaluation, value=value_at(int(places[node])))

    def disputed() -> Iterator[int]:
        if stopped and tied is not None and len(tied):
            nodes = np.argsort(places)
            yield from (int(nodes[node]) for node in disputed_nodes(ordered, stopped, tied))

    return FoundStrategies(
        profile=profile,
        evaluate=evaluate,
        is_unsettled=by_original(absorbing.reachability.may_score_for_ever),
        chain=unstopped.graph if unstopped else absorbing.graph,
        error=error if value_error < inf else inf,
        tie_broken=Ancestors(stopping, disputed),
        unattained={seat: set(np.flatnonzero(marks[places]).tolist()) for seat, marks in unattained.items()},
    )


def _unstopped(
    original: Graph, ordered: Graph, places: Array, play: FloatPlay, profile: StrategyProfile
) -> Chain:
    """The chain that the strategies make of the original game."""
    if original.shapes:
        return profile.chain(original)
    starts = np.asarray(ordered.first_edge, np.int64)[places[: len(original)]]
    return following(original, copied_runs(play.played, starts, np.asarray(original.first_edge)))


def best_float_play(graph: Graph, settings: Settings) -> FloatPlay:
    """For a graph in solving order, with one chooser or two opposed."""
    edges = len(graph.targets)
    play = optimistic_play(graph, settings) if edges >= EDGES_WORTH_SWEEPING and not graph.shapes else None
    if play and (edges > MOST_EDGES_SOLVED_AGAIN or play.errors.max() <= settings.tolerance / 2):
        return play
    from gamesolve.solvers.stochastic.float_play import float_play

    again = float_play(graph, settings)
    return play if play and not again.errors.max() <= play.errors.max() else again
