"""Searching a graph backwards, from some nodes to those that may, or must, lead to them."""

from collections.abc import Iterable

from gamesolve.arrays import Ints, filled
from gamesolve.graph.graph import Graph
from gamesolve.graph.kahn import released
from gamesolve.graph.predecessors import Predecessors, predecessors


def attractor(reverse: Predecessors, needed: Ints) -> bytearray:
    """Marks the nodes of which at least `needed[node]` edges lead to marked ones. This uses up `needed`."""
    return released(*reverse, needed)[1]


def leading_to(graph: Graph, goals: Iterable[int]) -> bytearray:
    """Marks the nodes from which some path leads to one of the goals."""
    needed = filled("i", len(graph), 1)
    for goal in goals:
        needed[goal] = 0
    return attractor(predecessors(graph.first_edge, graph.targets), needed)
