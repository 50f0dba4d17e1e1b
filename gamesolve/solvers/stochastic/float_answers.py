"""A game solved in floats, with one bound that covers every figure.

Strategies, and a bound on how far they are from best, come from `optimistic` if it can prove one, and
otherwise from `float_play`. The chances and the lengths of play are then those of the chain that they make.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Final, TypeVar

import numpy as np
from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.markov.absorbing import AbsorbingChain
from gamesolve.solvers.markov.solving import solve_chain
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.disputes import disputed_nodes
from gamesolve.solvers.stochastic.float_numbers import FloatPlay
from gamesolve.solvers.stochastic.optimistic.play import optimistic_play
from gamesolve.solvers.stochastic.outcomes import Ancestors, FoundStrategies
from gamesolve.solvers.stochastic.profile import StrategyProfile
from gamesolve.solvers.stochastic.solving_order import in_solving_order

Result = TypeVar("Result")

# Below this the kernels run interpreted, and a few exact steps beat many cheap ones.
_WORTH_SWEEPING: Final = 10_000
# Strategy iteration takes several times the time and memory, which past this a closer bound is not worth.
_MOST_EDGES_SOLVED_AGAIN: Final = 20_000_000


def solve_in_floats(original: Graph, settings: Settings) -> FoundStrategies:
    """Raises FloatingPointError where floats cannot hold the game's numbers, or NoBound its lengths."""
    graph, places = in_solving_order(original, settings.threads)
    with np.errstate(all="ignore"):
        play = _best_play(graph, settings)
    opposed, leads, profile = is_opposed(graph), play.leads, play.profile
    # Between opposed seats the one lead gives every value.
    absorbing = AbsorbingChain(play.chain, graph.endless_payoffs, valued=not opposed)
    if absorbing.reachability.scoring_node is not None:
        play.errors[absorbing.reachability.scoring_for_ever()] = 0
    value_error, tied, unattained = float(play.errors.max()), play.tied, play.unattained
    del play, graph.components
    solved = solve_chain(absorbing, evolve(settings, exact=False, tolerance=settings.tolerance / 2))
    chain_error = solved.error or 0.0
    error = max(value_error, chain_error) if opposed else chain_error + value_error * (1 + chain_error)

    def evaluate(node: int) -> Evaluation:
        evaluation, lead = solved.evaluate(node), float(leads[node])
        if evaluation.certain or not opposed:
            return evaluation
        if graph.totals is None:
            return evolve(evaluation, value=(lead,))
        return evolve(evaluation, value=(graph.totals[node] / 2 + lead, graph.totals[node] / 2 - lead))

    def disputed() -> Iterator[int]:
        if len(tied):
            nodes = np.argsort(places)
            yield from (int(nodes[node]) for node in disputed_nodes(profile, solved, tied))

    def by_original(function: Callable[[int], Result]) -> Callable[[int], Result]:
        return lambda node: function(int(places[node]))

    return FoundStrategies(
        profile=StrategyProfile(
            graph=original, mixes=by_original(profile.mixes), ranks=by_original(profile.ranks)
        ),
        evaluate=by_original(evaluate),
        is_unsettled=by_original(solved.reachability.may_score_for_ever),
        chain=absorbing.graph,
        error=error if value_error < inf else inf,
        tie_broken=Ancestors(original, disputed),
        unattained={seat: set(np.flatnonzero(marks[places]).tolist()) for seat, marks in unattained.items()},
    )


def _best_play(graph: Graph, settings: Settings) -> FloatPlay:
    edges = len(graph.targets)
    play = optimistic_play(graph, settings) if edges >= _WORTH_SWEEPING and not graph.shapes else None
    if play and (edges > _MOST_EDGES_SOLVED_AGAIN or play.errors.max() <= settings.tolerance / 2):
        return play
    from gamesolve.solvers.stochastic.float_play import float_play

    again = float_play(graph, settings)
    return play if play and not again.errors.max() <= play.errors.max() else again
