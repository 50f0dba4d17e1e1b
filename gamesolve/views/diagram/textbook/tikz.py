"""A textbook's tree as a TikZ picture: a line for each dot and each branch, and a style for each kind."""

from math import dist

from gamesolve.views.diagram.textbook.figure import BranchKind, Dot, DrawnBranch, TreeFigure
from gamesolve.views.diagram.textbook.layout import TreeLayout
from gamesolve.views.diagram.tikz import TEX_SCALE, Heading, Point, coordinates, lines, tikz_document

_STYLES = {
    "choice": "circle, fill, inner sep=0pt, minimum size=6pt",
    "chance": "circle, draw, fill=white, inner sep=0pt, minimum size=7pt",
    "leaf": "circle, fill, inner sep=0pt, minimum size=2.5pt",
    "every label": "align=center, inner sep=1.5pt",
    "move": "fill=white, align=center, inner sep=1pt",
    "belief": "fill=white, align=center, inner sep=0.5pt",
    "level": "align=center, inner sep=0pt, text=black!67",
    "branch": "thin",
    # A worksheet has these two as well, so that a teacher can mark a move by changing one word.
    "played": "line width=2pt",
    "as good": "thin, double, double distance=1pt",
    "information set": "dashed, semithick",
}
_ACROSS, _DOWN = {-1: "left", 1: "right"}, {-1: "above", 1: "below"}


def tree_latex(figure: TreeFigure, heading: Heading) -> str:
    layout = figure.layout
    commands = [_dot(dot, layout) for dot in figure.dots]
    for first, second, curved in layout.links:
        line = "to[bend left=45]" if curved else "--"
        commands.append(rf"\draw[information set] ({first.name}) {line} ({second.name});")
    # After the dashed lines, so that it hides any that passes behind it.
    commands += (
        rf"\node[belief, {_side(dot, layout)}=2pt] at ({dot.vertex.name}) {{{lines(dot.text)}}};"
        for dot in figure.dots
        if dot.belief
    )
    commands += (_branch(branch, layout) for branch in figure.branches)
    commands += (rf"\node[level] at {_at(at)} {{{lines(text)}}};" for at, text in layout.margin)
    width, height = layout.size
    return tikz_document(_STYLES, commands, heading, (TEX_SCALE * width, TEX_SCALE * height))


def _dot(dot: Dot, layout: TreeLayout) -> str:
    label = "" if dot.belief else f", label={{{_side(dot, layout)}:{{{lines(dot.text, bold=dot.is_bold)}}}}}"
    return rf"\node[{dot.kind.value}{label}] ({dot.vertex.name}) at {_at(layout.dots[dot.vertex])} {{}};"


def _side(dot: Dot, layout: TreeLayout) -> str:
    across, down = layout.sides[dot.vertex]
    return " ".join(filter(None, [_DOWN.get(down), _ACROSS.get(across)]))


def _branch(branch: DrawnBranch, layout: TreeLayout) -> str:
    """The label is on the first stretch of the branch, and follows it if a dot is moved."""
    start, *corners, _ = route = layout.route(branch.head)
    share = dist(start, layout.moves[branch.head]) / dist(start, route[1])
    label = f"node[move, pos={share:.2f}] {{{lines(branch.text, bold=branch.kind is BranchKind.PLAYED)}}}"
    rest = " -- ".join([*map(_at, corners), f"({branch.head.name})"])
    return rf"\draw[{branch.kind.value}] ({branch.tail.name}) -- {label} {rest};"


def _at(point: Point) -> str:
    return coordinates((TEX_SCALE * point[0], -TEX_SCALE * point[1]))
