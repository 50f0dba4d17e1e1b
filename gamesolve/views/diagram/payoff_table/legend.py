"""The heading of a table, with the key to its marks."""

from typing import Final

from gamesolve.views.diagram.markup import INK, cell, font, table
from gamesolve.views.diagram.payoff_table.sheet import TableSheet
from gamesolve.views.diagram.tikz import Heading, Sample

MARKED_FILL: Final = "#fdeeb3"

_UNDERLINED = Sample(font("<B><U>underlined</U></B>", size=11), r"\underline{underlined}:")
_MARKED = Sample(
    table([[cell()]], border=2, color=INK, bgcolor=MARKED_FILL, fixedsize="TRUE", width=22, height=14),
    r"\fbox{boxed}:",
)


def heading_of(sheet: TableSheet) -> Heading:
    entries = [(_UNDERLINED, "that player's best reply")] if sheet.has_replies else []
    if sheet.marked_meaning:
        entries.append((_MARKED, sheet.marked_meaning))
    return Heading(sheet.title, sheet.subtitle, [entries], sheet.remarks)
