"""A strip for Graphviz, with a node for each square."""

from collections.abc import Sequence

from gamesolve.views.diagram.markup import INK, bold, cell, escaped, font, table
from gamesolve.views.diagram.pinned import pin, pinned_diagram
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.strip.layout import LABEL_SIZE, StripLayout
from gamesolve.views.diagram.strip.squares import (
    RULE,
    UNREACHED_INK,
    ShadedSquare,
    fill_of,
    is_dark,
    lines_of,
)
from gamesolve.views.diagram.tikz import Heading


def strip_diagram(layout: StripLayout, cells: Sequence[ShadedSquare], heading: Heading) -> Diagram:
    diagram = pinned_diagram(heading)
    diagram.node_attr.update(style="filled", fillcolor="#ffffff", color=RULE)
    for number, label in enumerate(layout.labels):
        text = bold(escaped(label.text)) if label.is_title else escaped(label.text)
        pin(diagram, f"label{number}", label.box, font(text, size=LABEL_SIZE), style="", color="transparent")
    # A later node covers the edge of an earlier one, so the strongest borders come last.
    for each in sorted(cells, key=lambda each: (each.reached, bool(each.tag))):
        rows = [
            [cell(font(bold(escaped(text)) if is_bold else escaped(text), size=size))]
            for text, size, is_bold in lines_of(each)
        ]
        pin(diagram, each.name, each.box, table(rows) if rows else "", **_style(each))
    return diagram


def _style(square: ShadedSquare) -> dict[str, str]:
    if not square.reached:
        return {"style": "dotted", "color": UNREACHED_INK, "fontcolor": UNREACHED_INK}
    style = {"fillcolor": fill_of(square.mark)} if square.mark else {}
    if is_dark(square.mark):
        style["fontcolor"] = "white"
    return style | {"penwidth": "3", "color": INK} if square.tag else style
