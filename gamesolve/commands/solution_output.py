"""Printing or writing a solution, with the reports that options ask for."""

import click

from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.printing import print_json, print_text
from gamesolve.commands.reports import REPORTS
from gamesolve.errors import InputError
from gamesolve.results.solution import Solution
from gamesolve.views.json_form import json_text, plain
from gamesolve.views.output import answer_form, write_file


def output_options(command: click.Command) -> click.Command:
    """Add the options that `print_solution` takes."""
    command.params[1:1] = [
        click.Option(["--json", "as_json"], is_flag=True, is_eager=True, help="Print one JSON object."),
        click.Option(["--working"], is_flag=True, help="Add the steps that a student would write."),
        OutputOption(
            ["-o", "--output", "path"],
            metavar="FILE",
            callback=_checked_path,
            help="Write the answer to a .txt, .md, .tex or .json file.",
        ),
    ]
    command.params.extend(option for options, _ in REPORTS.values() for option in options)
    return command


def _checked_path(context: click.Context, _: click.Parameter, path: str | None) -> str | None:
    """A name that will not do is refused before the game is solved."""
    if path is None or path == "-":
        return None
    if answer_form(path) in ("markdown", "latex") and context.params["as_json"]:
        raise InputError(f"--json cannot be written to {path}. Name a .json file, or leave out --json.")
    return path


def print_solution(
    solution: Solution, as_json: bool, working: bool, path: str | None, **asked: object
) -> None:
    findings = {
        key: run(solution, **{str(each.name): asked[str(each.name)] for each in options})
        for key, (options, run) in REPORTS.items()
    }
    if as_json or (path and answer_form(path) == "json"):
        more = {key: each for found in findings.values() if found for key, each in found.more.items()}
        form = solution.to_dict() | {key: found and found.data for key, found in findings.items()} | more
        form["working"] = solution.working() if working else None
        if path:
            write_file(path, json_text(plain(form)) + "\n")
        else:
            print_json(form)
        return
    answer = "\n\n".join([str(solution), *(each.text for each in findings.values() if each and each.text)])
    if path:
        from gamesolve.views.working.answer import write_answer

        write_answer(solution, path, working, answer)
    else:
        print_text(f"{answer}\n\n{solution.working()}" if working else answer)
