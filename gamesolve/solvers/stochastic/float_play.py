"""Best play in floats for any game in scope, on an arena, and the bounds that its strategies prove.

Games of turns go to strategy iteration, and those with joint moves to `concurrent`. Either way one side's
strategy is then fixed, and `guarantee` bounds the other's best reply. The value lies between the two bounds,
however the strategies were found.
"""

from collections.abc import Callable, Mapping, Sequence
from sys import float_info
from typing import Any

import numpy as np
from attrs import Factory, frozen

from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.progress import report_progress
from gamesolve.rules.probabilities import Distribution
from gamesolve.solvers.linear.equations import MixedTable
from gamesolve.solvers.linear.spans import Array, offsets, spans
from gamesolve.solvers.markov.following import as_distribution, following
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.actions import choosers
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.float_arena import FloatGame, float_game
from gamesolve.solvers.stochastic.float_numbers import (
    NOISE,
    RANKED_DIGITS,
    FloatPlay,
    finish_leads,
    noise_floor,
)
from gamesolve.solvers.stochastic.guarantee import upper_bound
from gamesolve.solvers.stochastic.laurent import laurent_series
from gamesolve.solvers.stochastic.profile import Mix, Ranks, StrategyProfile, evenly, ranked
from gamesolve.solvers.stochastic.stalling import ending_if_possible, gambles_left_equal, tie_broken
from gamesolve.solvers.stochastic.strategy_iteration import opposed_play, scores, strategy_iteration, unbeaten
from gamesolve.solvers.stochastic.terms import GAIN, SECOND_BIAS, TOTAL


@frozen(eq=False, kw_only=True)
class _Found:
    """Strategies on the arena, and what they guarantee."""

    profile: StrategyProfile
    weights: Array
    """The chance that each action is played at its node."""
    estimate: Array
    lower: Array
    """What the maximiser's strategy guarantees. The value is no less."""
    upper: Array
    tied: Array = ()
    """Where seats are not opposed, the nodes with several best moves."""
    unattained: Mapping[int, Array] = Factory(dict)
    """For each seat, marks the nodes where it seems to have no optimal strategy."""


def float_play(graph: Graph, settings: Settings) -> FloatPlay:
    """Raises FloatingPointError where floats cannot hold the game's numbers."""
    game = float_game(graph)
    arena = game.arena
    at_once = ((arena.sides == 0) & (np.diff(arena.first_action) > 1)).any()
    found = (_at_once if at_once else _in_turns)(game, settings)
    leads, lower, upper = found.estimate.copy(), found.lower, found.upper
    errors = np.maximum(upper - lower, np.maximum(upper - leads, leads - lower))
    finish_leads(graph, leads, errors)
    shares = np.zeros(len(graph.targets))
    shares[game.edges] = np.repeat(found.weights, np.diff(arena.first_edge)) * arena.chances
    mixed = list(graph.shapes)
    return FloatPlay(
        profile=found.profile,
        chain=following(graph, (shares > 0).view(np.int8), mixed, _joint_mixes(found.profile, mixed, shares)),
        leads=leads,
        errors=errors,
        tied=found.tied,
        unattained=found.unattained,
    )


def _joint_mixes(profile: StrategyProfile, nodes: list[int], shares: Array) -> Sequence[Distribution]:
    """For each of these simultaneous nodes, the chances of its played edges. `shares` has every edge's."""
    if not nodes:
        return ()
    first_edge, listed = np.asarray(profile.graph.first_edge, np.int64), np.array(nodes)
    starts, stops = first_edge[listed], first_edge[listed + 1]
    chances, first_chance = shares[spans(starts, stops)], offsets(stops - starts)[:-1]
    lengths, totals = np.add.reduceat(chances > 0, first_chance), np.add.reduceat(chances, first_chance)
    return MixedTable(
        exact=(),
        lengths=lengths,
        chances=chances[chances > 0] / np.repeat(totals, lengths),
        doubts=(lengths + 6) * float_info.epsilon,
        in_fractions=lambda place: as_distribution(profile.joint_mix(nodes[place])),
    )


def _in_turns(game: FloatGame, settings: Settings) -> _Found:
    arena, opposed = game.arena, is_opposed(game.graph)
    report_progress("Finding strategies", 0)
    play = opposed_play(arena) if opposed else strategy_iteration(arena)
    estimate = play.terms[TOTAL]
    if opposed:
        play = gambles_left_equal(arena, play)
        exits = arena.ends_play * 1.0
        if game.graph.stop is not None and game.graph.order is None:
            exits[game.actions(game.graph.stop)] = 0
        choice, ending = ending_if_possible(arena, play, exits)
        played = arena.marked(choice)
    else:
        played, ending = tie_broken(arena, play, settings.tie_break), None
    weights = played / np.bincount(arena.owner[played])[arena.owner]
    chain = arena.following(weights)
    report_progress("Bounding the error", 0)
    if opposed:
        upper = _best_reply(arena, choice, estimate)
        lower = -_best_reply(arena.mirrored(), choice, -estimate)
    else:
        upper, lower = upper_bound(arena, estimate, play.choice), -upper_bound(chain.mirrored(), -estimate)
    near = _near_best(arena, play.best[GAIN], estimate, upper - lower, settings.tolerance) | played

    def mixes(node: int) -> Sequence[Mix]:
        return (evenly(np.flatnonzero(played[game.actions(node)]).tolist()),)

    def merit(action: int) -> Any:
        if ending is None:
            return 0
        second_bias = arena.sides[arena.owner[action]] * _mean(arena, action, play.terms[SECOND_BIAS])
        ends = round(_mean(arena, action, ending), RANKED_DIGITS)
        if play.best[SECOND_BIAS][action]:
            return True, 0, ends
        return False, float(f"{second_bias:.{RANKED_DIGITS}g}"), ends

    several = np.bincount(arena.owner[play.best[TOTAL]]) > 1
    return _Found(
        profile=StrategyProfile(
            graph=game.graph, mixes=mixes, ranks=_ranks(game, near, played & opposed, merit)
        ),
        weights=weights,
        estimate=estimate,
        lower=lower,
        upper=upper,
        tied=() if opposed else np.flatnonzero(several),
    )


def _at_once(game: FloatGame, settings: Settings) -> _Found:
    from gamesolve.solvers.stochastic.concurrent import saddle
    from gamesolve.solvers.stochastic.shapley import both_playing

    arena, widths = game.arena, game.widths
    found = saddle(arena, widths, settings.tolerance)
    chain, weights = both_playing(arena, found.mixes), found.mixes.rows * found.mixes.columns
    series = laurent_series(chain, np.arange(len(chain)))
    gains, estimate, played = next(series), next(series), weights > 0
    finite = arena.expected(gains) == 0
    near = (
        _near_best(arena, finite | played, estimate, found.upper - found.lower, settings.tolerance) | played
    )

    def mixes(node: int) -> Sequence[Mix]:
        own, width = game.actions(node), widths[node]
        by_seat = found.mixes.rows[own][::width], found.mixes.columns[own][:width]
        return [
            {place: chance for place, chance in enumerate(by_seat[seat].tolist()) if chance}
            for seat in choosers(game.graph, node)
        ]

    return _Found(
        profile=StrategyProfile(
            graph=game.graph, mixes=mixes, ranks=_ranks(game, near, played, played.__getitem__)
        ),
        weights=weights,
        estimate=estimate,
        lower=found.lower,
        upper=found.upper,
        unattained={int(side < 0): marked for side, marked in found.unattained.items()},
    )


def _best_reply(arena: Arena, choice: Choice, estimate: Array) -> Array:
    """The most that the maximiser can get against the minimiser's choice."""
    allowed = arena.marked(choice) | (arena.sides > 0)[arena.owner]
    left = arena.changed(sides=np.maximum(arena.sides, 0)).restricted(allowed)
    return upper_bound(left, estimate, np.cumsum(allowed)[choice] - 1)


def _near_best(arena: Arena, among: Array, estimate: Array, gaps: Array, tolerance: float) -> Array:
    """The actions that the bound cannot tell from the best."""
    floor = noise_floor(estimate) or 1
    doubt = min(tolerance, float((gaps / np.maximum(np.abs(estimate), floor)).max()))
    return unbeaten(arena, among, scores(arena, TOTAL, estimate), max(NOISE, doubt), floor)


def _ranks(
    game: FloatGame, best: Array, leading: Array, merit: Callable[[int], Any]
) -> Callable[[int], Ranks]:
    def ranks(node: int) -> Ranks:
        own = game.actions(node)
        merits = {place: merit(own.start + place) for place in np.flatnonzero(best[own]).tolist()}
        return ranked(merits, np.flatnonzero(leading[own]).tolist())

    return ranks


def _mean(arena: Arena, action: int, values: Array) -> float:
    edges = slice(*arena.first_edge[action : action + 2])
    return float(arena.chances[edges] @ values[arena.targets[edges]])
