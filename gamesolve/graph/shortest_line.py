"""The shortest line of play to a node, for error messages."""

from gamesolve.graph.graph import Graph
from gamesolve.kernels import filled
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook


def shortest_line(rules: Rulebook, line: Line, graph: Graph, node: int) -> list[str] | None:
    """The labels from the start; None if the rules cannot be replayed. The graph may be partial."""
    if line.labels is None:
        return None
    parents = filled("i", node + 1, -1)
    for source in range(node):
        for target in graph.successors(source):
            if target <= node and parents[target] < 0:
                parents[target] = source
    path = []
    while node:
        path.append(node)
        node = parents[node]
    labels, position = list(line.labels), line.position
    try:
        for step in reversed(path):
            stage = rules.stage(*position)
            for move, label in zip(stage.moves, rules.stage_labels(position.state, stage), strict=True):
                following = rules.play(position, move)
                if rules.representative(following).state == graph.states[step]:
                    labels.append(label)
                    position = following
                    break
            else:
                return None
    except Exception:
        return None
    return labels
