"""A textbook's tree for Graphviz, with every part pinned in its place."""

from collections.abc import Sequence
from itertools import pairwise

from gamesolve.views.diagram.markup import FAINT_INK, INK, bold, cell, escaped, table
from gamesolve.views.diagram.pinned import pinned_diagram
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.textbook.figure import BranchKind, Dot, DotKind, TreeFigure
from gamesolve.views.diagram.textbook.layout import FONT_SIZE, TreeLayout, between
from gamesolve.views.diagram.tikz import Heading, Point

_DOTS = {
    DotKind.CHOICE: {},
    DotKind.CHANCE: {"fillcolor": "white", "width": "0.13"},
    DotKind.LEAF: {"width": "0.045"},
}
_BRANCHES = {
    BranchKind.PLAIN: {},
    BranchKind.PLAYED: {"penwidth": "3.2"},
    BranchKind.AS_GOOD: {"color": f"{INK}:white:{INK}"},
}
_ALIGNMENTS = {-1: "RIGHT", 0: "CENTER", 1: "LEFT"}
_BULGE = 0.3


def tree_diagram(figure: TreeFigure, heading: Heading) -> Diagram:
    diagram = pinned_diagram(heading)
    diagram.graph_attr.update(layout="nop2", outputorder="edgesfirst")
    diagram.node_attr.update(shape="circle", style="filled", fixedsize="true", width="0.11", label="")
    diagram.node_attr.update(color=INK, fillcolor=INK, fontsize=str(FONT_SIZE))
    diagram.edge_attr.update(color=INK, fontcolor=INK, fontsize=str(FONT_SIZE), dir="none", penwidth="0.9")
    layout = figure.layout
    for dot in figure.dots:
        where = {"pos": _point(layout.dots[dot.vertex]), "xlp": _point(layout.dot_room(dot.vertex).centre)}
        diagram.node(dot.vertex.name, xlabel=f"<{_text(dot, layout)}>", **where, **_DOTS[dot.kind])
    for number, (at, caption) in enumerate(layout.margin):
        look = {"shape": "plain", "style": "", "fixedsize": "false", "fontcolor": FAINT_INK}
        diagram.node(f"level{number}", f"<{escaped(caption)}>", pos=_point(at), **look)
    for first, second, curved in layout.links:
        ends = layout.dots[first], layout.dots[second]
        points = _curve(*ends) if curved else _straight(ends)
        link = {"style": "dashed", "constraint": "false", "penwidth": "1.2"}
        diagram.edge(first.name, second.name, pos=" ".join(map(_point, points)), **link)
    for branch in figure.branches:
        text = bold(escaped(branch.text)) if branch.kind is BranchKind.PLAYED else escaped(branch.text)
        diagram.edge(
            branch.tail.name,
            branch.head.name,
            f"<{table([[cell(text)]], bgcolor='white', cellpadding=1)}>",
            pos=" ".join(map(_point, _straight(layout.route(branch.head)))),
            lp=_point(layout.moves[branch.head]),
            **_BRANCHES[branch.kind],
        )
    return diagram


def _text(dot: Dot, layout: TreeLayout) -> str:
    """Its room is wider than the text, which keeps to the end that is next to the dot."""
    text, alignment = escaped(dot.text), _ALIGNMENTS[layout.sides[dot.vertex][0]]
    style = {"align": alignment, "balign": alignment, "width": round(layout.sizes.dots[dot.vertex][0])}
    if dot.belief:
        # The dashed line of another information set may pass behind it.
        text = table([[cell(text, balign=alignment)]], bgcolor="white", align=alignment)
    return table([[cell(bold(text) if dot.is_bold else text, **style)]])


def _straight(route: Sequence[Point]) -> list[Point]:
    """Lines from corner to corner, as the points of a spline."""
    return [route[0], *(between(*line, third / 3) for line in pairwise(route) for third in (1, 2, 3))]


def _curve(start: Point, end: Point) -> list[Point]:
    across, down = _BULGE * (end[1] - start[1]), _BULGE * (start[0] - end[0])
    middle = (between(start, end, share) for share in (0.25, 0.75))
    return [start, *((x + across, y + down) for x, y in middle), end]


def _point(point: Point) -> str:
    return f"{round(point[0], 1) + 0.0:g},{round(0 - point[1], 1) + 0.0:g}"
