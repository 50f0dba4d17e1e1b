"""An outline as a Graphviz diagram."""

from functools import partial

from gamesolve.results.positions import has_written_payoffs
from gamesolve.views.diagram import legend
from gamesolve.views.diagram.annotations import Annotation, Annotator
from gamesolve.views.diagram.boxes.heading import heading_of
from gamesolve.views.diagram.boxes.labels import answer_lines, edge_label, node_label
from gamesolve.views.diagram.boxes.marks import Arrow, annotations_of, arrow_of, kind_of
from gamesolve.views.diagram.boxes.outline import Node, Outline
from gamesolve.views.diagram.boxes.placement import placement_of
from gamesolve.views.diagram.markup import FAINT_INK, INK
from gamesolve.views.diagram.picture import Picture
from gamesolve.views.diagram.rendering import LABELS_ON_EDGES, Diagram
from gamesolve.views.diagram.style import blank_diagram
from gamesolve.views.diagram.tikz import Heading

_SHAPES = {
    "choice": {"shape": "box", "style": "filled,rounded"},
    "chance": {"shape": "ellipse", "style": "filled", "margin": "0.02,0.02"},
    "simultaneous": {"shape": "box3d", "style": "filled", "margin": "0.14,0.1"},
    "finished": {"shape": "rect", "style": "filled", "peripheries": "2"},
}
_ARROWS = {
    Arrow.BEST: {"color": INK, "fontcolor": INK, "penwidth": "2.4"},
    Arrow.SLOWEST_LOSS: {"color": INK, "fontcolor": INK, "penwidth": "1.2"},
    Arrow.RANDOM: {"color": FAINT_INK, "fontcolor": INK},
    Arrow.OTHER: {},
    Arrow.UNMARKED: {"color": FAINT_INK, "fontcolor": INK},
}


def boxes_picture(outline: Outline, title: str) -> Picture:
    placement = placement_of(outline)
    annotator = Annotator(outline.solution, relative=outline.relative, whole_game=outline.view == "tree")
    annotations, room = annotations_of(outline, annotator), answer_lines(outline)
    heading = heading_of(outline, annotations, annotator, title)
    diagram = blank_diagram(legend.heading(*heading))
    diagram.graph_attr.update(placement.graph, **LABELS_ON_EDGES)
    diagram.node_attr.update(margin="0.04,0.05", width="0.4", height="0.3")
    for node, annotation in zip(outline.nodes, annotations, strict=True):
        lines = 1 + has_written_payoffs(node.solution) if node.solution.finished else room
        label = node_label(node, annotation, annotator, lines)
        diagram.node(
            _name(node), f"<{label}>", **_node_style(node, annotation), **placement.nodes.get(node, {})
        )
    for rung in placement.rungs:
        diagram.body.append(f"\t{{rank=same; {' '.join(map(_name, rung))}}}\n")
    for edge in outline.edges:
        arrow, key = arrow_of(edge), "xlabel" if edge in placement.floating_labels else "label"
        style = {key: f"<{edge_label(edge, annotator, stressed=arrow is Arrow.BEST)}>", **_ARROWS[arrow]}
        if edge.back:
            style["style"] = "dashed"
        diagram.edge(_name(edge.source), _name(edge.target), **style, **placement.edges.get(edge, {}))
    return Picture(diagram, partial(_latex, diagram, heading), fits=placement.shrinking <= 1)


def _latex(diagram: Diagram, heading: Heading) -> str:
    from gamesolve.views.diagram.boxes.tikz import graph_latex

    return graph_latex(diagram, heading)


def _name(node: Node) -> str:
    return f"n{node.number}"


def _node_style(node: Node, annotation: Annotation) -> dict[str, str]:
    style = _SHAPES[kind_of(node.solution)] | {"fillcolor": annotation.tone.fill}
    if annotation.tone.dark:
        style["fontcolor"] = "white"
    if node.hidden:
        style["style"] += ",dashed"
    return style
