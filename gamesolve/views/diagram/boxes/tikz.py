"""A graph of boxes as a TikZ picture, in the places that Graphviz gave it."""

from pygraphviz import Edge, Node

from gamesolve.views.diagram.boxes.markup_latex import latex_of
from gamesolve.views.diagram.edge_labels import point_of, size_of, spline_of
from gamesolve.views.diagram.markup import FAINT_INK, INK
from gamesolve.views.diagram.rendering import Diagram, laid_out
from gamesolve.views.diagram.tikz import TEX_SCALE, Heading, Point, colour, coordinates, tikz_document

_KINDS = {"box": "choice", "ellipse": "chance", "box3d": "simultaneous", "rect": "finished"}
_STYLES = {
    "state": "draw=black!67, align=center, inner sep=1pt",
    "choice": "state, rounded corners=6pt",
    "chance": "state, ellipse, inner sep=0pt",
    "simultaneous": "state, copy shadow={shadow xshift=2pt, shadow yshift=2pt, fill=white}",
    "finished": "state, double, double distance=1.5pt",
    "move": r"fill=white, align=center, inner sep=0.5pt, font=\footnotesize",
    "arrow": "-stealth, draw=black!67",
    "other": "arrow, draw=black!33",
    "best": "arrow, draw=black, line width=1.6pt",
    "slowest loss": "arrow, draw=black, semithick",
}


def graph_latex(diagram: Diagram, heading: Heading) -> str:
    bare = diagram.copy()
    del bare.graph_attr["label"]
    bare.graph_attr.pop("size", None)
    graph = laid_out(bare.source)
    edges = sorted(graph.edges(), key=lambda edge: [int(end[1:]) for end in edge])
    nodes = sorted(graph.nodes(), key=lambda node: int(node[1:]))
    width, height = point_of(graph.graph_attr["bb"])
    return tikz_document(
        _STYLES,
        [*map(_node, nodes), *map(_arrow, edges), *map(_label, edges)],
        heading,
        (TEX_SCALE * width, TEX_SCALE * height),
        libraries=["shadows", "shapes.geometric"],
    )


def _node(node: Node) -> str:
    attributes = node.attr
    width, height = (TEX_SCALE * each for each in size_of(node))
    options = [_KINDS[attributes["shape"]], f"fill={colour(attributes['fillcolor'])}"]
    options += ["dashed"] * ("dashed" in attributes["style"])
    options += ["text=white"] * (attributes["fontcolor"] == "white")
    options += [f"minimum width={width:.0f}pt", f"minimum height={height:.0f}pt"]
    at = _at(point_of(attributes["pos"]))
    return rf"\node[{', '.join(options)}] ({node}) at {at} {{{latex_of(attributes['label'])}}};"


def _arrow(edge: Edge) -> str:
    (start, *controls), tip = spline_of(edge)
    curves = zip(controls[::3], controls[1::3], [*controls[2:-1:3], tip or controls[-1]], strict=True)
    path = "".join(
        f" .. controls {_at(first)} and {_at(second)} .. {_at(end)}" for first, second, end in curves
    )
    is_thick = float(edge.attr.get("penwidth") or 1) > 2
    style = {INK: "best" if is_thick else "slowest loss", FAINT_INK: "arrow"}.get(edge.attr["color"], "other")
    dashed = ", dashed" * (edge.attr.get("style") == "dashed")
    return rf"\draw[{style}{dashed}] {_at(start)}{path}; % {edge[0]} to {edge[1]}"


def _label(edge: Edge) -> str:
    markup, place = ("xlabel", "xlp") if edge.attr.get("xlabel") else ("label", "lp")
    return rf"\node[move] at {_at(point_of(edge.attr[place]))} {{{latex_of(edge.attr[markup])}}};"


def _at(point: Point) -> str:
    return coordinates((TEX_SCALE * point[0], TEX_SCALE * point[1]))
