"""`gamesolve solve`."""

from typing import Any

import click

from gamesolve import solving
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.printing import print_json, print_text
from gamesolve.commands.reports import all_reports
from gamesolve.commands.solving_options import solving_options

_REPORTS = all_reports()


@click.command(cls=GameCommand)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@solving_options
def solve(game: GameChoice, as_json: bool, settings: dict[str, Any], **asked: Any) -> None:
    """Say who wins GAME, how and why.

    GAME is a name from `gamesolve list`, file.py[:Class], package.module:Class, or a payoff file.
    `gamesolve solve GAME --help` shows the game's own options.
    """
    solution = solving.solve(game.build(), **settings)
    findings = {
        report.key: report.run(
            solution, **{str(option.name): asked[str(option.name)] for option in report.options}
        )
        for report in _REPORTS
    }
    if as_json:
        print_json(solution.to_dict() | {key: found and found.data for key, found in findings.items()})
    else:
        print_text("\n\n".join([str(solution), *(found.text for found in findings.values() if found)]))


solve.params.extend(option for report in _REPORTS for option in report.options)
