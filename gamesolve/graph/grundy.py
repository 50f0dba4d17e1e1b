"""Sprague-Grundy values of a whole graph."""

from collections.abc import Iterator, Set
from itertools import count

from gamesolve.arrays import Ints, filled
from gamesolve.backups.grundy import mex
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.whose_turn import says_whose_turn


def grundy_values(graph: Graph) -> Ints | None:
    """Each node's value, if the game is impartial, for two players, acyclic, and won by the last mover."""
    if not graph.merged or graph.payoff_table != [(-1, 1)] or graph.has_rewards:
        return None
    if graph.order is None or says_whose_turn(graph):
        return None
    values = filled("i", len(graph))
    seen_by = filled("i", len(graph) + 1, -1)
    _sweep.sized(len(graph.targets))(graph.first_edge, graph.targets, graph.order, seen_by, values)
    return values


def least_missing(values: Set[object]) -> int:
    """The mex: the least whole number that is not among the values."""
    return next(value for value in count() if value not in values)


@Kernel
def _sweep(first_edge: Ints, targets: Ints, order: Ints, seen_by: Ints, values: Ints) -> None:
    def options(node: int) -> Iterator[int]:
        for edge in range(first_edge[node], first_edge[node + 1]):
            yield values[targets[edge]]

    for node in order:
        values[node] = mex(options(node), node, seen_by)
