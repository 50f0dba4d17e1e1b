"""`--lengths`: the distribution of the length of play."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.results.solution import Solution


def _run(solution: Solution, lengths: bool) -> Findings | None:
    if not lengths:
        return None
    from gamesolve.analysis.lengths import length_distribution
    from gamesolve.views.lengths import lengths_dict, lengths_text

    found = length_distribution(solution)
    return Findings(lengths_dict(found), lengths_text(found))


REPORT = Report(
    "lengths",
    [click.Option(["--lengths"], is_flag=True, help="Give the chance of each length of play.")],
    _run,
)
