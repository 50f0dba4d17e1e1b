"""`--write-strategy`: what to do at every information set, as a file."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.errors import InputError
from gamesolve.results.solution import Solution


def _run(solution: Solution, write_strategy: str | None) -> Findings | None:
    if write_strategy is None:
        return None
    from gamesolve.views.output import write_file
    from gamesolve.views.tables import table_csv
    from gamesolve.views.tree_text import strategy_rows

    if not write_strategy.lower().endswith(".csv"):
        raise InputError(f"Cannot tell the format of {write_strategy}. End its name in .csv.")
    if solution.information_sets is None:
        raise InputError("--write-strategy lists information sets, so it needs a tree. Add --solver hidden.")
    text = table_csv(strategy_rows(solution))
    # Excel takes a file for UTF-8 only if it begins with a byte order mark.
    write_file(write_strategy, text if text.isascii() else "\ufeff" + text)
    return Findings(write_strategy, f"Wrote the strategies to {write_strategy}.")


REPORT = Report(
    "strategy_file",
    [click.Option(["--write-strategy"], metavar="FILE", help="Write a tree's whole strategies as .csv.")],
    _run,
)
