"""An outline as a Graphviz diagram."""

from functools import partial

from gamesolve.results.positions import has_written_payoffs
from gamesolve.views.diagram.annotations import Annotation, Annotator
from gamesolve.views.diagram.boxes.heading import heading_of
from gamesolve.views.diagram.boxes.labels import answer_lines, edge_label, node_label, overflow
from gamesolve.views.diagram.boxes.marks import ArrowKind, annotations_of, arrow_of, kind_of
from gamesolve.views.diagram.boxes.outline import BoxEdge, BoxNode
from gamesolve.views.diagram.boxes.placement import Placement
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
    ArrowKind.BEST: {"color": INK, "fontcolor": INK, "penwidth": "2.4"},
    ArrowKind.SLOWEST_LOSS: {"color": INK, "fontcolor": INK, "penwidth": "1.2"},
    ArrowKind.RANDOM: {"color": FAINT_INK, "fontcolor": INK},
    ArrowKind.OTHER: {},
    ArrowKind.UNMARKED: {"color": FAINT_INK, "fontcolor": INK},
}
_LONGEST_WHEN_CRAMPED = 7


def boxes_picture(placement: Placement, title: str) -> Picture:
    outline = placement.outline
    annotator = Annotator(outline.solution, relative=outline.relative, whole_game=outline.view == "tree")
    annotations, lines = annotations_of(outline, annotator), answer_lines(outline)
    answers = zip(outline.nodes, annotations, strict=True)
    if (
        placement.fits
        and max(overflow(*each, annotator, lines) for each in answers) * placement.shrinking > 1
    ):
        # The page was measured without the answers, and long fractions would make its type too small.
        annotator.longest_answer = _LONGEST_WHEN_CRAMPED
        annotations = annotations_of(outline, annotator)
    heading = heading_of(outline, annotations, annotator, title)
    diagram = blank_diagram(heading)
    diagram.graph_attr.update(LABELS_ON_EDGES)
    diagram.node_attr.update(margin="0.04,0.05", width="0.4", height="0.3")
    placement.arrange(
        diagram,
        [_node_look(*each, annotator, lines) for each in zip(outline.nodes, annotations, strict=True)],
        [_edge_look(edge, annotator) for edge in outline.edges],
    )
    return Picture(diagram, partial(_latex, diagram, heading), placement.fits)


def _latex(diagram: Diagram, heading: Heading) -> str:
    from gamesolve.views.diagram.boxes.tikz import graph_latex

    return graph_latex(diagram, heading)


def _node_look(node: BoxNode, annotation: Annotation, annotator: Annotator, lines: int) -> dict[str, str]:
    if node.solution.finished:
        lines = 1 + has_written_payoffs(node.solution)
    label = node_label(node, annotation, annotator, lines)
    look = _SHAPES[kind_of(node.solution)] | {"label": f"<{label}>", "fillcolor": annotation.tone.fill}
    if annotation.tone.dark:
        look["fontcolor"] = "white"
    if node.hidden:
        look["style"] += ",dashed"
    return look


def _edge_look(edge: BoxEdge, annotator: Annotator) -> dict[str, str]:
    arrow = arrow_of(edge)
    look = _ARROWS[arrow] | {"label": f"<{edge_label(edge, annotator, stressed=arrow is ArrowKind.BEST)}>"}
    return look | {"style": "dashed"} if edge.back else look
