"""Ties on a cycle, where a best action can keep a node's value and yet never collect it.

Between opposed seats the second bias has ruled that out, and what is left is to prefer play that ends: step 2
of the tie rule. Where a lone chooser's tie-break decides instead, actions that lead out are put back in.
"""

import numpy as np

from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.end_components import reaching
from gamesolve.solvers.stochastic.laurent import recurrent_classes
from gamesolve.solvers.stochastic.strategy_iteration import Play, strategy_iteration
from gamesolve.solvers.stochastic.terms import TOTAL
from gamesolve.solvers.stochastic.tie_breaks import keep_by_order

_MOST_REPAIRS = 100


def ending_if_possible(arena: Arena, best: Array, exits: Array) -> tuple[Choice, Array]:
    """Each node's first `best` action, unless another ends play more often; and its chance of ending.

    `exits` is that chance for each action that leaves the arena, and 0 for the others.
    """
    choice = arena.first_of(best)
    if (exits[arena.ends_play] == 1).all() and (recurrent_classes(arena, choice) < 0).all():
        return choice, np.ones(len(arena), exits.dtype)
    # Both sides are content with any of these actions, so they can join in making the end likely.
    together = arena.changed(
        sides=np.ones_like(arena.sides), rewards=exits, reward_sizes=exits, endings={}
    ).restricted(best)
    found = strategy_iteration(together, together.first_action[:-1], TOTAL + 1)
    first = together.first_of(found.best[TOTAL])
    # Taking the first of the best everywhere may go round in circles. There the search's own choice stands.
    gets_there = reaching(together, together.marked(first), together.rewards[first] != 0)
    return np.flatnonzero(best)[np.where(gets_there, first, found.choice)], found.terms[TOTAL]


def tie_broken(arena: Arena, play: Play, tie_break: TieBreak) -> Array:
    """The actions that a lone chooser plays, with equal chances, where the others care which."""
    best = play.best[TOTAL]
    played = _picked(arena, best, tie_break)
    if not arena.cycles.in_end_component.any():
        return played
    # Play may rightly stay for ever where nothing is due, and nothing more is scored.
    resting = (play.terms[TOTAL] == 0) & ~reaching(
        arena, played, _having(arena, played & (arena.reward_sizes != 0))
    )
    # From a sound node, the actions that are played can lead to an ending, or to such a rest.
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
    kept = actions.copy()
    keep_by_order(arena.first_action, arena.sides, kept, tie_break)
    return kept


def _having(arena: Arena, actions: Array) -> Array:
    return np.bincount(arena.owner[actions], minlength=len(arena)) > 0
