"""A table for Graphviz, with a node for each cell."""

from collections.abc import Iterable

from gamesolve.views.diagram.markup import INK, bold, cell, escaped, font, table
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.payoff_table.figures import LONGEST_VALUE
from gamesolve.views.diagram.payoff_table.legend import MARKED_FILL, heading_of
from gamesolve.views.diagram.payoff_table.sheet import Panel, PayoffCell, TableSheet
from gamesolve.views.diagram.pinned import Box, fitting_size, pin, pinned_diagram, text_width
from gamesolve.views.diagram.rendering import Diagram

_MIX_INK, _STRUCK_INK = "#00568a", "#707070"
_SIZE, _MARGIN_SIZE, _LINE, _ROW, _LEAST_WIDTH, _PADDING = 15, 12, 22, 36, 60, 14
_ROOM_FOR_MIXES = 3 * _LINE


def table_diagram(sheet: TableSheet) -> tuple[Diagram, bool]:
    """With whether it fits on the page."""
    diagram = pinned_diagram(heading_of(sheet))
    diagram.node_attr.update(fontsize=str(_SIZE))
    drawing = _Drawing(sheet, diagram)
    for number, panel in enumerate(sheet.panels):
        drawing.add(panel, number)
    return diagram, shrinking(*drawing.size, _MARGIN_SIZE) <= 1


class _Drawing:
    """No size or place of a cell hangs on an answer: the mixes go outside, to the right and below."""

    def __init__(self, sheet: TableSheet, diagram: Diagram) -> None:
        self._sheet, self._diagram = sheet, diagram
        cells = [each for panel in sheet.panels for row in panel.cells for each in row]
        a_value = ["0" * (LONGEST_VALUE - 2)] * len(sheet.players)
        texts = [", ".join(each.figures if each.is_given else a_value) for each in cells]
        self._width = max(_LEAST_WIDTH, _widest([*texts, *sheet.columns]))
        self._height = max(_ROW, _tallest(sheet.rows))

    @property
    def size(self) -> tuple[float, float]:
        """With room for one margin."""
        sheet = self._sheet
        width = _widest(sheet.players[:1]) + _widest(sheet.rows) + self._width * (len(sheet.columns) + 1)
        return width, len(sheet.panels) * (self._height * len(sheet.rows) + 4 * _LINE + _ROOM_FOR_MIXES)

    def add(self, panel: Panel, number: int) -> None:
        sheet, width, height = self._sheet, self._width, self._height
        across, down = width * len(sheet.columns), height * len(sheet.rows)
        heads, name_height = _tallest(sheet.columns), _tallest(sheet.players[1:2])
        above = heads + name_height
        top = number * (down + above + 2 * _LINE + _ROOM_FOR_MIXES)
        if panel.caption:
            self._label(Box(0, top - above - 2 * _LINE, across, _LINE), panel.caption, is_bold=True)
            self._label(Box(0, top - above - _LINE, across, _LINE), panel.chances, is_mix=True)
        side, name_width = _widest(sheet.rows), _widest(sheet.players[:1]) * 1.1
        self._label(Box(0, top - above, across, name_height), sheet.players[1], is_bold=True)
        self._label(Box(-side - name_width, top, name_width, down), sheet.players[0], is_bold=True)
        for column, label in enumerate(sheet.columns):
            self._label(
                Box(column * width, top - heads, width, heads), label, is_struck=sheet.struck[1][column]
            )
        for row, label in enumerate(sheet.rows):
            self._label(Box(-side, top + row * height, side, height), label, is_struck=sheet.struck[0][row])
        self._add_margins(Box(0, top, across, down), heads, side)
        places = [
            (row, column, each) for row, own in enumerate(panel.cells) for column, each in enumerate(own)
        ]
        # A later node covers the edge of an earlier one, so the strongest borders come last.
        for row, column, each in sorted(places, key=lambda place: place[2].marked):
            style = (
                {"style": "filled", "fillcolor": MARKED_FILL, "penwidth": "3", "color": INK}
                if each.marked
                else {}
            )
            name = f"cell_{row}_{column}" + f"_{number}" * bool(panel.caption)
            box = Box(column * width, top + row * height, width, height)
            pin(self._diagram, name, box, _payoffs(each, width), **style)

    def _add_margins(self, cells: Box, heads: float, side: float) -> None:
        margins, left = self._sheet.margins, cells.width
        line = min(_LINE, _ROOM_FOR_MIXES / max(1, len(margins))) if self._sheet.panels[0].caption else _LINE
        for place, margin in enumerate(margins):
            width, top = (
                _widest([margin.name, *margin.rows], _MARGIN_SIZE),
                cells.top + cells.height + place * line,
            )
            self._label(
                Box(left, cells.top - heads, width, heads), margin.name * any(margin.rows), is_mix=True
            )
            for row, chance in enumerate(margin.rows):
                self._label(
                    Box(left, cells.top + row * self._height, width, self._height), chance, is_mix=True
                )
            self._label(Box(-side, top + 2, side, line), margin.name * any(margin.columns), is_mix=True)
            for column, chance in enumerate(margin.columns):
                self._label(Box(column * self._width, top + 2, self._width, line), chance, is_mix=True)
            left += width

    def _label(
        self, box: Box, text: str, *, is_bold: bool = False, is_mix: bool = False, is_struck: bool = False
    ) -> None:
        if not text:
            return
        markup = bold(escaped(text)) if is_bold else escaped(text)
        if is_struck:
            markup = _struck(markup)
        if is_mix:
            markup = font(f"<I>{markup}</I>", size=_MARGIN_SIZE, colour=_MIX_INK)
        pin(self._diagram, f"label{len(self._diagram.body)}", box, markup, color="transparent")


def _payoffs(each: PayoffCell, width: float) -> str:
    """Each figure has a cell of its own, as old versions of Graphviz misplace text after a change of font."""
    size = fitting_size(", ".join(each.figures), _SIZE, width - _PADDING / 2)
    pieces = []
    for figure, underlined in zip(each.figures, each.underlined, strict=False):
        pieces += [",&#160;", bold(f"<U>{escaped(figure)}</U>") if underlined else escaped(figure)]
    if each.is_struck:
        pieces = list(map(_struck, pieces))
    return table([[cell(font(piece, size=size)) for piece in pieces[1:]]]) if pieces else ""


def _struck(markup: str) -> str:
    return font(f"<S>{markup}</S>", colour=_STRUCK_INK)


def _widest(texts: Iterable[str], size: float = _SIZE) -> int:
    return round(max(text_width(text, size) for text in texts)) + _PADDING


def _tallest(texts: Iterable[str]) -> int:
    return round(1.2 * _SIZE * max(text.count("\n") for text in texts)) + _LINE + 2
