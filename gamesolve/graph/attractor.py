"""Searching a graph backwards, from some nodes to those that may, or must, lead to them."""

from collections.abc import Iterable

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.predecessors import Predecessors, predecessors


def attractor(reverse: Predecessors, needed: Ints) -> bytearray:
    """Marks the nodes of which at least `needed[node]` edges lead to marked ones. This uses up `needed`."""
    marks = bytearray(len(needed))
    _attract.sized(len(reverse.sources))(*reverse, needed, filled("i", len(needed)), memoryview(marks))
    return marks


def leading_to(graph: Graph, goals: Iterable[int]) -> bytearray:
    """Marks the nodes from which some path leads to one of the goals."""
    needed = filled("i", len(graph), 1)
    for goal in goals:
        needed[goal] = 0
    return attractor(predecessors(graph.first_edge, graph.targets), needed)


@Kernel
def _attract(first_source: Ints, sources: Ints, needed: Ints, stack: Ints, marks: Ints) -> None:
    height = 0
    for node in range(len(needed)):
        if needed[node] == 0:
            stack[height] = node
            height += 1
    while height:
        height -= 1
        node = stack[height]
        marks[node] = 1
        for place in range(first_source[node], first_source[node + 1]):
            needed[sources[place]] -= 1
            if needed[sources[place]] == 0:
                stack[height] = sources[place]
                height += 1
