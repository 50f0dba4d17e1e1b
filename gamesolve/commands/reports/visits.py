"""`--visits` and `--write-visits`: where play spends its time."""

import click

from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.reports import Findings, Report
from gamesolve.results.solution import Solution
from gamesolve.views.json_form import plain


def _run(solution: Solution, visits: bool, write_visits: str | None) -> Findings:
    if not visits and write_visits is None:
        return Findings(None, "", {"long_run": None})
    from gamesolve.analysis import visiting
    from gamesolve.commands.table_output import table_output
    from gamesolve.views.visits import figures_of, visits_rows, visits_table, visits_text

    output = write_visits and table_output(False, False, write_visits)
    found = visiting.visits(solution)
    paragraphs = [visits_text(found)] * visits
    if output:
        if output.form in ("markdown", "latex"):
            output.typeset(visits_table(found))
        else:
            output.write(visits_rows(found), figures_of(found))
        paragraphs.append(f"Wrote the visits to {write_visits}.")
    more = {"long_run": plain(found.long_run), "visits_error": plain(found.error)}
    return Findings(plain(found.expected), "\n\n".join(paragraphs), more)


REPORT = Report(
    "visits",
    [
        click.Option(
            ["--visits"], is_flag=True, help="Give each state's expected visits, or long-run share."
        ),
        OutputOption(["--write-visits"], metavar="FILE", help="Write them all, as .csv, .json, .md or .tex."),
    ],
    _run,
)
