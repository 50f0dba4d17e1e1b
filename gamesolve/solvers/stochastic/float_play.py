"""Best play in floats, and the bounds that its strategies prove."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np
from attrs import Factory, evolve, frozen

from gamesolve.graph.totals import is_opposed
from gamesolve.progress import report_progress
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.protocol import Settings
from gamesolve.solvers.stochastic.actions import choosers
from gamesolve.solvers.stochastic.arena import Arena, Choice
from gamesolve.solvers.stochastic.exact import evenly
from gamesolve.solvers.stochastic.float_arena import FloatGame
from gamesolve.solvers.stochastic.guarantee import Hint, bound_among, upper_bound
from gamesolve.solvers.stochastic.laurent import chain_totals, laurent_series, recurrent_classes
from gamesolve.solvers.stochastic.plan import Mix, Plan, Ranks, ranked
from gamesolve.solvers.stochastic.strategy_iteration import (
    NOISE,
    noise_floor,
    scores,
    strategy_iteration,
    unbeaten,
)
from gamesolve.solvers.stochastic.terms import GAIN, HASTE, TOTAL
from gamesolve.solvers.stochastic.tie_breaks import ending_if_possible, tie_broken, unhurried_gambles

_HASTE_DIGITS = 9
_CLOSE = 1e-9


@frozen(eq=False, kw_only=True)
class FloatPlay:
    """Arrays go by the arena's numbering, and collections of nodes by the graph's."""

    plan: Plan
    weights: Array
    """The chance that each action is played at its node."""
    chain: Arena
    """The arena with those actions mixed into one."""
    hint: Hint
    estimate: Array
    lower: Array
    """What the maximiser's strategy guarantees. The value is no less."""
    upper: Array
    tied: Collection[int] = ()
    """Where seats are not opposed, the nodes with several best moves."""
    unattained: Mapping[int, Collection[int]] = Factory(dict)
    """For each seat, the nodes where it seems to have no optimal strategy."""


def float_play(game: FloatGame, settings: Settings) -> FloatPlay:
    arena = game.arena
    at_once = ((arena.sides == 0) & (np.diff(arena.first_action) > 1)).any()
    play = (_at_once if at_once else _in_turns)(game, settings)
    # What is only rounding away from a fair game is shown as fair.
    fair = (
        (play.lower <= 0) & (play.upper >= 0) & (np.abs(play.estimate) < NOISE * noise_floor(play.estimate))
    )
    return evolve(play, estimate=np.where(fair, 0.0, play.estimate))


def _in_turns(game: FloatGame, settings: Settings) -> FloatPlay:
    arena, opposed = game.arena, is_opposed(game.graph)
    report_progress("Finding strategies", 0)
    play = strategy_iteration(arena)
    estimate = play.terms[TOTAL]
    if opposed:
        play = unhurried_gambles(arena, play)
        choice, ending = ending_if_possible(arena, play, arena.ends_play * 1.0)
        played = arena.marked(choice)
    else:
        played, ending = tie_broken(arena, play, settings.tie_break), None
    weights = played / np.bincount(arena.owner[played])[arena.owner]
    chain = arena.following(weights)
    report_progress("Bounding the error", 0)
    hint = _hint(chain, settings)
    if opposed:
        upper = _best_reply(arena, choice, estimate, hint)
        lower = -_best_reply(arena.mirrored(), choice, -estimate, hint)
    else:
        upper, lower = upper_bound(arena, estimate, play.choice), -upper_bound(chain.mirrored(), -estimate)
    near = _near_best(arena, play.best[GAIN], estimate, upper - lower, settings.tolerance) | played

    def mixes(node: int) -> Sequence[Mix]:
        return (evenly(np.flatnonzero(played[game.actions(node)]).tolist()),)

    def merit(action: int) -> Any:
        if ending is None:
            return 0
        haste = arena.sides[arena.owner[action]] * _mean(arena, action, play.terms[HASTE])
        ends = round(_mean(arena, action, ending), _HASTE_DIGITS)
        if play.best[HASTE][action]:
            return True, 0, ends
        return False, float(f"{haste:.{_HASTE_DIGITS}g}"), ends

    several = np.bincount(arena.owner[play.best[TOTAL]]) > 1
    return FloatPlay(
        plan=Plan(graph=game.graph, mixes=mixes, ranks=_ranks(game, near, played & opposed, merit)),
        weights=weights,
        chain=chain,
        hint=hint,
        estimate=estimate,
        lower=lower,
        upper=upper,
        tied=() if opposed else game.nodes_where(several),
    )


def _at_once(game: FloatGame, settings: Settings) -> FloatPlay:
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
        own, width = game.actions(node), widths[game.places[node]]
        by_seat = found.mixes.rows[own][::width], found.mixes.columns[own][:width]
        return [
            {place: chance for place, chance in enumerate(by_seat[seat].tolist()) if chance}
            for seat in choosers(game.graph, node)
        ]

    return FloatPlay(
        plan=Plan(graph=game.graph, mixes=mixes, ranks=_ranks(game, near, played, played.__getitem__)),
        weights=weights,
        chain=chain,
        hint=_hint(chain, settings),
        estimate=estimate,
        lower=found.lower,
        upper=found.upper,
        unattained={int(side < 0): game.nodes_where(marked) for side, marked in found.unattained.items()},
    )


def _hint(chain: Arena, settings: Settings) -> Hint:
    """Lengths are the mean number of moves until play ends, or settles into never ending."""
    going = ~chain.ends_play & (recurrent_classes(chain, np.arange(len(chain))) < 0)
    counting = chain.changed(rewards=going * 1.0, stakes=going * 1.0, discount=1.0, leak=0.0)
    return Hint(chain_totals(counting), min(settings.tolerance, _CLOSE) / 8)


def _best_reply(arena: Arena, choice: Choice, estimate: Array, hint: Hint) -> Array:
    """The most that the maximiser can get against the minimiser's choice."""
    allowed = arena.marked(choice) | (arena.sides > 0)[arena.owner]
    return bound_among(arena.changed(sides=np.maximum(arena.sides, 0)), allowed, estimate, choice, hint)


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
