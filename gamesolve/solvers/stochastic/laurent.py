"""The Laurent series of what a pair of strategies is worth, by the equations of Miller and Veinott.

Each term y solves `y = paid - previous term + P y`, where P is the chain that the strategies make. In a
recurrent class that fixes y only up to a constant. So one node of the class, its anchor, is made to stop
play, and its term is then set so that the next term's equations can be solved at all.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice

import numpy as np

from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.end_components import end_components
from gamesolve.solvers.stochastic.policy_evaluation import linear_solver
from gamesolve.solvers.stochastic.terms import TOTAL


def recurrent_classes(arena: Arena, choice: Choice) -> Array:
    """For each node that play keeps returning to, one node of its class; -1 for the others."""
    if not arena.cycles.in_end_component.any():
        return np.full(len(arena), -1)
    return end_components(arena, arena.marked(choice[arena.cycles.in_end_component])).labels


def payments(arena: Arena, term: int) -> Array | None:
    """What each action adds to one term of the series."""
    return arena.rewards if term == TOTAL else arena.endings.get(term)


def chain_totals(chain: Arena) -> Array:
    """The total from each node of an arena that has one action at each."""
    series = laurent_series(chain, np.arange(len(chain)))
    return next(islice(series, TOTAL, None))


def laurent_series(arena: Arena, choice: Choice) -> Iterator[Array]:
    """The terms for every node, each worked out when it is asked for."""
    classes = np.full(len(arena), -1) if arena.stopping else recurrent_classes(arena, choice)
    anchors = np.unique(classes[classes >= 0])
    stopped = arena.ends_play[choice]
    stopped[anchors] = True
    solve = linear_solver(arena, choice, stopped)
    zero = np.full(len(arena), Fraction(0) if arena.exact else 0.0)

    def paid(term: int) -> Array:
        by_action = payments(arena, term)
        return zero if by_action is None else by_action[choice]

    def solved(sources: Array) -> Array:
        return solve(sources) if sources.any() else zero

    def round_trip(each_move: Array) -> Array:
        """The mean sum from each anchor until play returns to it."""
        on_the_way = solved(np.where((classes >= 0) & ~stopped, each_move, zero))
        sums: Array = each_move[anchors] + arena.expected(on_the_way)[choice[anchors]]
        return sums

    previous, lengths = zero, None
    for term in count():
        sources = paid(term) - np.where(stopped, zero, previous)
        sources[anchors] = 0
        previous = solved(sources)
        # A term is settled within a recurrent class by this: what the next one adds up must average 0 there.
        unsettled = paid(term + 1) - previous
        if unsettled[classes >= 0].any():
            lengths = round_trip(zero + 1) if lengths is None else lengths
            sources[anchors] = round_trip(unsettled) / lengths
            previous = solved(sources)
        yield previous
