"""The heading of a diagram: its title, the answer, and the key to its shapes and colours."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Final

from gamesolve.views import latex
from gamesolve.views.diagram import tikz
from gamesolve.views.diagram.markup import FAINT_INK, INK, bold, cell, escaped, font, table, wrapped
from gamesolve.views.diagram.tikz import Entry, Heading, LegendKey

_TIKZ_STYLES = {"ROUNDED": "rounded corners=2pt", "DASHED": "dashed", "DOTTED": "dotted, thick"}
TYPE_SIZE: Final = 11
_LINE, _SAMPLE_WIDTH = 84, 8
_MOST_LINES = 12


def heading_markup(heading: Heading) -> str:
    """A graph has only one label, so the legend goes with the title."""
    title, subtitle, entries, remarks = heading
    rows = [cell(font(bold(escaped(wrapped(title, 42, 42))), size=17), cellpadding=2)] if title else []
    if subtitle:
        rows.append(cell(font(escaped(wrapped(subtitle, 72, 72)), size=13), cellpadding=2))
    rows.append(cell(height=6))
    for row in _rows(entries):
        # Graphviz shares spare width among the columns, so wide margins keep a short row together.
        rows.append(cell(table([[cell(colspan=24), *map(_entry, row), cell(colspan=24)]]), cellpadding=2))
    if text := " ".join(remarks):
        lines = "\n".join(textwrap.wrap(text, _LINE, max_lines=_MOST_LINES, placeholder=" …"))
        rows.append(cell(font(escaped(lines), size=TYPE_SIZE, colour=FAINT_INK), cellpadding=2))
    return table([row] for row in (*rows, cell(height=8)))


def swatch(fill: str = "#ffffff", *, style: str | None = None, double: bool = False) -> LegendKey:
    """A small box, to stand for a node."""
    inside = _block(16, 8, border=1) if double else _block(20, 12)
    outline = {"border": 1, "bgcolor": fill, "color": FAINT_INK, "style": style, "cellspacing": 2 * double}
    options = filter(None, [f"fill={tikz.colour(fill)}", _TIKZ_STYLES.get(style or ""), "double" * double])
    return LegendKey(
        table([[inside]], fixedsize="TRUE", width=22, height=14, **outline),
        rf"\tikz[baseline=1pt]\draw[{', '.join(options)}] (0,0) rectangle (0.5,0.28);",
    )


def stroke(colour: str, width: int, *, dashed: bool = False, double: bool = False) -> LegendKey:
    """A short line, to stand for an edge."""
    dash, gap = _block(6, width, bgcolor=colour), _block(3, width)
    line = [dash, gap, dash, gap, dash] if dashed else [_block(24, width, bgcolor=colour)]
    rows = [line, [_block(24, 2)], line] if double else [line]
    options = [f"draw={tikz.colour(colour)}", f"line width={0.6 * width:.1f}pt"]
    options += ["dashed"] * dashed + ["double"] * double
    return LegendKey(
        table(rows, fixedsize="TRUE", width=24, height=2 * width + 2 if double else width),
        rf"\tikz[baseline=-2.5pt]\draw[{', '.join(options)}] (0,0) -- (0.6,0);",
    )


def glyph(character: str) -> LegendKey:
    """A shape that a label cannot draw."""
    face = "DejaVu Sans,Segoe UI Symbol,Apple Symbols,sans-serif"
    return LegendKey(font(character, size=15, colour=INK, face=face), latex.escaped(character))


def _block(width: int, height: int, **attributes: object) -> str:
    return cell(width=width, height=height, fixedsize="TRUE", **attributes)


def _rows(groups: Sequence[Sequence[Entry]]) -> list[list[Entry]]:
    """A group starts a new row unless all of it fits."""
    rows: list[list[Entry]] = [[]]
    for group in groups:
        if _length([*rows[-1], *group]) > _LINE:
            rows.append([])
        for entry in group:
            if _length([*rows[-1], entry]) > _LINE:
                rows.append([])
            rows[-1].append(entry)
    return list(filter(None, rows))


def _entry(entry: Entry) -> str:
    sample, meaning = entry
    words = cell(font(escaped(meaning), size=TYPE_SIZE), align="LEFT")
    # The gaps are cells, since some viewers of SVG drop the spaces at either end of a text.
    return cell(sample.markup, align="RIGHT") + _block(6, 1) + words + _block(14, 1)


def _length(entries: Iterable[Entry]) -> int:
    return sum(len(meaning) + _SAMPLE_WIDTH for _, meaning in entries)
