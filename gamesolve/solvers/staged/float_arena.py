"""A whole graph as an arena of floats."""

from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np
from attrs import frozen

from gamesolve.graph.graph import Graph
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.staged.actions import actions, choosers
from gamesolve.solvers.staged.arena import Arena
from gamesolve.solvers.staged.scope import is_opposed
from gamesolve.solvers.staged.spans import Array, offsets, owners

# Within this range no product underflows or overflows, which the error bounds rely on.
_SMALLEST, _LARGEST = Fraction(1, 10**100), 10**100


@frozen(eq=False)
class FloatGame:
    """The arena's nodes are the graph's, and a node's actions are those of `actions`."""

    graph: Graph
    arena: Arena
    widths: Array
    """How many actions the minimiser has at each node. They vary fastest."""
    points: Array | None
    """What each of the arena's edges pays the maximiser; None if no move scores."""


def float_game(graph: Graph) -> FloatGame:
    """Opposed seats play for half of seat 0's lead, and otherwise the one decider plays for their payoff.

    Raises FloatingPointError if a number in the rules is too large or too small for that.
    """
    _floats([chance for each in graph.distribution_table for chance in each])
    opposed = is_opposed(graph)
    first_edge, movers = np.asarray(graph.first_edge), np.asarray(graph.movers)
    degrees = np.diff(first_edge)
    counts = np.where((movers == CHANCE_NODE) | (movers == FINISHED_NODE), 1, degrees)
    sides = np.where((movers >= 0) & (counts > 1), np.where(opposed & (movers == 1), -1, 1), 0).astype(
        np.int8
    )
    widths = np.where(sides < 0, counts, 1)
    listed = {node: actions(graph, node).lotteries for node in graph.held}
    for node, shape in graph.shapes.items():
        free = choosers(graph, node)
        if opposed and 1 in free:
            widths[node] = shape[1]
        if len(free) == 1:
            sides[node] = -1 if widths[node] > 1 else 1
        if node in listed:
            counts[node] = len(listed[node])
    first_action = offsets(counts)
    lengths = np.repeat(degrees // counts, counts)
    targets, chances = np.asarray(graph.targets), graph.edge_probabilities()
    edges: Array = slice(None)
    if listed:
        edges = np.arange(len(targets))
        for node, lotteries in listed.items():
            lengths[first_action[node] : first_action[node + 1]] = list(map(len, lotteries))
            own_chances, own = zip(*(pair for lottery in lotteries for pair in lottery), strict=True)
            edges[first_edge[node] : first_edge[node + 1]] = [*own, *[-1] * (degrees[node] - len(own))]
            chances[list(own)] = _floats(own_chances)
        edges = edges[edges >= 0]
    targets, chances, first_edge = targets[edges], chances[edges], offsets(lengths)

    measure = _measure(graph)
    rewards, finished = np.zeros(len(lengths)), np.flatnonzero(movers == FINISHED_NODE)
    rewards[first_action[finished]] = _floats(map(measure, graph.payoff_table))[
        np.asarray(graph.entries)[finished]
    ]
    stakes, points = np.abs(rewards), None
    if graph.has_rewards:
        points = _floats(map(measure, graph.reward_table))[np.asarray(graph.reward_entries)[edges]]
        action_of = owners(first_edge)
        rewards += np.bincount(action_of, chances * points, len(lengths))
        stakes += np.bincount(action_of, chances * np.abs(points), len(lengths))
    discount, leak = _floats([graph.discount, 1 - graph.discount]).tolist()
    arena = Arena(
        sides=sides,
        first_action=first_action,
        first_edge=first_edge,
        targets=targets,
        chances=chances,
        rewards=rewards,
        stakes=stakes,
        discount=discount,
        leak=leak,
    )
    return FloatGame(graph, arena, widths, points)


def _measure(graph: Graph) -> Callable[[Payoffs], Exact]:
    if graph.totals is not None:
        return lambda payoffs: Fraction(payoffs[0] - payoffs[1], 2)
    seat = min(graph.deciders, default=0)
    return lambda payoffs: payoffs[seat]


def _floats(numbers: Iterable[Exact]) -> Array:
    listed = list(numbers)
    if not all(_SMALLEST < abs(number) < _LARGEST for number in listed if number):
        raise FloatingPointError
    return np.array(listed, float)
