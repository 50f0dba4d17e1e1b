"""A whole graph as an arena of floats."""

from math import prod

import numpy as np
from attrs import evolve, frozen

from gamesolve.graph.graph import Graph
from gamesolve.graph.tarjan import Components
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.linear.float_range import checked_floats
from gamesolve.solvers.linear.spans import Array, offsets, owners
from gamesolve.solvers.stochastic.actions import actions, choosers
from gamesolve.solvers.stochastic.arena import Arena, Cycles
from gamesolve.solvers.stochastic.float_numbers import edge_chances, measured


@frozen(eq=False, kw_only=True)
class FloatGame:
    """The arena has the nodes of a graph in solving order. A node's actions are those of `actions`."""

    graph: Graph
    arena: Arena
    widths: Array
    """How many actions the minimiser has at each node. They vary fastest."""
    edges: Array
    """The graph's edge for each of the arena's."""

    def actions(self, node: int) -> slice:
        """A node's actions in the arena."""
        return slice(*self.arena.first_action[node : node + 2].tolist())


def float_game(graph: Graph) -> FloatGame:
    """Raises FloatingPointError if a number in the rules is too large or too small for floats."""
    movers, entries, targets = map(np.asarray, (graph.movers, graph.entries, graph.targets))
    degrees = np.diff(graph.first_edge).astype(np.int64)
    edges = np.arange(len(targets), dtype=np.asarray(graph.first_edge).dtype)
    chances = edge_chances(graph, 1.0)
    sides, counts, widths = _choosers(graph, movers, degrees)
    first_action = offsets(counts)
    lengths = np.repeat(degrees // counts, counts)
    if graph.held:
        ends = np.cumsum(degrees)
        for node in graph.held:
            lotteries = actions(graph, node).lotteries
            lengths[first_action[node] : first_action[node + 1]] = list(map(len, lotteries))
            own_chances, own = zip(*(pair for lottery in lotteries for pair in lottery), strict=True)
            chances[ends[node] - degrees[node] : ends[node]] = 0
            kept = slice(ends[node] - len(own), ends[node])
            edges[kept], chances[kept] = own, checked_floats(own_chances)
        edges, chances = edges[chances > 0], chances[chances > 0]
    first_edge = offsets(lengths)
    rewards, finished = np.zeros(len(lengths)), np.flatnonzero(movers == FINISHED_NODE)
    rewards[first_action[finished]] = measured(graph, graph.payoff_table)[entries[finished]]
    reward_sizes = np.abs(rewards)
    if graph.has_rewards:
        points = measured(graph, graph.reward_table)[np.asarray(graph.reward_entries)[edges]]
        action_of = owners(first_edge)
        rewards += np.bincount(action_of, chances * points, len(lengths))
        reward_sizes += np.bincount(action_of, chances * np.abs(points), len(lengths))
    arena = Arena(
        sides=sides,
        first_action=first_action,
        first_edge=first_edge,
        targets=targets[edges],
        chances=chances,
        rewards=rewards,
        reward_sizes=reward_sizes,
    )
    arena = evolve(arena, inherited=Cycles.of(arena, Components(*map(np.asarray, graph.components))))
    return FloatGame(graph=graph, arena=arena, widths=widths, edges=edges)


def _choosers(graph: Graph, movers: Array, degrees: Array) -> tuple[Array, Array, Array]:
    """For each node, the side that chooses alone, how many actions there are, and its width."""
    opposed = is_opposed(graph)
    counts = np.where((movers == CHANCE_NODE) | (movers == FINISHED_NODE), 1, degrees)
    sides = ((movers >= 0) & (counts > 1)).astype(np.int8)
    sides[opposed & (movers == 1)] *= -1
    widths = np.where(sides < 0, counts, 1)
    for node, shape in graph.shapes.items():
        free = choosers(graph, node)
        counts[node] = prod([shape[seat] for seat in free])
        if opposed and 1 in free:
            widths[node] = shape[1]
        if len(free) == 1:
            sides[node] = -1 if widths[node] > 1 else 1
    return sides, counts, widths
