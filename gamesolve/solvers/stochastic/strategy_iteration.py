"""Hoffman and Karp's strategy iteration, comparing moves by their Laurent series as Veinott does.

A pair of pure stationary strategies is evaluated. The minimiser switches to better actions until it has a
best reply, and only then does the maximiser switch. In fractions each of the maximiser's switches is a strict
gain against a best reply, so no pair recurs, and the last is optimal for both. In floats value iteration
supplies the first pair, and the result is only a guess.
"""

from typing import NamedTuple

import numpy as np

from gamesolve.solvers.linear.float_range import NOISE
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.float_numbers import noise_floor
from gamesolve.solvers.stochastic.laurent import laurent_series, payments
from gamesolve.solvers.stochastic.terms import GAIN, SECOND_BIAS, TOTAL
from gamesolve.solvers.stochastic.value_iteration import value_iteration

_MOST_FLOAT_ROUNDS = 500


class Play(NamedTuple):
    """A choice, held against all the other actions."""

    choice: Choice
    terms: list[Array]
    """The first terms of its Laurent series."""
    best: list[Array]
    """For each term, the actions that nothing beats up to that term."""


def strategy_iteration(arena: Arena, choice: Choice | None = None, terms: int = SECOND_BIAS + 1) -> Play:
    """Strategies that neither side can better. In floats they are a guess, which `guarantee` then bounds.

    Two terms suffice where play cannot go on for ever at no cost; three settle every total.
    """
    warm = arena.exact or choice is None
    if choice is None:
        choice = arena.first_action[:-1] if arena.exact else value_iteration(arena)
    minimising = arena.sides < 0
    tried: set[int] = set()
    while True:
        play = _weighed(arena, choice, terms, minimising if minimising.any() else arena.sides > 0)
        beaten = ~play.best[-1][choice]
        if not beaten.any():
            return play
        if not warm:
            choice, warm = value_iteration(arena, choice, play.terms[-1]), True
            continue
        key = hash(np.asarray(choice).tobytes())
        if not arena.exact and (key in tried or len(tried) > _MOST_FLOAT_ROUNDS):
            return _weighed(arena, choice, terms, np.zeros_like(minimising))
        if key in tried:
            # With enough terms every switch is a gain at some rate of interest, and so none is undone.
            terms, tried = terms + 1, set()
        tried.add(key)
        # The maximiser switches only against a best reply.
        switching = beaten & minimising if (beaten & minimising).any() else beaten
        choice = np.where(switching, arena.first_of(play.best[-1]), choice)


def opposed_play(arena: Arena) -> Play:
    """Strategies whose second bias is the best too, so that ties rank alike wherever the search began.

    Where play can go round for ever, a term is sure to be at its best only once the next has been compared.
    """
    return strategy_iteration(arena, terms=SECOND_BIAS + (2 if arena.cycles.in_end_component.any() else 1))


def scores(arena: Arena, term: int, values: Array) -> Array:
    """What each action is worth in one term, to the side that takes it."""
    paid, worths = payments(arena, term), arena.expected(values)
    return arena.sides[arena.owner] * (worths if paid is None else worths + paid)


def unbeaten(arena: Arena, among: Array, worths: Array, noise: float, floor: float) -> Array:
    """Those actions that are within the noise of their node's best. Sizes below `floor` count as that."""
    top = np.maximum.reduceat(np.where(among, worths, worths.min()), arena.first_action[:-1])
    if noise:
        top -= noise * np.maximum(np.abs(top), floor)
    return among & (worths >= top[arena.owner])


def _weighed(arena: Arena, choice: Choice, terms: int, watched: Array) -> Play:
    """A choice held against the other actions. This stops at the term in which a watched node is beaten."""
    play, best = Play(choice, [], []), np.ones(len(arena.rewards), bool)
    for term, values in zip(range(terms), laurent_series(arena, choice), strict=False):
        if not arena.exact and not np.isfinite(values).all():
            raise FloatingPointError
        if np.count_nonzero(best) > len(arena) and (term == TOTAL or values.any()):
            floor = 0 if arena.exact or term == GAIN else noise_floor(values)
            best = unbeaten(arena, best, scores(arena, term, values), 0 if arena.exact else NOISE, floor)
        play.terms.append(values)
        play.best.append(best)
        if term >= TOTAL and not best[choice[watched]].all():
            break
    return play
