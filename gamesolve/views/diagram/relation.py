"""A diagram of any relation among named things, such as which strategy beats which."""

import cmath
import os
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gamesolve.views.diagram import tikz
from gamesolve.views.diagram.colours import SEAT_COLOURS
from gamesolve.views.diagram.edge_labels import point_of
from gamesolve.views.diagram.legend import stroke
from gamesolve.views.diagram.markup import FAINT_INK, INK, bold, cell, escaped, table
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.picture import Picture, on_paper, write_picture
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.style import blank_diagram
from gamesolve.views.diagram.tikz import POINTS_TO_AN_INCH, TEX_SCALE, Heading, Point

_ACCENT = SEAT_COLOURS[0]
_ARROW = 1.3
"""An arrow's length, in inches."""
_TYPE_SIZE = 11
_PLACING = {"pack": "24", "normalize": "135", "epsilon": "0.000001"}


class Arrow(NamedTuple):
    """An arrow from the thing named `tail` to that named `head`, drawn bold if `stressed`."""

    tail: str
    head: str
    label: str
    stressed: bool = False


def write_relation(
    path: str | os.PathLike[str],
    names: Sequence[str],
    arrows: Sequence[Arrow],
    *,
    title: str,
    subtitle: str,
    plain: str,
    stressed: str,
    remark: str,
) -> None:
    """Write a picture in which cycles are rings. `plain` and `stressed` explain the two kinds of arrow.

    With no arrows the names stand in one ring, in their order, as for a worksheet.
    """
    key = {False: (stroke(FAINT_INK, 1), plain), True: (stroke(_ACCENT, 3), stressed)}
    head = Heading(
        title, subtitle, [[key[kind] for kind in sorted({each.stressed for each in arrows})]], [remark]
    )
    diameter = 0.35 + 0.14 * max(map(len, names))
    places = _places(names, arrows, diameter)
    width, height = (
        max(own) - min(own) + diameter * POINTS_TO_AN_INCH for own in zip(*places.values(), strict=True)
    )
    picture = Picture(
        _diagram(places, arrows, diameter, head),
        partial(_latex, places, arrows, diameter, head, (TEX_SCALE * width, TEX_SCALE * height)),
        fits=shrinking(width, height, _TYPE_SIZE) <= 1,
    )
    write_picture(on_paper(picture), path)


def _places(names: Sequence[str], arrows: Sequence[Arrow], diameter: float) -> dict[str, Point]:
    if not arrows:
        turn = 2 * cmath.pi / len(names)
        radius = max(_ARROW, (diameter + _ARROW / 2) / turn) * POINTS_TO_AN_INCH
        ring = (cmath.rect(radius, cmath.pi / 2 - turn * place) for place in range(len(names)))
        return {name: (at.real, at.imag) for name, at in zip(names, ring, strict=True)}
    from pygraphviz import AGraph

    graph = AGraph(directed=True, **_PLACING)
    graph.add_nodes_from(range(len(names)), shape="circle", label="", width=diameter)
    for arrow in arrows:
        graph.add_edge(names.index(arrow.tail), names.index(arrow.head), len=diameter + _ARROW)
    graph.layout("neato")
    return {name: point_of(graph.get_node(number).attr["pos"]) for number, name in enumerate(names)}


def _prominent(arrows: Sequence[Arrow]) -> set[str]:
    return {end for arrow in arrows if arrow.stressed for end in (arrow.tail, arrow.head)}


def _diagram(places: dict[str, Point], arrows: Sequence[Arrow], diameter: float, head: Heading) -> Diagram:
    diagram = blank_diagram(head)
    diagram.graph_attr["layout"] = "nop"
    diagram.node_attr.update(
        shape="circle", style="filled", fillcolor="#f4f4f4", margin="0.03", width=f"{diameter:.2f}"
    )
    diagram.edge_attr.update(color=FAINT_INK, fontcolor=INK, arrowsize="0.9")
    # An ordinary label would be put anywhere near its arrow. These sit on it, as its length is known.
    diagram.edge_attr.update(labelangle="0", labeldistance=f"{_ARROW * 3.2:.1f}")
    ids, prominent = {name: f"n{number}" for number, name in enumerate(places)}, _prominent(arrows)
    for name, (x, y) in places.items():
        style = {"fillcolor": _ACCENT, "fontcolor": "white"} if name in prominent else {}
        diagram.node(ids[name], f"<{bold(escaped(name))}>", pos=f"{x:.1f},{y:.1f}!", **style)
    for arrow in arrows:
        text = bold(escaped(arrow.label)) if arrow.stressed else escaped(arrow.label)
        style = {"color": _ACCENT, "penwidth": "3"} if arrow.stressed else {}
        label = table([[cell(text)]], cellpadding=2, bgcolor="white")
        diagram.edge(ids[arrow.tail], ids[arrow.head], taillabel=f"<{label}>", **style)
    return diagram


def _latex(
    places: dict[str, Point], arrows: Sequence[Arrow], diameter: float, head: Heading, size: Point
) -> str:
    styles = {
        "thing": f"circle, draw, fill=black!4, inner sep=0pt, minimum size={TEX_SCALE * diameter:.2f}in",
        "stressed thing": f"thing, fill={tikz.colour(_ACCENT)}, text=white",
        "arrow": "-stealth, draw=black!67",
        "stressed arrow": f"-stealth, draw={tikz.colour(_ACCENT)}, line width=2pt",
        "caption": r"fill=white, align=center, inner sep=1pt, font=\footnotesize",
    }
    ids, prominent = {name: f"n{number}" for number, name in enumerate(places)}, _prominent(arrows)
    commands = [
        rf"\node[{'stressed ' * (name in prominent)}thing] ({ids[name]}) at "
        f"{tikz.coordinates((TEX_SCALE * x, TEX_SCALE * y))} {{{tikz.lines(name, bold=True)}}};"
        for name, (x, y) in places.items()
    ]
    commands += (
        rf"\draw[{'stressed ' * each.stressed}arrow] ({ids[each.tail]}) -- node[caption, pos=0.45] "
        f"{{{tikz.lines(each.label, bold=each.stressed)}}} ({ids[each.head]});"
        for each in arrows
    )
    return tikz.tikz_document(styles, commands, head, size)
