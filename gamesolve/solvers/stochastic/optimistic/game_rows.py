"""A game of turns and chance as `Rows`: its Bellman equations, in floats and in solving order."""

from typing import NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array, unsigned
from gamesolve.solvers.stochastic.float_numbers import edge_chances, measured


class GameRows(NamedTuple):
    """The totals of `rows` with these `sources` are the values. A row's edges keep the order of its moves."""

    rows: Rows
    sources: Array
    """A finished row's payoff, a chance row's mean reward, and 0 where a seat moves."""
    source_sizes: Array
    """The same means with every sign made plus, which bound the rounding in them."""
    on_cycle: Array


def game_rows(graph: Graph) -> GameRows:
    """Those of a graph in solving order. Raises FloatingPointError if floats cannot hold its numbers."""
    movers, entries, first_edge = map(np.asarray, (graph.movers, graph.entries, graph.first_edge))
    sides = (movers >= 0).astype(np.int8)
    if is_opposed(graph):
        sides -= 2 * (movers == 1).view(np.int8)
    sources, source_sizes, finished = np.zeros(len(graph)), np.zeros(len(graph)), movers == FINISHED_NODE
    sources[finished] = measured(graph, graph.payoff_table)[entries[finished]]
    source_sizes[finished] = np.abs(sources[finished])
    rows = Rows(
        first_member=np.asarray(graph.components.first_member),
        first_edge=first_edge,
        targets=unsigned(np.asarray(graph.targets)),
        numbers=edge_chances(graph, 0.0),
        sides=sides,
    )
    game = GameRows(rows, sources, source_sizes, np.zeros(len(graph), bool))
    run_kernel(_mark_cycles, len(rows.targets), rows, game.on_cycle)
    if graph.has_rewards:
        rewards = np.asarray(graph.reward_entries), measured(graph, graph.reward_table)
        run_kernel(_add_rewards, len(rows.targets), game, *rewards)
    return game


@Kernel
def _add_rewards(game: GameRows, reward_entries: Array, rewards: Array) -> None:
    (_, first_edge, _, numbers, sides, _), sources, source_sizes, _ = game
    for row in range(len(sides)):
        for edge in range(first_edge[row], first_edge[row + 1]):
            reward = rewards[reward_entries[edge]]
            if sides[row]:
                numbers[edge] = reward
            elif reward:
                sources[row] += numbers[edge] * reward
                source_sizes[row] += numbers[edge] * abs(reward)


@Kernel
def _mark_cycles(rows: Rows, on_cycle: Array) -> None:
    first_member, first_edge, targets = rows[:3]
    for component in range(len(first_member) - 1):
        low, high = first_member[component], first_member[component + 1]
        cyclic = high - low > 1
        for edge in range(first_edge[low], first_edge[low + 1]):
            cyclic |= targets[edge] == low
        for row in range(low, high):
            on_cycle[row] = cyclic
