"""A table for Graphviz, with a node for each cell."""

from collections.abc import Iterable

from gamesolve.views.diagram.markup import INK, bold, cell, escaped, font, table
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.payoff_table.figures import LONGEST_VALUE
from gamesolve.views.diagram.payoff_table.sheet import MARKED_FILL, Panel, PayoffCell, TableSheet
from gamesolve.views.diagram.pinned import Box, fitting_size, pin, pinned_diagram, text_width
from gamesolve.views.diagram.rendering import Diagram

_MIX_INK, _STRUCK_INK = "#00568a", "#707070"
_SIZE, _MARGIN_SIZE, _LINE, _ROW, _LEAST_WIDTH, _PADDING = 15, 12, 22, 36, 60, 14
_ROOM_FOR_MIXES = 3 * _LINE


def table_diagram(sheet: TableSheet) -> tuple[Diagram, bool]:
    """With whether it fits on the page."""
    diagram = pinned_diagram(sheet.heading)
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
        rows, columns = ([label.text for label in labels] for labels in (sheet.rows, sheet.columns))
        self._width, self._height = max(_LEAST_WIDTH, _widest([*texts, *columns])), max(_ROW, _tallest(rows))
        self._side, self._heads = _widest(rows), _tallest(columns)
        """The room for the labels of the rows, and for those of the columns."""

    @property
    def size(self) -> tuple[float, float]:
        """With room for one margin."""
        sheet = self._sheet
        width = _widest(sheet.players[:1]) + self._side + self._width * (len(sheet.columns) + 1)
        return width, len(sheet.panels) * (self._height * len(sheet.rows) + 4 * _LINE + _ROOM_FOR_MIXES)

    def add(self, panel: Panel, number: int) -> None:
        sheet, width, height = self._sheet, self._width, self._height
        across, down = width * len(sheet.columns), height * len(sheet.rows)
        heads, name_height = self._heads, _tallest(sheet.players[1:2])
        above = heads + name_height
        top = number * (down + above + 2 * _LINE + _ROOM_FOR_MIXES)
        if panel.caption:
            self._label(Box(0, top - above - 2 * _LINE, across, _LINE), panel.caption, is_bold=True)
            self._label(Box(0, top - above - _LINE, across, _LINE), panel.chances, is_mix=True)
        side, name_width = self._side, _widest(sheet.players[:1]) * 1.1
        self._label(Box(0, top - above, across, name_height), sheet.players[1], is_bold=True)
        self._label(Box(-side - name_width, top, name_width, down), sheet.players[0], is_bold=True)
        for column, (label, is_struck) in enumerate(sheet.columns):
            self._label(Box(column * width, top - heads, width, heads), label, is_struck=is_struck)
        for row, (label, is_struck) in enumerate(sheet.rows):
            self._label(Box(-side, top + row * height, side, height), label, is_struck=is_struck)
        self._add_margins(top)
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

    def _add_margins(self, top: float) -> None:
        sheet, heads, side, height = self._sheet, self._heads, self._side, self._height
        line = min(_LINE, _ROOM_FOR_MIXES / max(1, len(sheet.margins))) if sheet.panels[0].caption else _LINE
        left, under = self._width * len(sheet.columns), top + height * len(sheet.rows) + 2
        for place, (name, rows, columns) in enumerate(sheet.margins):
            width, down = _widest([name, *rows], _MARGIN_SIZE), under + place * line
            self._label(Box(left, top - heads, width, heads), name * any(rows), is_mix=True)
            for row, chance in enumerate(rows):
                self._label(Box(left, top + row * height, width, height), chance, is_mix=True)
            self._label(Box(-side, down, side, line), name * any(columns), is_mix=True)
            for column, chance in enumerate(columns):
                self._label(Box(column * self._width, down, self._width, line), chance, is_mix=True)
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
