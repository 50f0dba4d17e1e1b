"""A pure stationary equilibrium of a cycle on which several seats choose and are not opposed.

With the others' choices fixed, a seat faces a Markov decision process, in which some pure stationary strategy
is best among all strategies. Seats take turns to switch to such a best reply. The search ends only when every
seat's best reply is worth exactly what it already gets, at every node: that is, when no seat has any regret.
It may go round in circles, and then starts again elsewhere. Such an equilibrium need not exist, or be unique.
"""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from math import prod
from random import Random
from typing import Final

import numpy as np

from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.laurent import laurent_series
from gamesolve.solvers.stochastic.strategy_iteration import strategy_iteration
from gamesolve.solvers.stochastic.terms import TOTAL

_MOST_STARTS: Final = 256


def stationary_equilibrium(arenas: Mapping[int, Arena], choosers: Array) -> Choice | None:
    """None if none was found. `arenas` has each choosing seat's payoffs, and `choosers` each node's seat."""
    tried: set[bytes] = set()
    for choice in _starts(next(iter(arenas.values()))):
        while choice.tobytes() not in tried:
            tried.add(choice.tobytes())
            content = True
            for seat, arena in arenas.items():
                if (better := _better_reply(arena, choosers == seat, choice)) is not None:
                    choice, content = better, False
            if content:
                return choice
    return None


def _starts(arena: Arena) -> Iterator[Choice]:
    """Every choice if they are few, so that none is missed; else the first moves, and then some at random."""
    first, counts = arena.first_action[:-1], np.diff(arena.first_action).tolist()
    if prod(counts) <= _MOST_STARTS:
        yield from (first + places for places in product(*map(range, counts)))
        return
    yield first
    random = Random(0)
    for _ in range(_MOST_STARTS):
        yield first + [random.randrange(count) for count in counts]


def _better_reply(arena: Arena, own: Array, choice: Choice) -> Choice | None:
    """The choice with a seat's best reply at its own nodes, or None if that would gain it nothing."""
    allowed = arena.marked(choice) | own[arena.owner]
    alone, kept = arena.changed(sides=own.astype(np.int8)).restricted(allowed), np.flatnonzero(allowed)
    reply = strategy_iteration(alone, np.searchsorted(kept, choice))
    held = islice(laurent_series(arena, choice), TOTAL + 1)
    gains_nothing = all(np.array_equal(term, best) for term, best in zip(held, reply.terms, strict=False))
    return None if gains_nothing else kept[reply.choice]
