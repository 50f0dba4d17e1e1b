"""What best play between opposed seats comes to, from the arrays that found it.

The solver of Markov chains gives the same figures, but visits each node in Python, which takes longer on a
large game than finding the strategies does.
"""

from functools import cache, cached_property
from math import nextafter
from sys import float_info

import numpy as np
from attrs import evolve

from gamesolve.rules.numbers import Number
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.linear.spans import Array, owners
from gamesolve.solvers.markov.fates import Fates
from gamesolve.solvers.markov.following import following
from gamesolve.solvers.stochastic.end_components import reaching
from gamesolve.solvers.stochastic.float_arena import FloatGame
from gamesolve.solvers.stochastic.float_play import FloatPlay
from gamesolve.solvers.stochastic.guarantee import upper_bound
from gamesolve.solvers.stochastic.laurent import chain_totals, recurrent_classes
from gamesolve.solvers.stochastic.outcomes import Outcomes

_WIN, _TIE, _LOSS, _ENDLESS = 1, 0, -1, 2
_ENDS = 3
"""Any ending, in a game where rewards leave it open who is on top."""

_OPEN_INTERVAL = nextafter(0, 1), nextafter(1, 0)


class FloatOutcomes:
    def __init__(self, game: FloatGame, play: FloatPlay) -> None:
        self._game, self._play, self._graph = game, play, game.graph
        self._chain = chain = play.chain.changed(discount=1.0, leak=0.0)
        self._nodes = np.arange(len(chain))
        trapped = recurrent_classes(chain, self._nodes) >= 0
        kinds = np.full(len(chain), _ENDS) if game.graph.has_rewards else np.sign(chain.rewards)
        goals = {fate: chain.ends_play & (kinds == fate) for fate in (_WIN, _TIE, _LOSS, _ENDS)}
        goals[_ENDLESS] = trapped
        self._leading_to = cache(lambda fate: self._reaching(goals[fate]))
        *others, last = (fate for fate, goal in goals.items() if goal.any())
        self._chances, error = {last: np.ones(len(chain))}, 0.0
        for fate in others:
            self._chances[fate], own_error = self._total(goals[fate] * 1.0)
            self._chances[last] -= self._chances[fate]
            error += own_error
        self._lengths, self._length_error = self._total(~(chain.ends_play | trapped) * 1.0, play.hint.lengths)
        self.error = max(error, self._length_error) + 4 * float_info.epsilon
        self._unsettled = self._reaching(trapped & (chain.stakes > 0) & (game.graph.discount == 1))

    def outcomes(self) -> Outcomes:
        return Outcomes(self._evaluate, self.error, self._game.nodes_where(self._unsettled))

    def _evaluate(self, node: int) -> Evaluation:
        graph, place = self._graph, self._game.places[node]
        if graph.movers[node] == FINISHED_NODE:
            return Evaluation.sure(graph.payoffs(node), 0)
        fates = [
            fate
            for fate, chances in self._chances.items()
            if chances[place] > self.error or self._leading_to(fate)[place]
        ]
        lead = float(self._play.estimate[place])
        value = (
            (lead,)
            if graph.totals is None
            else (graph.totals[node] / 2 + lead, graph.totals[node] / 2 - lead)
        )
        if fates == [_ENDLESS]:
            return Evaluation.endless(value)
        length: Number | None = None if _ENDLESS in fates else float(self._lengths[place])
        plies = self._plies(place) if length else None
        length = length if plies is None else plies
        if len(fates) == 1 and not self._varied[place] and (sure := self._fates.sure_payoffs(node)):
            return evolve(Evaluation.sure(sure, plies), expected_moves=length)

        def chance(fate: int) -> Number:
            if fate not in fates or len(fates) == 1:
                return int(fate in fates)
            return float(np.clip(self._chances[fate][place], *_OPEN_INTERVAL))

        known = Evaluation(
            value=value, plies=plies, endless_probability=chance(_ENDLESS), expected_moves=length
        )
        if graph.has_rewards:
            return known
        return evolve(
            known,
            winner=0 if fates == [_WIN] else 1 if fates == [_LOSS] and graph.players == 2 else None,
            win_probability=(chance(_WIN), chance(_LOSS))[: graph.players],
            loss_probability=(chance(_LOSS), chance(_WIN))[: graph.players],
            tie_probability=chance(_TIE),
        )

    def _total(self, rewards: Array, total: Array = None) -> tuple[Array, float]:
        """The mean sum of these rewards from each node, unless it is given, and a bound on its error."""
        chain, hint = self._chain.changed(rewards=rewards, stakes=rewards), self._play.hint
        total = chain_totals(chain) if total is None else total
        if not np.isfinite(total).all():
            return total, np.inf
        upper = upper_bound(chain, total, self._nodes, hint)
        lower = -upper_bound(chain.mirrored(), -total, self._nodes, hint)
        return total, float((np.maximum(upper - total, total - lower) / np.maximum(1, lower)).max())

    def _reaching(self, goals: Array) -> Array:
        return reaching(self._chain, np.ones(len(goals), bool), goals) if goals.any() else goals

    def _plies(self, place: int) -> int | None:
        length = float(self._lengths[place])
        whole = abs(length - round(length)) <= 2 * self._length_error * length
        return round(length) if whole and not self._irregular[place] else None

    @cached_property
    def _irregular(self) -> Array:
        """The nodes from which plays differ in length: elsewhere each move takes 1 off the mean."""
        chain, lengths = self._chain, np.rint(self._lengths)
        sources = owners(chain.first_edge)
        odd = sources[lengths[sources] != lengths[chain.targets] + 1]
        return self._reaching(np.bincount(odd, minlength=len(chain)) > 0)

    @cached_property
    def _varied(self) -> Array:
        """Nodes from which plays plainly differ in payoff, which saves looking at exact ones."""
        arena, values = self._game.arena, self._play.estimate
        action_of = owners(arena.first_edge)
        sources, later = arena.owner[action_of], arena.discount * values[arena.targets]
        points = 0.0 if self._game.points is None else self._game.points
        far = np.abs(points + later - values[sources]) > 1e-6 * (1 + np.abs(points) + np.abs(later))
        odd = sources[far & (self._play.weights[action_of] > 0)]
        return self._reaching(np.bincount(odd, minlength=len(arena)) > 0)

    @cached_property
    def _fates(self) -> Fates:
        return Fates(following(self._graph, self._play.plan.played))
