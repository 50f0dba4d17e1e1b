"""`--line`: the moves of best play."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.results.positions import best_line_of, state_text
from gamesolve.results.solution import Solution
from gamesolve.views.best_line import line_text, tells_line_unasked


def _run(solution: Solution, line: bool, boards: bool) -> Findings | None:
    is_told = tells_line_unasked(solution)
    if boards:
        states = [solution.state, *(ply.position.state for ply in best_line_of(solution).plies)]
        shown = [state_text(solution, state) for state in states]
        return Findings(solution.line, line_text(solution, boards=True), {"boards": shown})
    return Findings(solution.line, "" if is_told else line_text(solution)) if line or is_told else None


REPORT = Report(
    "line",
    [
        click.Option(["--line"], is_flag=True, help="Give the moves of best play."),
        click.Option(["--boards"], is_flag=True, help="Give them with the position after each."),
    ],
    _run,
)
