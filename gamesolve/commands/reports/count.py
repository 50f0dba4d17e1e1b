"""`--count`: how many ways there are to play."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.results.solution import Solution


def _run(solution: Solution, count: bool) -> Findings | None:
    if not count:
        return None
    from gamesolve.analysis import counting
    from gamesolve.views.counts import counts_dict, counts_text

    form = counts_dict(counting.count(solution))
    return Findings(form, counts_text(solution, form))


REPORT = Report(
    "counts",
    [
        click.Option(
            ["--count"], is_flag=True, help="Count the complete games, the wins, and the lines of best play."
        )
    ],
    _run,
)
