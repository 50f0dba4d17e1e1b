"""Best play in a large game of turns and chance, by optimistic value iteration (Hartmanns and Kaminski).

Value iteration runs until it seems to have settled, a bound is guessed, and one pass checks that bound. So
how the values were found does not matter to their proof. The time and the memory are a small multiple of the
graph's size. This gives up where sweeps settle slowly or best moves can stall, and strategy iteration takes
over.
"""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from attrs import frozen

from gamesolve.graph.attractor import leading_to
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.linear.gauss_seidel import Precision, swept_totals
from gamesolve.solvers.linear.rows import side_by_side, threads_worth_using
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.markov.following import Chain, following
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.float_numbers import (
    NOISE,
    RANKED_DIGITS,
    FloatPlay,
    finish_leads,
    measured,
    noise_floor,
)
from gamesolve.solvers.stochastic.optimistic.certificate import advantages_over, proved_errors
from gamesolve.solvers.stochastic.optimistic.game_rows import game_rows
from gamesolve.solvers.stochastic.profile import Mix, Ranks, StrategyProfile, evenly, ranked
from gamesolve.solvers.stochastic.tie_breaks import SAME_BIAS, ChosenEdges, choose, only_choices

_PRECISION: Final = Precision(2.0**-46)


def optimistic_play(graph: Graph, settings: Settings) -> FloatPlay | None:
    """None if no bound can be proved this way. The graph is in solving order, with no simultaneous nodes."""
    opposed, threads = is_opposed(graph), threads_worth_using(len(graph.targets), settings.threads)
    game = game_rows(graph, threads)
    if (values := swept_totals(game.rows, game.sources, _PRECISION, "Finding values")) is None:
        return None
    floor, largest = noise_floor(values) or 1.0, max(values.max(), -values.min())
    advantages = advantages_over(game, values, floor, threads)

    def follow() -> tuple[ChosenEdges, Chain] | None:
        tie_break, best = None if opposed else settings.tie_break, advantages.best
        found = (
            choose(graph, game, best, values, floor, tie_break)
            if advantages.tied
            else only_choices(best, len(graph))
        )
        return found and (found, following(graph, found.played))

    # The proof covers every best edge, so it need not wait for the choice among them.
    jobs = [lambda: proved_errors(advantages, floor, largest), follow]
    errors, followed = side_by_side(lambda job: job(), jobs, threads)
    if errors is None or followed is None:
        return None
    choices, chain = followed
    # Where a discount lets play go on for ever, a further rule gives ties to the move likelier to end.
    if opposed and graph.stop is not None and choices.several.any() and _may_never_end(chain.graph):
        return None
    # Each strategy guarantees the value to within the error, so a best reply gains at most twice that.
    errors *= 2
    finish_leads(graph, values, errors)
    strategies = _Strategies(
        graph=graph,
        values=values,
        rewards=measured(graph, graph.reward_table),
        choices=choices,
        doubt=max(NOISE, min(settings.tolerance, float(errors.max()) / floor)),
        floor=floor,
    )
    return FloatPlay(
        profile=StrategyProfile(graph=graph, mixes=strategies.mixes, ranks=strategies.ranks),
        chain=chain,
        leads=values,
        errors=errors,
        tied=() if opposed else np.flatnonzero(choices.several),
    )


def _may_never_end(chain: Graph) -> bool:
    """Whether the game has endings, and from some node only the discount stops play."""
    endings = [
        node for node in np.flatnonzero(np.asarray(chain.movers) == FINISHED_NODE) if node != chain.stop
    ]
    return bool(endings) and leading_to(chain, map(int, endings)).count(0) > 1


@frozen(eq=False, kw_only=True)
class _Strategies:
    """Reads one node's strategy and ranks from the arrays, when they are asked for."""

    graph: Graph
    values: Array
    rewards: Array
    choices: ChosenEdges
    doubt: float
    """Moves whose values are within this share of each other cannot be told apart."""
    floor: float

    def mixes(self, node: int) -> Sequence[Mix]:
        return (evenly(self._played(node)),)

    def ranks(self, node: int) -> Ranks:
        graph, played, opposed = self.graph, self._played(node), is_opposed(self.graph)
        side, later = -1 if opposed and graph.movers[node] else 1, np.asarray(graph.successors(node))
        worths = self.values[later]
        if graph.has_rewards:
            worths += self.rewards[np.asarray(graph.reward_entries)[graph.edges(node)]]
        top = (side * worths).max()
        near = np.flatnonzero(side * worths >= top - self.doubt * max(abs(top), self.floor)).tolist()

        def merit(place: int) -> Any:
            if not self.choices.by_bias[node]:
                return 0
            own, chosen = side * self.choices.biases[later[[place, played[0]]]]
            if abs(own - chosen) <= SAME_BIAS * max(abs(chosen), self.floor):
                return True, 0
            return False, float(f"{own:.{RANKED_DIGITS}g}")

        return ranked({place: merit(place) for place in {*near, *played}}, played if opposed else ())

    def _played(self, node: int) -> list[int]:
        edges = self.graph.edges(node)
        places: list[int] = np.flatnonzero(self.choices.played[edges.start : edges.stop]).tolist()
        return places
