"""A diagram of any relation among named things, such as which strategy beats which."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from gamesolve.views.diagram.annotations import SEAT_COLOURS
from gamesolve.views.diagram.legend import heading, stroke
from gamesolve.views.diagram.markup import FAINT_INK, INK, bold, cell, escaped, table
from gamesolve.views.diagram.rendering import write_diagram
from gamesolve.views.diagram.style import blank_diagram

_ACCENT = SEAT_COLOURS[0]
_ARROW = 1.3
"""An arrow's length, in inches."""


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
    """Write a picture in which cycles are rings. `plain` and `stressed` explain the two kinds of arrow."""
    key = {False: (stroke(FAINT_INK, 1), plain), True: (stroke(_ACCENT, 3), stressed)}
    entries = [key[kind] for kind in sorted({arrow.stressed for arrow in arrows})]
    diagram = blank_diagram(heading(title, subtitle, [entries], [remark]))
    diameter = 0.35 + 0.14 * max(map(len, names))
    diagram.graph_attr.update(layout="neato", pack="24", normalize="135", epsilon="0.000001")
    diagram.node_attr.update(
        shape="circle", style="filled", fillcolor="#f4f4f4", margin="0.03", width=f"{diameter:.2f}"
    )
    diagram.edge_attr.update(color=FAINT_INK, fontcolor=INK, arrowsize="0.9", len=f"{diameter + _ARROW:.2f}")
    # An ordinary label would be put anywhere near its arrow. These sit on it, as its length is known.
    diagram.edge_attr.update(labelangle="0", labeldistance=f"{_ARROW * 3.2:.1f}")
    ids = {name: f"n{number}" for number, name in enumerate(names)}
    prominent = {end for arrow in arrows if arrow.stressed for end in (arrow.tail, arrow.head)}
    for name in names:
        style = {"fillcolor": _ACCENT, "fontcolor": "white"} if name in prominent else {}
        diagram.node(ids[name], f"<{bold(escaped(name))}>", **style)
    for arrow in arrows:
        text = bold(escaped(arrow.label)) if arrow.stressed else escaped(arrow.label)
        style = {"color": _ACCENT, "penwidth": "3"} if arrow.stressed else {}
        label = table([[cell(text)]], cellpadding=2, bgcolor="white")
        diagram.edge(ids[arrow.tail], ids[arrow.head], taillabel=f"<{label}>", **style)
    write_diagram(diagram, path)
