"""A whole graph as an arena of floats."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import prod

import numpy as np
from attrs import evolve, frozen

from gamesolve.graph.graph import Graph
from gamesolve.graph.tarjan import Components
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.linear.spans import Array, offsets, owners, spans
from gamesolve.solvers.stochastic.actions import actions, choosers
from gamesolve.solvers.stochastic.arena import Arena, Layout

# Within this range no product underflows or overflows, which the error bounds rely on.
_SMALLEST, _LARGEST = Fraction(1, 10**100), 10**100


@frozen(eq=False, kw_only=True)
class FloatGame:
    """The arena has the graph's nodes, in the order in which they are solved so that memory is read in order.

    A node's actions are those of `actions`.
    """

    graph: Graph
    nodes: Array
    """The graph's node at each place in the arena."""
    places: Array
    arena: Arena
    widths: Array
    """How many actions the minimiser has at each place. They vary fastest."""
    points: Array | None
    """What each of the arena's edges pays the maximiser; None if no move scores."""

    def actions(self, node: int) -> slice:
        place = self.places[node]
        return slice(*self.arena.first_action[place : place + 2].tolist())

    def nodes_where(self, marked: Array) -> set[int]:
        return set(self.nodes[marked].tolist())


def float_game(graph: Graph) -> FloatGame:
    """Opposed seats play for half of seat 0's lead, and otherwise the one decider plays for their payoff.

    Raises FloatingPointError if a number in the rules is too large or too small for that.
    """
    first_edge, targets = np.asarray(graph.first_edge), np.asarray(graph.targets)
    first_member, nodes, of_node = map(np.asarray, graph.components)
    in_order, places = np.arange(len(graph), dtype=np.int32), np.empty(len(graph), np.int32)
    places[nodes] = in_order
    movers, entries = np.asarray(graph.movers)[nodes], np.asarray(graph.entries)[nodes]
    starts, degrees = first_edge[nodes], np.diff(first_edge)[nodes]
    edges, chances = spans(starts, starts + degrees), _chances(graph, movers, entries, degrees)
    sides, counts, widths = _choosers(graph, places, movers, degrees)
    first_action = offsets(counts)
    lengths = np.repeat(degrees // counts, counts)
    if graph.held:
        ends = np.cumsum(degrees)
        for node, place in zip(graph.held, places[list(graph.held)].tolist(), strict=True):
            lotteries = actions(graph, node).lotteries
            lengths[first_action[place] : first_action[place + 1]] = list(map(len, lotteries))
            own_chances, own = zip(*(pair for lottery in lotteries for pair in lottery), strict=True)
            chances[ends[place] - degrees[place] : ends[place]] = 0
            kept = slice(ends[place] - len(own), ends[place])
            edges[kept], chances[kept] = own, _floats(own_chances)
        edges, chances = edges[chances > 0], chances[chances > 0]
    first_edge, measure = offsets(lengths), _measure(graph)
    rewards, finished = np.zeros(len(lengths)), np.flatnonzero(movers == FINISHED_NODE)
    rewards[first_action[finished]] = _floats(map(measure, graph.payoff_table))[entries[finished]]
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
        targets=places[targets[edges]],
        chances=chances,
        rewards=rewards,
        stakes=stakes,
        discount=discount,
        leak=leak,
    )
    arena = evolve(arena, inherited=Layout.of(arena, Components(first_member, in_order, of_node[nodes])))
    return FloatGame(graph=graph, nodes=nodes, places=places, arena=arena, widths=widths, points=points)


def _chances(graph: Graph, movers: Array, entries: Array, degrees: Array) -> Array:
    """The chance of each edge of these nodes, and 1 for an edge that is chosen."""
    table = graph.distribution_table
    flat = np.append(_floats([chance for each in table for chance in each]), np.ones(degrees.max()))
    starts = offsets([len(each) for each in table])[np.where(movers == CHANCE_NODE, entries, -1)]
    return flat[spans(starts, starts + degrees)]


def _choosers(graph: Graph, places: Array, movers: Array, degrees: Array) -> tuple[Array, Array, Array]:
    """For each place, the side that chooses alone, how many actions there are, and its width."""
    opposed = is_opposed(graph)
    counts = np.where((movers == CHANCE_NODE) | (movers == FINISHED_NODE), 1, degrees)
    sides = ((movers >= 0) & (counts > 1)).astype(np.int8)
    sides[opposed & (movers == 1)] *= -1
    widths = np.where(sides < 0, counts, 1)
    for (node, shape), place in zip(graph.shapes.items(), places[list(graph.shapes)].tolist(), strict=True):
        free = choosers(graph, node)
        counts[place] = prod([shape[seat] for seat in free])
        if opposed and 1 in free:
            widths[place] = shape[1]
        if len(free) == 1:
            sides[place] = -1 if widths[place] > 1 else 1
    return sides, counts, widths


def _measure(graph: Graph) -> Callable[[Payoffs], Exact]:
    if graph.totals is not None:
        return lambda payoffs: Fraction(payoffs[0] - payoffs[1], 2)
    seat = min(graph.deciders, default=0)
    return lambda payoffs: payoffs[seat]


def _floats(numbers: Iterable[Exact]) -> Array:
    listed = list(numbers)
    if not all(_SMALLEST < max(number, -number) < _LARGEST for number in listed if number):
        raise FloatingPointError
    return np.array(listed, float)
