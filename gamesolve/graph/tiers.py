"""Holding an interpreted game to its `tier`, on which its answers do not depend."""

from gamesolve.graph.graph import Graph
from gamesolve.graph.shortest_line import shortest_line
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook

_CHECKED_WHOLE, _SAMPLED = 25_000, 5000


def check_tiers(rules: Rulebook, line: Line, graph: Graph) -> None:
    """Every move is checked in a small game, and those of evenly spread states in a large one."""
    for node in range(0, len(graph), 1 if len(graph) <= _CHECKED_WHOLE else len(graph) // _SAMPLED):
        try:
            for target in graph.successors(node):
                rules.check_tiers(graph.states[node], graph.states[target])
        except Exception as error:
            blamed = blame(error, graph.states[node], shortest_line(rules, line, graph, node))
            raise blamed from blamed.__cause__
