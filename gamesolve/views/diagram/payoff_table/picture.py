"""The payoff table of a game."""

from functools import partial

from gamesolve.errors import InputError, LimitError, UnsupportedError
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import without_answers
from gamesolve.rules.hooks import hook
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.payoff_table.dot import table_diagram
from gamesolve.views.diagram.payoff_table.payoffs import CellKind, payoffs_of
from gamesolve.views.diagram.payoff_table.sheet import sheet_of
from gamesolve.views.diagram.payoff_table.tabular import table_latex
from gamesolve.views.diagram.picture import Picture


def table_picture(solution: Solution, framing: Framing, title: str) -> Picture:
    if framing.is_sized:
        raise InputError("A table is always drawn whole. Leave out --depth and --max-nodes.")
    sheet = sheet_of(solution, framing, title)
    diagram, fits = table_diagram(sheet)
    return Picture(diagram, partial(table_latex, sheet), fits)


def suits_table(solution: Solution) -> bool:
    """Whether the game is one simultaneous move, and small enough for a table. No answer is looked at."""
    try:
        return (
            not hook(solution.rules, "observe")
            and payoffs_of(without_answers(solution), answers=False).kind is CellKind.ONE_SHOT
        )
    except (LimitError, UnsupportedError):
        return False
