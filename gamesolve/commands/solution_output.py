"""Printing a solution, with the reports that options ask for."""

import click

from gamesolve.commands.printing import print_json, print_text
from gamesolve.commands.reports import all_reports
from gamesolve.results.solution import Solution

_REPORTS = all_reports()


def output_options(command: click.Command) -> click.Command:
    """Add the options that `print_solution` takes."""
    command.params.insert(1, click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."))
    command.params.extend(option for report in _REPORTS for option in report.options)
    return command


def print_solution(solution: Solution, as_json: bool, **asked: object) -> None:
    findings = {
        report.key: report.run(solution, **{str(each.name): asked[str(each.name)] for each in report.options})
        for report in _REPORTS
    }
    if as_json:
        more = {key: each for found in findings.values() if found for key, each in found.more.items()}
        print_json(solution.to_dict() | {key: found and found.data for key, found in findings.items()} | more)
    else:
        print_text(
            "\n\n".join([str(solution), *(each.text for each in findings.values() if each and each.text)])
        )
