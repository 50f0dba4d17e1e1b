"""Maximal end components: the sets of nodes in which play can stay for ever, and visit them all.

An end component is a set of nodes, each with at least one action, such that none of those actions can lead
out of the set and every node can reach every other. They are found by de Alfaro's refinement, in rounds:

1. Split the graph into strongly connected components, by the actions that are still kept.
2. Drop each action that may lead out of its component.
3. Drop each action that may lead to a node that has none left, until there is no such action.

No action of an end component is ever dropped. When step 2 drops nothing, each component that still has an
action is a maximal end component.
"""

from typing import NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.predecessors import Predecessors, predecessors
from gamesolve.graph.tarjan import strong_components
from gamesolve.solvers.linear.spans import Array, offsets, owners, spans
from gamesolve.solvers.stochastic.action_graph import ActionGraph


class EndComponents(NamedTuple):
    """The maximal end components of some actions."""

    labels: Array
    """For each node, one node of its end component, the same for all; -1 if it is in none."""
    inner: Array
    """The actions that stay inside an end component."""


def end_components(graph: ActionGraph, allowed: Array) -> EndComponents:
    """The maximal end components that use only the actions marked in `allowed`.

    If each node has one such action the game is a Markov chain, and these are its recurrent classes.
    """
    inner = allowed & ~graph.ends_play
    if inner.any():
        _prune(graph, graph.arrivals, graph.owner, inner)
    merged = None
    while inner.any():
        labels, leaving = _connected(graph, inner)
        if not leaving.any():
            return EndComponents(
                np.where(np.bincount(graph.owner[inner], minlength=len(graph)), labels, -1), inner
            )
        # A sure action has one edge. A cycle of them is never dropped, so step 3 would stop at it, and
        # a chain of such cycles would take a round for each. So step 3 sees each cycle as one node, its
        # hub, without the cycle's own actions. A hub with no other action left can reach no other node, so
        # an action that may lead to it from elsewhere is in no end component.
        if merged is None:
            sure = inner & (np.diff(graph.first_edge) == 1)
            hubs, between = _connected(graph, sure)
            sure &= ~between
            merged = predecessors(graph.first_edge, hubs[graph.targets]), hubs[graph.owner]
        inner &= ~(leaving | sure)
        _prune(graph, *merged, inner)
        inner |= sure
    return EndComponents(np.full(len(graph), -1), inner)


def reaching(graph: ActionGraph, allowed: Array, goals: Array) -> Array:
    """The nodes from which the allowed actions may lead to one of the goals."""
    # Step 3 does this search too. A goal counts as a node with no action left, and every other node as
    # having one, so a node runs out as soon as any of its actions may lead to one that has.
    needed = np.where(goals, 0, 1)
    _prune(graph, graph.arrivals, graph.owner, allowed.copy(), needed)
    return needed <= 0


def _connected(graph: ActionGraph, marked: Array) -> tuple[Array, Array]:
    """Step 1, by the marked actions.

    Gives a label for each node, which is one node of its component, and a mark for each of those actions
    that may lead out of its component.
    """
    actions = np.flatnonzero(marked)
    starts, stops, sources = graph.first_edge[actions], graph.first_edge[actions + 1], graph.owner[actions]
    # Only nodes with a marked action can be on a cycle. They are numbered afresh, and all the others share
    # one last number, so that the graph to be split shrinks from round to round.
    nodes, first_action = np.unique(sources, return_index=True)
    numbers = np.full(len(graph), len(nodes), np.int32)
    numbers[nodes] = np.arange(len(nodes))
    first_edge, targets = offsets(stops - starts), numbers[graph.targets[spans(starts, stops)]]
    by_node = first_edge[np.append(first_action, [len(actions)] * 2)]
    first_member, members, of_node = map(np.asarray, strong_components(by_node, targets))
    of_edge, labels = owners(first_edge), np.arange(len(graph), dtype=np.int32)
    labels[nodes] = nodes[members[first_member[of_node[:-1]]]]
    return labels, graph.marked(actions[of_edge[of_node[targets] != of_node[numbers[sources]][of_edge]]])


def _prune(
    graph: ActionGraph, arrivals: Predecessors, owner: Array, alive: Array, left: Array | None = None
) -> None:
    """Step 3: unmark in `alive` each action that may lead to a node with none left.

    `left` is how many actions each node can lose before it has none; by default, all its live ones.
    """
    left = np.bincount(owner[alive], minlength=len(graph)) if left is None else left
    first_source, sources = map(np.asarray, arrivals)
    graph.run(_drop, first_source, sources, owner, alive, left, np.empty(len(graph), np.int32))


@Kernel
def _drop(first_source: Array, sources: Array, owner: Array, alive: Array, left: Array, stack: Array) -> None:
    """The loop of `_prune`. `first_source` and `sources` list the actions that may lead to each node."""
    # The outer loop visits nodes in order, which reads memory in order. A node that runs out of actions
    # ahead of that loop can wait for it. One behind it would be missed, and so goes on the stack.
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
