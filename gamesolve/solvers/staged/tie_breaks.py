"""Which of several best actions to play, so that they really bring in their value."""

import numpy as np

from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.staged.arena import Arena, Choice
from gamesolve.solvers.staged.end_components import reaching
from gamesolve.solvers.staged.laurent import recurrent_classes
from gamesolve.solvers.staged.spans import Array
from gamesolve.solvers.staged.strategy_iteration import Play, strategy_iteration
from gamesolve.solvers.staged.terms import HASTE, TOTAL


def ending_if_possible(arena: Arena, play: Play, exits: Array) -> tuple[Choice, Array]:
    """The first of the hastiest actions, unless another ends play more often; and the chance that it ends.

    `exits` is that chance for each action that leaves the arena, and 0 for the others.
    """
    best = play.best[HASTE]
    choice = arena.first_of(best)
    if (exits[arena.ends_play] == 1).all() and (recurrent_classes(arena, choice) < 0).all():
        return choice, np.ones(len(arena), exits.dtype)
    together = arena.changed(
        sides=np.ones_like(arena.sides), rewards=exits, stakes=exits, discount=1, leak=0, endings={}
    ).restricted(best)
    found = strategy_iteration(together, together.first_action[:-1], TOTAL + 1)
    first = together.first_of(found.best[TOTAL])
    gets_there = reaching(together, together.marked(first), together.rewards[first] != 0)
    return np.flatnonzero(best)[np.where(gets_there, first, found.choice)], found.terms[TOTAL]


def tie_broken(arena: Arena, play: Play, tie_break: TieBreak) -> Array:
    """The actions that a lone chooser plays, with equal chances, where the others care which."""
    best = play.best[TOTAL]
    played = best
    if tie_break != "uniform":
        marked = np.flatnonzero(best)
        last = marked[np.searchsorted(marked, arena.first_action[1:]) - 1]
        played = arena.marked(arena.first_of(best) if tie_break == "first" else last)
    if arena.leak or not arena.layout.lingering.any():
        return played
    # A rule that would go round in circles gives way to a strategy that is known to be best.
    ending = np.zeros(len(arena), bool)
    ending[arena.owner[played & arena.ends_play]] = True
    resting = (play.terms[TOTAL] == 0) & ~reaching(arena, played, _scoring(arena, played))
    sound = reaching(arena, played, ending | resting)
    return np.where(sound[arena.owner], played, arena.marked(play.choice))


def _scoring(arena: Arena, played: Array) -> Array:
    return np.bincount(arena.owner[played & (arena.stakes != 0)], minlength=len(arena)) > 0
