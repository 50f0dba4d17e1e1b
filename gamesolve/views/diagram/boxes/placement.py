"""How an outline is laid out on the page, as hints to Graphviz.

Only a strategy's layout hangs on the answer. Any other would give it away on a worksheet.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from gamesolve.views.diagram.boxes.outline import Edge, Node, Outline
from gamesolve.views.diagram.pinned import shrinking

_FEWEST_RUNGS, _WIDEST_RUNG, _WIDEST_RUNG_WITH_MOVES = 5, 5, 3
_MOST_POLISHED_EDGES = 300
_SIDEWAYS_HANDICAP = 1.25

Attributes = Mapping[str, str]


@frozen
class Placement:
    graph: Attributes
    rungs: Sequence[Sequence[Node]] = ()
    """Nodes that go side by side."""
    nodes: Mapping[Node, Attributes] = Factory(dict)
    edges: Mapping[Edge, Attributes] = Factory(dict)
    floating_labels: frozenset[Edge] = frozenset()
    """Edges whose labels take no room of their own."""


def placement_of(outline: Outline) -> Placement:
    if ladder := _ladder(outline):
        return ladder
    sideways = _fits_better_sideways(outline)
    graph = {
        "rankdir": "LR" if sideways else "TB",
        "nodesep": "0.15" if sideways else "0.25",
        "ranksep": "0.35" if sideways else "0.6",
    }
    if len(outline.edges) > _MOST_POLISHED_EDGES:
        graph |= {"nslimit": "2", "mclimit": "0.2", "splines": "line"}
    in_order = outline.nodes if outline.is_tree else outline.nodes[:1]
    return Placement(
        graph,
        nodes={node: {"ordering": "out"} for node in in_order},
        edges={edge: {"constraint": "false"} for edge in outline.edges if edge.back},
    )


def _fits_better_sideways(outline: Outline) -> bool:
    layers = defaultdict(list)
    for node in outline.nodes:
        layers[node.depth].append(node.rough_size)
    breadth = max(sum(width for width, _ in layer) for layer in layers.values())
    stacked = max(sum(height for _, height in layer) for layer in layers.values())
    length = sum(70 + max(width for width, _ in layer) for layer in layers.values())
    drop = sum(60 + max(height for _, height in layer) for layer in layers.values())
    return _SIDEWAYS_HANDICAP * shrinking(length, stacked) < shrinking(breadth, drop)


def _ladder(outline: Outline) -> Placement | None:
    """A long, narrow game reads best in rows, if no move leads back up."""
    steps = _steps(outline)
    if not steps or any(edge.back or steps[edge.target] < steps[edge.source] for edge in outline.edges):
        return None
    rungs = [[node for node in outline.nodes if steps[node] == step] for step in sorted(set(steps.values()))]
    level = [edge for edge in outline.edges if steps[edge.target] == steps[edge.source]]
    # Moves along a wide row would bury its labels.
    widest = _WIDEST_RUNG_WITH_MOVES if level else _WIDEST_RUNG
    if len(rungs) < _FEWEST_RUNGS or max(map(len, rungs)) > widest:
        return None
    place = {node: number for rung in rungs for number, node in enumerate(rung)}
    arcs = frozenset(edge for edge in level if abs(place[edge.target] - place[edge.source]) > 1)
    if level:
        nodes = {node: {"group": f"column{place[node]}"} for rung in rungs if len(rung) > 1 for node in rung}
    else:
        nodes = {rung[len(rung) // 2]: {"group": "spine"} for rung in rungs if len(rung) % 2}
        nodes |= {node: {"group": "spine", "ordering": "out"} for node, *others in rungs if not others}
    return Placement(
        graph={"rankdir": "TB", "nodesep": "0.3" if level else "0.4", "ranksep": "0.7" if level else "0.3"},
        rungs=rungs,
        nodes=nodes,
        # Arcs pass under their row, to keep clear of the labels on it.
        edges={edge: {"tailport": "s", "headport": "s"} for edge in arcs},
        floating_labels=arcs,
    )


def _steps(outline: Outline) -> dict[Node, int]:
    """Each node's row: by how soon play can reach it, or in a strategy by how many moves are left."""
    if outline.view == "graph":
        return {node: node.depth for node in outline.nodes}
    if outline.view == "tree" or any(node.solution.plies is None for node in outline.nodes):
        return {}
    return {node: -(node.solution.plies or 0) for node in outline.nodes}
