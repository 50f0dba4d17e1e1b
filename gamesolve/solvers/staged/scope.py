"""Which games have an answer that this solver can stand behind."""

from gamesolve.graph.graph import Graph
from gamesolve.solvers.staged.actions import choosers


def is_opposed(graph: Graph) -> bool:
    """Whether one number, seat 0's lead, says how good a result is for everyone."""
    return graph.players == 1 or graph.totals is not None


def refusal(graph: Graph) -> str | None:
    if graph.order is None:
        return "it has cycles"
    if is_opposed(graph):
        return None
    who = "payoffs whose total varies" if graph.players == 2 else f"{graph.players} players"
    if any(len(choosers(graph, node)) > 1 for node in graph.shapes):
        return f"it has {who} and simultaneous moves in many stages, where there is no single best play"
    return None
