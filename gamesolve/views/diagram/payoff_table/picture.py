"""The payoff table of a game."""

from functools import partial

from gamesolve.errors import InputError
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.payoff_table.dot import table_diagram
from gamesolve.views.diagram.payoff_table.sheet import sheet_of
from gamesolve.views.diagram.payoff_table.tabular import table_latex
from gamesolve.views.diagram.picture import Picture


def table_picture(solution: Solution, framing: Framing, title: str) -> Picture:
    if framing.depth is not None or framing.max_nodes is not None:
        raise InputError("A table is always drawn whole. Leave out --depth and --max-nodes.")
    sheet = sheet_of(solution, title, answered=framing.answers)
    return Picture(table_diagram(sheet), partial(table_latex, sheet), None)
