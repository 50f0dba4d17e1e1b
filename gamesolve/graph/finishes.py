"""Where play can finish, in the graph of a game of costs."""

from attrs import evolve

from gamesolve.graph.attractor import leading_to
from gamesolve.graph.graph import Graph
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE


def finishes(graph: Graph, original: Graph | None = None) -> list[int]:
    """The finished nodes that are not `STUCK`. In a graph that is made from another, only the original's."""
    table = (original or graph).payoff_table
    entries = {entry for entry, payoffs in enumerate(table) if payoffs is not STUCK}
    pairs = enumerate(zip(graph.movers, graph.entries, strict=True))
    return [node for node, (mover, entry) in pairs if mover == FINISHED_NODE and entry in entries]


def can_finish(graph: Graph) -> bytearray:
    """Marks the nodes that lead to one of the `finishes`."""
    return leading_to(graph, finishes(graph))


def paying_for_a_finish(graph: Graph) -> Graph:
    """The game whose value is the chance of finishing."""
    table: list[Payoffs] = [(0,) if payoffs is STUCK else (1,) for payoffs in graph.payoff_table]
    return evolve(
        graph, payoff_table=table, reward_entries=None, reward_table=[], discount=1, discount_entries=None
    )
