"""A graph with its nodes numbered in the order in which they are solved.

Exploring numbers nodes breadth first, which scatters each component through memory. One copy in solving order
costs a single pass of reads at random, and spares every later pass its own.
"""

from typing import NamedTuple

import numpy as np
from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.graph.tarjan import Components
from gamesolve.solvers.linear.rows import Renumbering
from gamesolve.solvers.linear.spans import Array, owners


class Ordered(NamedTuple):
    """A graph in which each component is a range of nodes, after all that it leads to. The root is last."""

    graph: Graph
    """It has no states."""
    places: Array
    """Its node for each of the original's."""


def in_solving_order(graph: Graph) -> Ordered:
    """The same game. Each node's edges keep their order."""
    first_edge = np.asarray(graph.first_edge)
    order = Renumbering(graph.components, first_edge[:-1], first_edge[1:])
    nodes, places = order.nodes, order.places
    rewards = order.copied(np.asarray(graph.reward_entries)).data if graph.has_rewards else None
    ordered = evolve(
        graph,
        states=(),
        seats=None,
        nodes=None,
        unrolled=None,
        stop=graph.stop and int(places[graph.stop]),
        movers=np.asarray(graph.movers)[nodes].data,
        entries=np.asarray(graph.entries)[nodes].data,
        first_edge=order.first_edge.data,
        targets=order.targets(np.asarray(graph.targets)).view(np.int32).data,
        reward_entries=rewards,
        shapes=dict(zip(places[list(graph.shapes)].tolist(), graph.shapes.values(), strict=True)),
        held=dict(zip(places[list(graph.held)].tolist(), graph.held.values(), strict=True)),
    )
    totals, members = graph.totals, np.arange(len(graph), dtype=np.int32)
    of_node = members if len(order.first_member) > len(graph) else owners(order.first_member)
    # What is known of the original holds here too, and some of it could not be worked out with the root last.
    vars(ordered).update(
        components=Components(order.first_member.data, members.data, of_node.data),
        totals=totals and totals.renumbered(nodes),
        deciders=graph.deciders,
    )
    # The original's components would hold memory that the solve needs, and can be found again.
    del graph.components
    return Ordered(ordered, places)
