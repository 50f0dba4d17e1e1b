"""Maximal end components: the sets of nodes in which play can stay for ever, and visit them all.

This is de Alfaro's refinement. Drop each action that may leave its strongly connected component, then each
that may lead to a node with none left, and repeat. No action of an end component is ever dropped, and when
nothing more drops, every component that remains is one.
"""

from typing import NamedTuple

import numpy as np

from gamesolve.graph.predecessors import Predecessors, predecessors
from gamesolve.graph.tarjan import strong_components
from gamesolve.kernels import Kernel
from gamesolve.solvers.linear.spans import Array, offsets, owners, spans
from gamesolve.solvers.stochastic.action_graph import ActionGraph


class EndComponents(NamedTuple):
    """The maximal end components of some actions."""

    labels: Array
    """For each node, one node of its end component, the same for all; -1 if it is in none."""
    inner: Array
    """The actions that stay inside an end component."""


def end_components(graph: ActionGraph, allowed: Array) -> EndComponents:
    """Those of the allowed actions. With one for each node, they are the chain's recurrent classes."""
    inner = allowed & ~graph.ends_play
    if inner.any():
        _spread(graph, graph.arrivals, graph.owner, inner)
    merged = None
    while inner.any():
        labels, leaving = _connected(graph, inner)
        if not leaving.any():
            return EndComponents(
                np.where(np.bincount(graph.owner[inner], minlength=len(graph)), labels, -1), inner
            )
        # Nodes on a cycle of sure moves count as one. Otherwise a row of them would go at one a round.
        if merged is None:
            sure = inner & (np.diff(graph.first_edge) == 1)
            hubs, between = _connected(graph, sure)
            sure &= ~between
            merged = predecessors(graph.first_edge, hubs[graph.targets]), hubs[graph.owner]
        inner &= ~(leaving | sure)
        _spread(graph, *merged, inner)
        inner |= sure
    return EndComponents(np.full(len(graph), -1), inner)


def reaching(graph: ActionGraph, allowed: Array, goals: Array) -> Array:
    """The nodes from which the allowed actions may lead to one of the goals."""
    # The pruning spreads backwards from the goals: one action that leads to a reached node is enough.
    needed = np.where(goals, 0, 1)
    _spread(graph, graph.arrivals, graph.owner, allowed.copy(), needed)
    return needed <= 0


def _connected(graph: ActionGraph, marked: Array) -> tuple[Array, Array]:
    """One node of each node's strongly connected component by these actions, and those that may leave it."""
    actions = np.flatnonzero(marked)
    starts, stops, sources = graph.first_edge[actions], graph.first_edge[actions + 1], graph.owner[actions]
    # Only the nodes that have such an action can be on a cycle. All the others count as one, numbered last.
    nodes, first_action = np.unique(sources, return_index=True)
    numbers = np.full(len(graph), len(nodes), np.int32)
    numbers[nodes] = np.arange(len(nodes))
    first_edge, targets = offsets(stops - starts), numbers[graph.targets[spans(starts, stops)]]
    by_node = first_edge[np.append(first_action, [len(actions)] * 2)]
    first_member, members, of_node = map(np.asarray, strong_components(by_node, targets))
    of_edge, labels = owners(first_edge), np.arange(len(graph), dtype=np.int32)
    labels[nodes] = nodes[members[first_member[of_node[:-1]]]]
    return labels, graph.marked(actions[of_edge[of_node[targets] != of_node[numbers[sources]][of_edge]]])


def _spread(
    graph: ActionGraph, arrivals: Predecessors, owner: Array, alive: Array, left: Array = None
) -> None:
    """Drop each action that may lead to a node with none left."""
    left = np.bincount(owner[alive], minlength=len(graph)) if left is None else left
    graph.run(_drop, *map(np.asarray, arrivals), owner, alive, left, np.empty(len(graph), np.int32))


@Kernel
def _drop(first_source: Array, sources: Array, owner: Array, alive: Array, left: Array, stack: Array) -> None:
    """`_spread`, where the first two are the arrivals at each node and `left` counts its live actions."""
    # Nodes are taken in order, to read memory in order. Only one that has been passed goes on the stack.
    for reached in range(len(left)):
        stack[0], height = reached, 1 if left[reached] <= 0 else 0
        while height:
            height -= 1
            node = stack[height]
            for place in range(first_source[node], first_source[node + 1]):
                action = sources[place]
                if alive[action]:
                    alive[action] = False
                    source = owner[action]
                    left[source] -= 1
                    if left[source] == 0 and source < reached:
                        stack[height] = source
                        height += 1
