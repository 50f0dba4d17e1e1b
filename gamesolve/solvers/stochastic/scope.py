"""Which games have an answer that this solver can stand behind."""

from collections.abc import Iterator, Sequence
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


def contested_cycles(graph: Graph) -> Iterator[int]:
    """A node of each cycle on which several seats choose."""
    for component in graph.components.groups() if graph.order is None else ():
        seats: set[int] = set()
        for node in component if len(component) > 1 else ():
            seats.update(choosers(graph, node))
            if len(seats) > 1:
                yield node
                break


def is_contested(graph: Graph) -> bool:
    """Whether several seats choose on some cycle, and are not two opposed."""
    return not is_opposed(graph) and next(contested_cycles(graph), None) is not None


def refusal(graph: Graph, exact: bool | None) -> str | None:
    """Why a game has no answer here, or None."""
    if is_symbolic(graph.distribution_table):
        return "its probabilities are symbolic, and best play depends on their values"
    if is_opposed(graph) or len(graph.deciders) < 2:
        return None
    who = "payoffs whose total varies" if graph.players == 2 else f"{graph.players} players"
    cure = "(hold all seats but one with --fix)"
    if repeats_joint_moves(graph):
        return f"it has {who} and simultaneous moves on a cycle, where best play is not defined {cure}"
    if len(graph.targets) > MOST_MOVES_SEARCHED and (exact or graph.shapes) and is_contested(graph):
        how = "beside simultaneous moves" if graph.shapes else "in fractions"
        return (
            f"it has {who} and more than one choosing on a cycle, where an equilibrium is sought {how} "
            f"only up to {MOST_MOVES_SEARCHED:,} moves {cure if graph.shapes else '(leave out --exact)'}"
        )
    return None
