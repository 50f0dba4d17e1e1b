"""Strategies for seats that are not two opposed, by value iteration with a value for each seat.

Components are swept from the last to the first, and at each node the chooser takes what is best for itself.
Nothing says that this settles, and nothing here is trusted: `float_equilibrium` tests what comes out.
"""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.linear.float_range import NOISE, checked_floats
from gamesolve.solvers.linear.rows import run_kernel
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.float_numbers import edge_chances

_MOST_SWEEPS: Final = 1000


class _Game(NamedTuple):
    first_member: Array
    first_edge: Array
    targets: Array
    movers: Array
    reward_entries: Array
    rewards: Array
    """A row for each entry, and a column for each seat."""


def swept_strategies(graph: Graph, tie_break: TieBreak) -> Array:
    """Marks the edges that are played, in a graph in solving order that has no joint move or discount."""
    movers, entries, first_edge = map(np.asarray, (graph.movers, graph.entries, graph.first_edge))
    values, finished = np.zeros((len(graph), graph.players)), movers == FINISHED_NODE
    values[finished] = by_seat(graph, graph.payoff_table)[entries[finished]]
    weights = edge_chances(graph, 0.0)
    game = _Game(
        np.asarray(graph.components.first_member),
        first_edge,
        np.asarray(graph.targets),
        movers,
        np.asarray(graph.reward_entries if graph.has_rewards else [], np.int32),
        by_seat(graph, graph.reward_table),
    )
    run_kernel(_settle, len(weights), game, tie_break == "first", tie_break == "last", weights, values)
    return (weights > 0).astype(np.int8)


def by_seat(graph: Graph, table: list[Payoffs]) -> Array:
    """A table of payoffs or rewards in floats, with a column for each seat."""
    return checked_floats(each for payoffs in table for each in payoffs).reshape(-1, graph.players)


@Kernel
def _settle(game: _Game, first: bool, last: bool, weights: Array, values: Array) -> None:
    """Fill in the chance of each edge that is chosen, and the values that come of them."""
    first_member, first_edge, targets, movers, reward_entries, rewards = game

    def worth(edge: int, seat: int) -> float:
        later: float = values[targets[edge], seat]
        return later + rewards[reward_entries[edge], seat] if len(reward_entries) else later

    def choose(node: int, on_cycle: bool) -> None:
        """On a cycle a chooser keeps to one move until another is better, or play might never settle."""
        low, high, seat, top = first_edge[node], first_edge[node + 1], movers[node], -inf
        for edge in range(low, high):
            top = max(top, worth(edge, seat))
        least, kept, count = top - NOISE * abs(top), -1, 0
        for edge in range(low, high):
            if worth(edge, seat) >= least:
                count += 1
                if kept < 0 or (weights[edge] > 0 if on_cycle else last):
                    kept = edge
        for edge in range(low, high):
            if on_cycle or first or last:
                weights[edge] = 1.0 if edge == kept else 0.0
            else:
                weights[edge] = 1 / count if worth(edge, seat) >= least else 0.0

    def sweep(low: int, high: int, on_cycle: bool) -> bool:
        """Whether the values have settled."""
        change = largest = 0.0
        for node in range(low, high):
            if movers[node] >= 0:
                choose(node, on_cycle)
            for seat in range(values.shape[1] if movers[node] != FINISHED_NODE else 0):
                total = 0.0
                for edge in range(first_edge[node], first_edge[node + 1]):
                    total += weights[edge] * worth(edge, seat)
                change, largest = max(change, abs(total - values[node, seat])), max(largest, abs(total))
                values[node, seat] = total
        return change <= NOISE / 16 * largest

    for component in range(len(first_member) - 1):
        low, high = first_member[component], first_member[component + 1]
        on_cycle = high - low > 1
        for edge in range(first_edge[low], first_edge[low + 1]):
            on_cycle |= targets[edge] == low
        for _ in range(_MOST_SWEEPS if on_cycle else 1):
            if sweep(low, high, on_cycle):
                break
