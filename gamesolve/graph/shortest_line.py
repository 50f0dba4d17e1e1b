"""The shortest line of play to a node, for error messages."""

from collections.abc import Sequence
from typing import Any

from gamesolve.arrays import filled
from gamesolve.graph.graph import Graph
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook


def shortest_line(rules: Rulebook, line: Line, graph: Graph, node: int) -> list[str] | None:
    """The labels from the start; None if the rules cannot be replayed. The graph may be partial."""
    parents = filled("i", node + 1, -1)
    for source in range(node):
        for target in graph.successors(source):
            if target <= node and parents[target] < 0:
                parents[target] = source
    path = []
    while node:
        path.append(graph.states[node])
        node = parents[node]
    return labels_along(rules, line, path[::-1])


def labels_along(rules: Rulebook, line: Line, states: Sequence[Any]) -> list[str] | None:
    """The labels from the start, for a line that goes on through these states or their mirror images."""
    if line.labels is None:
        return None
    labels, position = list(line.labels), line.position
    try:
        for state in states:
            stage = rules.stage(*position)
            for move, label in zip(stage.moves, rules.stage_labels(position.state, stage), strict=True):
                following = rules.play(position, move)
                if rules.representative(following).state == state:
                    labels.append(label)
                    position = following
                    break
            else:
                return None
    except Exception:
        return None
    return labels
