"""Whether an explored game is one simultaneous move, which several solvers need to know."""

from numbers import Rational

from gamesolve.graph.graph import Graph


def is_one_shot(graph: Graph) -> bool:
    """Whether all choose at once at the start, and then at most chance moves. Such a game is a table."""
    if list(graph.shapes) != [0] or graph.order is None or graph.may_not_finish:
        return False
    if not all(isinstance(chance, Rational) for each in graph.distribution_table for chance in each):
        return False
    return all(mover < 0 or len(graph.edges(node)) == 1 for node, mover in enumerate(graph.movers))
