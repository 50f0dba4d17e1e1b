"""A strip as a TikZ picture, with a line for each square and a named style for each kind."""

from collections import Counter

from gamesolve.views.diagram.pinned import Box, captioned_latex
from gamesolve.views.diagram.strip.layout import LABEL_SIZE, NUMBER_SIZE
from gamesolve.views.diagram.strip.looks import NEITHER, SHADE, is_dark, lines_of
from gamesolve.views.diagram.strip.sheet import Cell, Sheet
from gamesolve.views.latex import document, escaped

# In points: what fits on A4 with a heading, and margins of 2 cm.
_WIDEST, _TALLEST = 480, 560


def strip_latex(sheet: Sheet) -> str:
    ((size, _),) = Counter(cell.box[2:] for cell in sheet.cells).most_common(1)
    unit = Box(0, 0, *size)
    boxes = [*(cell.box for cell in sheet.cells), *(label.box for label in sheet.labels)]
    width = max(box.left + box.width for box in boxes) - min(box.left for box in boxes)
    height = max(box.top + box.height for box in boxes) - min(box.top for box in boxes)
    scale = min(1, _WIDEST / width, _TALLEST / height)
    # A later node covers the edge of an earlier one, so the strongest borders come last.
    cells = sorted(sheet.cells, key=lambda cell: (cell.reached, bool(cell.tag), cell.box.top, cell.box.left))
    picture = [
        rf"  \begin{{tikzpicture}}[x={unit.width:g}pt, y=-{unit.height:g}pt, scale={scale:.2f}, transform shape]",
        *(
            rf"    \node[{'axis name' if each.is_title else 'axis'}] at {_at(each.box, unit)} "
            f"{{{escaped(each.text)}}};"
            for each in sheet.labels
        ),
        *(rf"    \node[{_style(c, unit)}] ({c.name}) at {_at(c.box, unit)} {{{_text(c)}}};" for c in cells),
        r"  \end{tikzpicture}",
    ]
    entries = [(_sample(sample), meaning) for sample, meaning in sheet.legend]
    body = captioned_latex("\n".join(picture), sheet.title, sheet.subtitle, entries, sheet.remarks)
    return document(f"{{%\n{_styles(unit)}\n{body}}}%", packages=["tikz"])


def _styles(unit: Box) -> str:
    """A worksheet has them all too, so that a teacher can shade a square by hand."""
    return rf"""\definecolor{{losing}}{{HTML}}{{{SHADE[1:].upper()}}}%
\definecolor{{neither}}{{HTML}}{{{NEITHER[1:].upper()}}}%
\tikzset{{
  square/.style={{draw=black!65, minimum width={unit.width:g}pt, minimum height={unit.height:g}pt, inner sep=0pt,
    align=center, font=\sffamily\Large}},
  losing/.style={{square, fill=losing, text=white}},
  winning/.style={{square, fill=losing!8}},
  neither/.style={{square, fill=neither}},
  unreached/.style={{square, densely dotted, draw=black!40, text=black!40}},
  start/.style={{draw=black, line width=1.6pt}},
  end/.style={{start}},
  sample/.style={{minimum width=18pt, minimum height=12pt, inner sep=2pt, font=\sffamily\scriptsize}},
  axis/.style={{font=\sffamily\large}},
  axis name/.style={{font=\sffamily\large\bfseries}}}}%"""


def _at(box: Box, unit: Box) -> str:
    """In squares, with the first at (0, 0)."""
    across, down = box.centre
    return f"({round(across / unit.width - 0.5, 3):g}, {round(down / unit.height - 0.5, 3):g})"


def _style(cell: Cell, unit: Box) -> str:
    mark = cell.mark
    styles = [(mark and mark.style) or ("square" if cell.reached else "unreached")]
    if mark and mark.shade and not mark.style:
        styles += [f"fill=losing!{mark.shade}", *["text=white"] * is_dark(mark)]
    if cell.box.height != unit.height:
        styles.append(f"minimum height={cell.box.height:g}pt")
    return ", ".join(filter(None, [*styles, cell.tag]))


def _text(cell: Cell) -> str:
    lines = lines_of(cell)
    pieces = [f"{{{_size(line.size)} {escaped(line.text)}}}" for line in lines]
    if len(lines) == 1:
        return escaped(lines[0].text) if lines[0].size == NUMBER_SIZE else pieces[0]
    return r"\shortstack{" + r"\\".join(pieces) + "}" if lines else ""


def _size(points: float) -> str:
    sizes = {NUMBER_SIZE: "Large", LABEL_SIZE: "large", 10: "normalsize", 9: "small", 8: "footnotesize"}
    return "\\" + next((name for least, name in sizes.items() if points >= least), "scriptsize")


def _sample(cell: Cell) -> str:
    figure = cell.mark.figure if cell.mark else "" if cell.reached else "×"
    return rf"\tikz[baseline=-0.6ex] \node[{_style(cell, cell.box)}, sample] {{{escaped(figure)}}};"
