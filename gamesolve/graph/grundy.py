"""Sprague-Grundy values of a whole graph."""

from collections.abc import Set
from itertools import count

from gamesolve.compiler.integer_kernels import IntegerKernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.waves import Waves
from gamesolve.kernels import Ints, filled


def grundy_values(graph: Graph) -> Ints | None:
    """Each node's value, if the game is impartial, for two players, acyclic, and won by the last mover."""
    if not graph.merged or graph.payoff_table != [(-1, 1)] or graph.has_rewards:
        return None
    values = filled("i", len(graph))
    if graph.waves and _mex_by_waves(graph.waves, values):
        return values
    if graph.order is None:
        return None
    values = filled("i", len(graph))
    seen_by = filled("i", len(graph) + 1, -1)
    _mex.sized(len(graph.targets))(graph.first_edge, graph.targets, graph.order, seen_by, values)
    return values


def least_missing(values: Set[object]) -> int:
    """The mex: the least whole number that is not among the values."""
    return next(value for value in count() if value not in values)


def _mex_by_waves(waves: Waves, values: Ints) -> bool:
    """A set of values is a word here, so this gives up if one reaches 62."""
    import numpy as np

    values = np.asarray(values)
    for nodes, targets, starts in waves:
        seen = np.bitwise_or.reduceat(np.int64(1) << values.take(targets), starts)
        values[nodes] = np.bitwise_count(seen & ~(seen + 1))
        if values[nodes].max() >= 62:
            return False
    return True


@IntegerKernel
def _mex(first_edge: Ints, targets: Ints, order: Ints, seen_by: Ints, values: Ints) -> None:
    for node in order:
        for edge in range(first_edge[node], first_edge[node + 1]):
            seen_by[values[targets[edge]]] = node
        while seen_by[values[node]] == node:
            values[node] += 1
