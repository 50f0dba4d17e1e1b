"""Which games have an answer that this solver can stand behind."""

from collections.abc import Sequence
from typing import Final

from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.probabilities import is_symbolic
from gamesolve.solvers.stochastic.actions import choosers

MOST_MOVES_SEARCHED: Final = 30_000


def is_cycle(graph: Graph, component: Sequence[int]) -> bool:
    """Whether play can come back to the nodes of a strongly connected component."""
    return len(component) > 1 or component[0] in graph.successors(component[0])


def repeats_joint_moves(graph: Graph) -> bool:
    """Whether play can return to a state where two seats choose at once. Then values may be irrational."""
    if not graph.shapes or graph.order is not None:
        return False
    first_member, members, of_node = graph.components
    return any(
        is_cycle(graph, memoryview(members)[first_member[of_node[node]] : first_member[of_node[node] + 1]])
        and len(choosers(graph, node)) > 1
        for node in graph.shapes
    )


def refusal(graph: Graph) -> str | None:
    """Why a game has no answer here, or None."""
    if is_symbolic(graph.distribution_table):
        return "its probabilities are symbolic, and best play depends on their values"
    if is_opposed(graph) or len(graph.deciders) < 2:
        return None
    who = "payoffs whose total varies" if graph.players == 2 else f"{graph.players} players"
    cure = "(hold all seats but one with --fix)"
    if repeats_joint_moves(graph):
        return f"it has {who} and simultaneous moves on a cycle, where best play is not defined {cure}"
    if len(graph.targets) > MOST_MOVES_SEARCHED and graph.order is None:
        for component in graph.components.groups():
            if len(component) > 1 and len({seat for node in component for seat in choosers(graph, node)}) > 1:
                return (
                    f"it has {who} and more than one choosing on a cycle, where an equilibrium is "
                    f"sought only up to {MOST_MOVES_SEARCHED:,} moves {cure}"
                )
    return None
