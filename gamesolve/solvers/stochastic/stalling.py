"""Which of several best actions to play, so that they really bring in their value.

An action can keep a node's value and yet never collect it, by going round a cycle. Between opposed seats the
second bias rules that out. Where a lone chooser's tie-break decides, actions that lead out are put back in.
"""

import numpy as np

from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.end_components import reaching
from gamesolve.solvers.stochastic.float_numbers import NOISE
from gamesolve.solvers.stochastic.laurent import recurrent_classes
from gamesolve.solvers.stochastic.strategy_iteration import Play, strategy_iteration
from gamesolve.solvers.stochastic.terms import SECOND_BIAS, TOTAL

_MOST_REPAIRS = 100


def gambles_left_equal(arena: Arena, play: Play) -> Play:
    """The same play, with the second bias left out of the choice among gambles that are not on a cycle."""
    best, cycles, totals = play.best[TOTAL], arena.cycles, play.terms[TOTAL]
    on_cycle = (cycles.feedback_counts > 0)[cycles.components.of_node]
    if not (best & ~play.best[SECOND_BIAS] & ~on_cycle[arena.owner]).any():
        return play
    # The second bias still decides on a cycle, where some best action is no gamble, and for a sure result.
    gamble = np.diff(arena.first_edge) > 1
    left_to_chance = reaching(arena, arena.marked(play.choice), gamble[play.choice] | on_cycle)
    gamble |= arena.expected(left_to_chance * 1.0) > 0
    by_bias = on_cycle | np.logical_or.reduceat(best & ~gamble, arena.first_action[:-1])
    if not arena.reward_sizes[~arena.ends_play].any():
        for extreme in arena.rewards.min(initial=0), arena.rewards.max(initial=0):
            by_bias |= np.abs(totals - extreme) <= NOISE * abs(extreme)
    return play._replace(
        best=[*play.best[:SECOND_BIAS], np.where(by_bias[arena.owner], play.best[SECOND_BIAS], best)]
    )


def ending_if_possible(arena: Arena, play: Play, exits: Array) -> tuple[Choice, Array]:
    """The first action of best second bias, unless another ends play more often; and its chance of ending.

    `exits` is that chance for each action that leaves the arena, and 0 for the others.
    """
    best = play.best[SECOND_BIAS]
    choice = arena.first_of(best)
    if (exits[arena.ends_play] == 1).all() and (recurrent_classes(arena, choice) < 0).all():
        return choice, np.ones(len(arena), exits.dtype)
    together = arena.changed(
        sides=np.ones_like(arena.sides), rewards=exits, reward_sizes=exits, endings={}
    ).restricted(best)
    found = strategy_iteration(together, together.first_action[:-1], TOTAL + 1)
    first = together.first_of(found.best[TOTAL])
    gets_there = reaching(together, together.marked(first), together.rewards[first] != 0)
    return np.flatnonzero(best)[np.where(gets_there, first, found.choice)], found.terms[TOTAL]


def tie_broken(arena: Arena, play: Play, tie_break: TieBreak) -> Array:
    """The actions that a lone chooser plays, with equal chances, where the others care which."""
    best = play.best[TOTAL]
    played = _picked(arena, best, tie_break)
    if not arena.cycles.in_end_component.any():
        return played
    resting = (play.terms[TOTAL] == 0) & ~reaching(
        arena, played, _having(arena, played & (arena.reward_sizes != 0))
    )
    sound = reaching(arena, played, _having(arena, played & arena.ends_play) | resting)
    # Where the rule would go round in circles, it picks among the best actions that lead out.
    for _ in range(_MOST_REPAIRS):
        ways_out = best & ~sound[arena.owner] & (arena.expected(sound.astype(arena.chances.dtype)) > 0)
        if not ways_out.any():
            break
        repaired = _having(arena, ways_out)
        played = _picked(arena, np.where(repaired[arena.owner], ways_out, played), tie_break)
        sound = reaching(arena, played, sound | repaired)
    return np.where(sound[arena.owner], played, arena.marked(play.choice))


def _picked(arena: Arena, actions: Array, tie_break: TieBreak) -> Array:
    if tie_break == "uniform":
        return actions
    marked = np.flatnonzero(actions)
    last = marked[np.searchsorted(marked, arena.first_action[1:]) - 1]
    return arena.marked(arena.first_of(actions) if tie_break == "first" else last)


def _having(arena: Arena, actions: Array) -> Array:
    return np.bincount(arena.owner[actions], minlength=len(arena)) > 0
