"""An outline as a Graphviz diagram."""

from functools import partial

from gamesolve.results.positions import has_written_payoffs, rules_of
from gamesolve.rules.protocol import CHANCE
from gamesolve.views.diagram import legend
from gamesolve.views.diagram.annotations import Annotation, Annotator
from gamesolve.views.diagram.boxes.heading import heading_of
from gamesolve.views.diagram.boxes.labels import edge_label, node_label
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
_MOST_ANSWER_LINES = 3


def boxes_picture(outline: Outline, title: str) -> Picture:
    placement = placement_of(outline)
    annotator = Annotator(outline.solution, relative=outline.relative, whole_game=outline.view == "tree")
    annotations, answer_lines = annotations_of(outline, annotator), _answer_lines(outline)
    heading = heading_of(outline, annotations, annotator, title)
    diagram = blank_diagram(legend.heading(*heading))
    diagram.graph_attr.update(placement.graph, **LABELS_ON_EDGES)
    diagram.node_attr.update(margin="0.04,0.05", width="0.4", height="0.3")
    for node, annotation in zip(outline.nodes, annotations, strict=True):
        lines = 1 + has_written_payoffs(node.solution) if node.solution.finished else answer_lines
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
    return Picture(diagram, partial(_latex, diagram, heading))


def _latex(diagram: Diagram, heading: Heading) -> str:
    from gamesolve.views.diagram.boxes.tikz import graph_latex

    return graph_latex(diagram, heading)


def _answer_lines(outline: Outline) -> int:
    """How many lines an answer is likely to take, to judge by the rules alone."""
    solution, rules = outline.solution, rules_of(outline.solution)
    if rules.reward:
        return 1 + (outline.view == "tree")
    if rules.fixed_policies or any(node.solution.to_move == CHANCE for node in outline.nodes):
        return min(max(2, solution.players), _MOST_ANSWER_LINES)
    return 2 if rules.partizan is not None else 1 if solution.players <= 2 else _MOST_ANSWER_LINES


def _name(node: Node) -> str:
    return f"n{node.number}"


def _node_style(node: Node, annotation: Annotation) -> dict[str, str]:
    style = _SHAPES[kind_of(node.solution)] | {"fillcolor": annotation.tone.fill}
    if annotation.tone.dark:
        style["fontcolor"] = "white"
    if node.hidden or node.repeats:
        style["style"] += ",dashed" if node.hidden else ",dotted,bold"
    return style
