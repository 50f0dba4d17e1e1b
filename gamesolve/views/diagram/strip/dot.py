"""A strip for Graphviz, with a node for each square."""

from gamesolve.views.diagram.legend import heading
from gamesolve.views.diagram.markup import FAINT_INK, INK, bold, cell, escaped, font, table
from gamesolve.views.diagram.pinned import pin, pinned_diagram
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.strip.layout import LABEL_SIZE
from gamesolve.views.diagram.strip.looks import UNREACHED_INK, fill_of, is_dark, lines_of
from gamesolve.views.diagram.strip.sheet import Cell, Sheet


def strip_diagram(sheet: Sheet) -> Diagram:
    entries = [(_sample(sample), meaning) for sample, meaning in sheet.legend]
    diagram = pinned_diagram(heading(sheet.title, sheet.subtitle, [entries], sheet.remarks))
    diagram.node_attr.update(style="filled", fillcolor="#ffffff")
    for number, label in enumerate(sheet.labels):
        text = bold(escaped(label.text)) if label.is_title else escaped(label.text)
        pin(diagram, f"label{number}", label.box, font(text, size=LABEL_SIZE), style="", color="transparent")
    # A later node covers the edge of an earlier one, so the strongest borders come last.
    for each in sorted(sheet.cells, key=lambda each: (each.reached, bool(each.tag))):
        rows = [
            [cell(font(bold(escaped(text)) if is_bold else escaped(text), size=size))]
            for text, size, is_bold in lines_of(each)
        ]
        pin(diagram, each.name, each.box, table(rows) if rows else "", **_style(each))
    return diagram


def _style(square: Cell) -> dict[str, str]:
    if not square.reached:
        return {"style": "dotted", "color": UNREACHED_INK, "fontcolor": UNREACHED_INK}
    style = {"fillcolor": fill_of(square.mark)} if square.mark else {}
    if is_dark(square.mark):
        style["fontcolor"] = "white"
    return style | {"penwidth": "3", "color": INK} if square.tag else style


def _sample(square: Cell) -> str:
    figure = square.mark.figure if square.mark else "" if square.reached else "×"
    ink = "white" if is_dark(square.mark) else INK if square.reached else UNREACHED_INK
    text = cell(font(escaped(figure), size=9, colour=ink), width=22, height=14)
    outline = {"color": FAINT_INK} if square.reached else {"color": UNREACHED_INK, "style": "dotted"}
    size = {"fixedsize": "TRUE", "width": 14 + 7 * max(2, len(figure)), "height": 18}
    return table([[text]], border=1, bgcolor=fill_of(square.mark), **outline, **size)
