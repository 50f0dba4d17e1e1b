"""How an outline is laid out on the page, as hints to Graphviz."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from gamesolve.results.positions import shown
from gamesolve.views.diagram.markup import wrapped
from gamesolve.views.diagram.outline import Edge, Node, Outline
from gamesolve.views.terminal import display_width

_FEWEST_RUNGS, _WIDEST_RUNG, _WIDEST_RUNG_WITH_MOVES = 5, 5, 3
_MOST_POLISHED_EDGES = 300
_PAGE_WIDTH = 1000

Attributes = Mapping[str, str]


@frozen
class Placement:
    graph: Attributes
    edge_order: Sequence[Edge]
    rungs: Sequence[Sequence[Node]] = ()
    """Nodes that go side by side."""
    nodes: Mapping[Node, Attributes] = Factory(dict)
    edges: Mapping[Edge, Attributes] = Factory(dict)
    floating_labels: frozenset[Edge] = frozenset()
    """Edges whose labels are placed last, wherever there is room."""


def placement_of(outline: Outline) -> Placement:
    if rungs := _rungs(outline):
        return _ladder(outline, rungs)
    sideways = _fits_better_sideways(outline)
    graph = {
        "rankdir": "LR" if sideways else "TB",
        "nodesep": "0.15" if sideways else "0.25",
        "ranksep": "0.35",
    }
    if len(outline.edges) == len(outline.nodes) - 1:
        graph["ordering"] = "out"
    if len(outline.edges) > _MOST_POLISHED_EDGES:
        graph |= {"nslimit": "2", "mclimit": "0.2", "splines": "line"}
    return Placement(
        graph, outline.edges, edges={edge: {"constraint": "false"} for edge in outline.edges if edge.back}
    )


def _fits_better_sideways(outline: Outline) -> bool:
    """By a rough measure, in points: no font is consulted, so that the answer is the same everywhere."""
    layers = defaultdict(list)
    for node in outline.nodes:
        lines = wrapped(shown(node.solution)).split("\n")
        width = max(80, 20 + 8 * max(map(display_width, lines)))
        layers[node.depth].append((width, 45 + 14 * len(lines)))
    breadth = max(sum(width for width, _ in layer) for layer in layers.values())
    stacked = max(sum(height for _, height in layer) for layer in layers.values())
    length = sum(70 + max(width for width, _ in layer) for layer in layers.values())
    return breadth > max(_PAGE_WIDTH, 1.2 * stacked, 1.2 * length)


def _rungs(outline: Outline) -> list[list[Node]]:
    """A long, narrow game reads best with a row for each number of moves left, if no move adds to that."""
    by_plies = defaultdict(list)
    for node in outline.nodes:
        if node.solution.plies is None:
            return []
        by_plies[node.solution.plies].append(node)
    if outline.view == "tree" or any(edge.back or _descent(edge) < 0 for edge in outline.edges):
        return []
    rungs = [by_plies[plies] for plies in sorted(by_plies, reverse=True)]
    # Moves along a wide row would bury its labels.
    widest = _WIDEST_RUNG if all(map(_descent, outline.edges)) else _WIDEST_RUNG_WITH_MOVES
    narrow = max(map(len, rungs)) <= widest and min(map(len, rungs[1:-1]), default=0) == 1
    return rungs if narrow and len(rungs) >= _FEWEST_RUNGS else []


def _ladder(outline: Outline, rungs: list[list[Node]]) -> Placement:
    level = [edge for edge in outline.edges if not _descent(edge)]
    if level:
        # Rows run to and fro, so that the end of each is near the start of the next.
        for rung in [rung for rung in rungs if len(rung) > 1][1::2]:
            rung.reverse()
    place = {node: number for rung in rungs for number, node in enumerate(rung)}
    nodes: dict[Node, Attributes] = {
        rung[len(rung) // 2]: {"group": "spine"} for rung in rungs if len(rung) % 2
    }
    for node, *others in rungs:
        if not others and all(_descent(edge) == 1 for edge in outline.edges if edge.source is node):
            nodes[node] = {"group": "spine", "ordering": "out"}
    arcs = frozenset(edge for edge in level if abs(place[edge.target] - place[edge.source]) > 1)

    def hints(edge: Edge) -> Attributes:
        chosen = {"weight": "20"} if edge.best else {}
        if not _descent(edge) and place[edge.target] < place[edge.source]:
            chosen["weight"] = "0"
        # Arcs pass under their row, and long moves come in from above, to keep clear of the labels.
        if edge in arcs:
            chosen |= {"tailport": "s", "headport": "s"}
        elif level and _descent(edge) > 1:
            chosen["headport"] = "n"
        return chosen

    return Placement(
        graph={"rankdir": "TB", "nodesep": "0.2" if level else "0.4", "ranksep": "0.6" if level else "0.3"},
        edge_order=sorted(
            outline.edges, key=lambda edge: (edge.source.number, -_descent(edge), place[edge.target])
        ),
        rungs=rungs,
        nodes=nodes,
        edges={edge: hints(edge) for edge in outline.edges},
        floating_labels=arcs,
    )


def _descent(edge: Edge) -> int:
    return (edge.source.solution.plies or 0) - (edge.target.solution.plies or 0)
