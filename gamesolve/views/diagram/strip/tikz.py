"""A strip as a TikZ picture, with a line for each square and a named style for each kind."""

from collections import Counter
from collections.abc import Sequence

from gamesolve.views.diagram.colours import LOSING_SHADE
from gamesolve.views.diagram.pinned import Box
from gamesolve.views.diagram.strip.layout import LABEL_SIZE, NUMBER_SIZE, StripLayout
from gamesolve.views.diagram.strip.marks import PALEST
from gamesolve.views.diagram.strip.squares import NEITHER, ShadedSquare, colour_name, is_dark, lines_of
from gamesolve.views.diagram.tikz import Heading, tikz_document
from gamesolve.views.latex import escaped

_SIZES = {NUMBER_SIZE: "Large", LABEL_SIZE: "large", 10: "normalsize", 9: "small", 8: "footnotesize"}


def strip_latex(layout: StripLayout, cells: Sequence[ShadedSquare], heading: Heading) -> str:
    ((size, _),) = Counter(cell.box[2:] for cell in cells).most_common(1)
    unit = Box(0, 0, *size)
    # A later node covers the edge of an earlier one, so the strongest borders come last.
    cells = sorted(cells, key=lambda cell: (cell.reached, bool(cell.tag), cell.box.top, cell.box.left))
    commands = [
        rf"\begin{{scope}}[x={unit.width:g}pt, y=-{unit.height:g}pt]",
        *(
            rf"  \node[{'axis name' if each.is_title else 'axis'}] at {_at(each.box, unit)} "
            f"{{{escaped(each.text)}}};"
            for each in layout.labels
        ),
        *(rf"  \node[{_style(c, unit)}] ({c.name}) at {_at(c.box, unit)} {{{_text(c)}}};" for c in cells),
        r"\end{scope}",
    ]
    return tikz_document(
        _styles(unit),
        commands,
        heading,
        layout.extent,
        colours={"losing": LOSING_SHADE, "neither": NEITHER},
    )


def _styles(unit: Box) -> dict[str, str]:
    """A worksheet has them all too, so that a teacher can shade a square by changing one word."""
    size = f"minimum width={unit.width:g}pt, minimum height={unit.height:g}pt"
    return {
        "square": rf"draw=black!45, {size}, inner sep=0pt, font=\sffamily\Large",
        "losing": "square, fill=losing, text=white",
        "winning": f"square, fill=losing!{PALEST}",
        "neither": "square, fill=neither",
        "unreached": "square, densely dotted, text=black!45",
        "start": "draw=black, line width=1.6pt",
        "end": "start",
        "axis": r"font=\sffamily\large",
        "axis name": r"font=\sffamily\large\bfseries",
    }


def _at(box: Box, unit: Box) -> str:
    """In squares, with the first at (0, 0)."""
    across, down = box.centre
    return f"({round(across / unit.width - 0.5, 3):g}, {round(down / unit.height - 0.5, 3):g})"


def _style(cell: ShadedSquare, unit: Box) -> str:
    mark = cell.mark
    styles = [(mark and mark.style) or ("square" if cell.reached else "unreached")]
    if mark and mark.shade and not mark.style:
        styles += [f"fill={colour_name(mark)}", *["text=white"] * is_dark(mark)]
    if cell.box.height != unit.height:
        styles.append(f"minimum height={cell.box.height:g}pt")
    return ", ".join(filter(None, [*styles, cell.tag]))


def _text(cell: ShadedSquare) -> str:
    pieces = [
        escaped(text) if size == NUMBER_SIZE else f"{{{_size(size)} {escaped(text)}}}"
        for text, size, _ in lines_of(cell)
    ]
    return r"\shortstack{" + r"\\".join(pieces) + "}" if len(pieces) > 1 else "".join(pieces)


def _size(points: float) -> str:
    return "\\" + next((name for least, name in _SIZES.items() if points >= least), "scriptsize")
