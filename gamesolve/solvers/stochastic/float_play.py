"""Best play in floats for any game in scope, on an arena, and the bounds that its strategies prove.

Games of turns go to strategy iteration, and those with joint moves to `concurrent`. Either way one side's
strategy is then fixed, and `guarantee` bounds the other's best reply. The value lies between the two bounds,
however the strategies were found.
"""

from collections.abc import Mapping, Sequence
from sys import float_info

import numpy as np
from attrs import Factory, evolve, frozen

from gamesolve.backups.ties import RANKED_DIGITS
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.progress import report_progress
from gamesolve.rules.probabilities import Distribution
from gamesolve.solvers.linear.equations import MixedTable
from gamesolve.solvers.linear.float_range import NOISE
from gamesolve.solvers.linear.spans import Array, offsets, spans
from gamesolve.solvers.markov.following import as_distribution, following
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.actions import choosers
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.float_arena import FloatGame, float_game
from gamesolve.solvers.stochastic.float_numbers import FloatPlay, finish_leads, noise_floor
from gamesolve.solvers.stochastic.guarantee import upper_bound
from gamesolve.solvers.stochastic.laurent import laurent_series
from gamesolve.solvers.stochastic.profile import Mix, StrategyProfile
from gamesolve.solvers.stochastic.stalling import ending_if_possible, tie_broken
from gamesolve.solvers.stochastic.strategy_iteration import Play, opposed_play, scores, strategy_iteration
from gamesolve.solvers.stochastic.terms import GAIN, SECOND_BIAS, TOTAL
from gamesolve.solvers.stochastic.tie_breaks import Merit, Moves, SecondBiases, float_profile, keep_soonest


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
    tied: Array | None = None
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
    mixed, played = list(graph.shapes), (shares > 0).view(np.int8)
    return FloatPlay(
        profile=found.profile,
        chain=following(graph, played, mixed, _joint_mixes(found.profile, mixed, shares)),
        played=played,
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
        choice, merit = _among_ties(game, play)
        played = arena.marked(choice)
    else:
        played, merit = tie_broken(arena, play, settings.tie_break), None
    weights = played / np.bincount(arena.owner[played])[arena.owner]
    chain = arena.following(weights)
    report_progress("Bounding the error", 0)
    if opposed:
        upper = _best_reply(arena, choice, estimate)
        lower = -_best_reply(arena.mirrored(), choice, -estimate)
    else:
        upper, lower = upper_bound(arena, estimate, play.choice), -upper_bound(chain.mirrored(), -estimate)
    several = np.bincount(arena.owner[play.best[TOTAL]]) > 1
    return _Found(
        profile=_profile(game, played, play.best[GAIN], estimate, upper - lower, settings, merit),
        weights=weights,
        estimate=estimate,
        lower=lower,
        upper=upper,
        tied=None if opposed else np.flatnonzero(several),
    )


def _among_ties(game: FloatGame, play: Play) -> tuple[Choice, Merit]:
    """The three steps of the tie rule. An action that has not just one edge is a successor of its own."""
    arena, graph = game.arena, game.graph
    tied, counts = play.best[TOTAL].copy(), np.diff(arena.first_edge)
    successors = np.arange(len(arena), len(arena) + len(counts))
    successors[counts == 1] = arena.targets[arena.first_edge[:-1][counts == 1]]
    figures = play.terms[SECOND_BIAS]
    biases = SecondBiases(np.append(figures, arena.expected(figures)), NOISE, noise_floor(figures))
    on_cycle = (arena.cycles.feedback_counts > 0)[arena.cycles.components.of_node]
    gambles = np.append(np.zeros(len(arena), bool), counts > 1)
    moves = Moves(arena.first_action, successors, arena.sides)
    by_bias = keep_soonest(graph, moves, tied, play.terms[TOTAL], biases, on_cycle, gambles)
    exits = arena.ends_play * 1.0
    if graph.stop is not None and graph.order is None:
        # Play that only the discount stops has not ended.
        exits[game.actions(graph.stop)] = 0
    choice, ending = ending_if_possible(arena, tied, exits)
    ends = arena.expected(ending).round(RANKED_DIGITS)
    return choice, lambda node, action: (*by_bias(node, action), ends[action])


def _at_once(game: FloatGame, settings: Settings) -> _Found:
    from gamesolve.solvers.stochastic.concurrent import saddle
    from gamesolve.solvers.stochastic.shapley import both_playing

    arena, widths = game.arena, game.widths
    found = saddle(arena, widths, settings.tolerance)
    chain, weights = both_playing(arena, found.mixes), found.mixes.rows * found.mixes.columns
    series = laurent_series(chain, np.arange(len(chain)))
    gains, estimate, played = next(series), next(series), weights > 0
    finite, gaps = (arena.expected(gains) == 0) | played, found.upper - found.lower
    profile = _profile(game, played, finite, estimate, gaps, settings, lambda _, action: (played[action],))

    def mixes(node: int) -> Sequence[Mix]:
        own, width = game.actions(node), widths[node]
        by_seat = found.mixes.rows[own][::width], found.mixes.columns[own][:width]
        return [
            {place: chance for place, chance in enumerate(by_seat[seat].tolist()) if chance}
            for seat in choosers(game.graph, node)
        ]

    return _Found(
        profile=evolve(profile, mixes=mixes),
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


def _profile(
    game: FloatGame,
    played: Array,
    among: Array,
    estimate: Array,
    gaps: Array,
    settings: Settings,
    merit: Merit | None,
) -> StrategyProfile:
    """Best are those `among` these actions that the `gaps` between the bounds cannot tell from the best."""
    arena, floor = game.arena, noise_floor(estimate) or 1
    doubt = max(NOISE, min(settings.tolerance, float((gaps / np.maximum(np.abs(estimate), floor)).max())))
    worths = np.where(among, scores(arena, TOTAL, estimate), -np.inf)
    return float_profile(
        game.graph, arena.first_action, played, lambda node: worths[game.actions(node)], doubt, floor, merit
    )
