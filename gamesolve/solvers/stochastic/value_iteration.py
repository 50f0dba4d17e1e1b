"""A first guess at an arena's strategies, by Gauss-Seidel value iteration, a component at a time.

It proves nothing, and stops once the choice has stood for a while, whether or not the values have settled.
"""

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.solvers.linear.spans import Array, unsigned
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena, ArenaArrays

_SETTLED = 1e-8
_PATIENCE = 40
_MOST_STEPS = 10**9


def value_iteration(arena: Arena, choice: Choice | None = None, values: Array | None = None) -> Choice:
    """The choice that sweeps come to, from this one and these values if they are given."""
    choice = (arena.first_action[:-1] if choice is None else choice).copy()
    first_member, members, _ = arena.cycles.components
    most_sweeps = max(_PATIENCE, _MOST_STEPS // (len(arena.targets) + 1))
    values = np.zeros(len(arena)) if values is None else values.copy()
    arena.run(_sweep, arena.arrays, first_member, unsigned(members), most_sweeps, values, choice)
    return choice


@Kernel
def _sweep(
    arena: ArenaArrays, first_member: Array, members: Array, most_sweeps: int, values: Array, choice: Array
) -> None:
    """Sweep each component in turn, changing `values` and `choice` in place."""
    sides, first_action, first_edge, targets, chances, rewards, _, stopping = arena
    for component in range(len(first_member) - 1):
        first, last, last_switch = first_member[component], first_member[component + 1], 0
        for sweep in range(most_sweeps):
            change = size = 0.0
            for member in range(first, last):
                node = members[member]
                held, value = choice[node], 0.0
                for action in range(first_action[node], first_action[node + 1]):
                    worth = 0.0
                    for edge in range(first_edge[action], first_edge[action + 1]):
                        worth += chances[edge] * values[targets[edge]]
                    worth = rewards[action] + (1 - stopping) * worth
                    lead = sides[node] * (worth - value)
                    # The action that first reached a value is kept, since a later equal one may only stall.
                    if action == first_action[node] or lead > 0 or (lead == 0 and action == held):
                        choice[node], value = action, worth
                if choice[node] != held:
                    last_switch = sweep
                change += abs(value - values[node])
                size += abs(value)
                values[node] = value
            if change <= _SETTLED * size or sweep > min(last_switch, last - first) + _PATIENCE:
                break
