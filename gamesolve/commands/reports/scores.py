"""`--scores`: the distribution of final scores."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.results.solution import Solution

_STANDINGS = ("win_probability", "loss_probability", "tie_probability")


def _run(solution: Solution, scores: bool) -> Findings | None:
    if not scores:
        return None
    from gamesolve.analysis.scores import score_distribution
    from gamesolve.views.scores import scores_data, scores_text

    found = score_distribution(solution)
    missing = {name: getattr(found, name) for name in _STANDINGS if getattr(solution, name) is None}
    return Findings(scores_data(found), scores_text(solution, found), missing | {"scores_error": found.error})


REPORT = Report(
    "scores",
    [click.Option(["--scores"], is_flag=True, help="Give the chance of each final score, and of winning.")],
    _run,
)
