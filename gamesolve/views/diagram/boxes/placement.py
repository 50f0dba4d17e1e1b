"""How an outline is laid out on the page, as hints to Graphviz.

Only a strategy's layout hangs on the answer. Any other would give it away on a worksheet.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import inf

from attrs import Factory, evolve, frozen
from graphviz import Digraph

from gamesolve.views.diagram.annotations import Annotator
from gamesolve.views.diagram.boxes.labels import answer_lines, edge_room, node_room
from gamesolve.views.diagram.boxes.outline import BoxEdge, BoxNode, Outline, outline_of
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.markup import cell, table
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.pinned import in_inches

_FEWEST_RUNGS, _WIDEST_RUNG, _WIDEST_RUNG_WITH_MOVES = 5, 5, 3
_MOST_MEASURED_EDGES, _MOST_POLISHED_EDGES = 130, 300
_MOST_STAGGERED_ROWS, _TYPE_SIZE = 3, 11

Attributes = Mapping[str, str]


@frozen
class Placement:
    outline: Outline
    graph: Attributes
    rungs: Sequence[Sequence[BoxNode]] = ()
    """Nodes that go side by side."""
    nodes: Mapping[BoxNode, Attributes] = Factory(dict)
    edges: Mapping[BoxEdge, Attributes] = Factory(dict)
    floating_labels: frozenset[BoxEdge] = frozenset()
    """Edges whose labels take no room of their own."""
    shrinking: float = inf

    @property
    def fits(self) -> bool:
        return self.shrinking <= 1

    def arrange(self, diagram: Digraph, nodes: Sequence[Attributes], edges: Sequence[Attributes]) -> None:
        """Add the outline's nodes and edges, which are to look as given."""
        diagram.graph_attr.update(self.graph)
        for node, look in zip(self.outline.nodes, nodes, strict=True):
            diagram.node(node.name, **look, **self.nodes.get(node, {}))
        for rung in self.rungs:
            diagram.body.append(f"\t{{rank=same; {' '.join(node.name for node in rung)}}}\n")
        for edge, look in zip(self.outline.edges, edges, strict=True):
            floating = {"label": None, "xlabel": look["label"]} if edge in self.floating_labels else {}
            diagram.edge(
                edge.source.name, edge.target.name, **{**look, **floating}, **self.edges.get(edge, {})
            )


def cut_to_page(outline: Outline, framing: Framing) -> Placement:
    """For an outline that is too large: as many whole layers as fit, or else a few of the first moves."""
    first_layer = sum(node.depth <= 1 for node in outline.nodes)
    cuts = [evolve(framing, depth=1, max_nodes=count) for count in range(2, first_layer)]
    cuts += [evolve(framing, depth=depth) for depth in range(1, outline.nodes[-1].depth)]
    placed = cache(lambda cut: placement_of(outline_of(outline.solution, cut)))
    fitting = bisect_left(cuts, True, key=lambda cut: not placed(cut).fits)
    return placed(cuts[max(fitting - 1, 0)])


def placement_of(outline: Outline) -> Placement:
    """The plainest that fits on the page, or else the one that comes nearest.

    Empty boxes are laid out to find that, so that it is the same with any fonts, and for a worksheet.
    """
    if len(outline.edges) > _MOST_MEASURED_EDGES:
        layers = Counter(node.depth for node in outline.nodes)
        return _ladder(outline) or _layered(outline, sideways=max(layers.values()) > 2 * len(layers))
    from pygraphviz import AGraph

    annotator, lines = Annotator(outline.solution, relative=outline.relative), answer_lines(outline)
    sizes = [in_inches(*node_room(node, annotator, lines)) for node in outline.nodes]
    labels = [f"<{table([[cell(width=w, height=h)]])}>" for w, h in map(edge_room, outline.edges)]
    measured = []
    for placement in _placements(outline):
        # Given DOT to read instead, pygraphviz would need room on disk.
        graph = AGraph(directed=True, strict=False, **placement.graph)
        for node, size in zip(outline.nodes, sizes, strict=True):
            graph.add_node(node.name, shape="box", label="", **size, **placement.nodes.get(node, {}))
        for rung in placement.rungs:
            graph.add_subgraph([node.name for node in rung], rank="same")
        for edge, label in zip(outline.edges, labels, strict=True):
            room = "" if edge in placement.floating_labels else label
            graph.add_edge(edge.source.name, edge.target.name, label=room, **placement.edges.get(edge, {}))
        graph.layout("dot")
        *_, width, height = map(float, graph.graph_attr["bb"].split(","))
        measured.append(evolve(placement, shrinking=shrinking(width, height, _TYPE_SIZE)))
        if measured[-1].fits:
            break
    return min(measured, key=lambda each: each.shrinking)


def _placements(outline: Outline) -> Iterator[Placement]:
    if ladder := _ladder(outline):
        yield from (ladder, evolve(ladder, graph={**ladder.graph, "nodesep": "0.2", "ranksep": "0.12"}))
    for rows in range(1, _MOST_STAGGERED_ROWS + 1):
        yield from (_layered(outline, sideways=sideways, rows=rows) for sideways in (False, True))


def _layered(outline: Outline, *, sideways: bool, rows: int = 1) -> Placement:
    """The last layer is staggered over so many `rows`."""
    graph = {"rankdir": "LR" if sideways else "TB", "nodesep": "0.18", "ranksep": "0.4"}
    if len(outline.edges) > _MOST_POLISHED_EDGES:
        graph |= {"nslimit": "2", "mclimit": "0.2", "splines": "line"}
    in_order = outline.nodes if outline.is_tree else outline.nodes[:1]
    last = outline.nodes[-1].depth
    edges = {
        edge: {"minlen": str(1 + edge.target.number % rows)}
        for edge in outline.edges
        if rows > 1 and edge.source.depth < edge.target.depth == last
    }
    return Placement(
        outline,
        graph,
        nodes={node: {"ordering": "out"} for node in in_order},
        edges=edges | {edge: {"constraint": "false"} for edge in outline.edges if edge.back},
    )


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
        outline,
        graph={"rankdir": "TB", "nodesep": "0.3" if level else "0.4", "ranksep": "0.6" if level else "0.3"},
        rungs=rungs,
        nodes=nodes,
        # Arcs pass under their row, to keep clear of the labels on it.
        edges={edge: {"tailport": "s", "headport": "s"} for edge in arcs},
        floating_labels=arcs,
    )


def _steps(outline: Outline) -> dict[BoxNode, int]:
    """Each node's row: by how soon play can reach it, or in a strategy by how many moves are left."""
    if outline.view == "graph":
        return {node: node.depth for node in outline.nodes}
    if outline.view == "tree" or any(node.solution.plies is None for node in outline.nodes):
        return {}
    return {node: -(node.solution.plies or 0) for node in outline.nodes}
