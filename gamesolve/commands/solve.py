"""`gamesolve solve`."""

from typing import Any

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.solution_output import output_options, print_solution
from gamesolve.commands.solving_options import solving_options


@output_options
@click.command(cls=GameCommand)
@click.option("--save", metavar="DIR", help="Keep the solution in this folder, for `gamesolve query`.")
@solving_options
def solve(game: GameChoice, save: str | None, settings: dict[str, Any], **output: Any) -> None:
    """Say who wins GAME, how and why.

    GAME is a name from `gamesolve list`, file.py[:Class], package.module:Class, a payoff file or a .efg tree.
    `gamesolve solve GAME --help` shows the game's own options.
    """
    solution = api.solve(game.build(), save=save, **settings)
    print_solution(solution, **output)
