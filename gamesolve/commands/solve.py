"""`gamesolve solve`."""

from typing import Any

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.solution_output import output_options, print_solution
from gamesolve.commands.solving_options import solving_options


@output_options
@click.command(cls=GameCommand)
@click.option(
    "--save", cls=OutputOption, metavar="DIR", help="Keep the solution in this folder, for `gamesolve query`."
)
@click.option(
    "--replace", is_flag=True, help="Let --save replace a save of another game, or of other options."
)
@solving_options
def solve(
    game: GameChoice, save: str | None, replace: bool, settings: api.SolveOptions, **output: Any
) -> None:
    """Say who wins GAME, how and why.

    GAME is a name from `gamesolve list`, file.py[:Class], package.module:Class, a payoff file or a .efg tree.
    `gamesolve solve GAME --help` shows the game's own options.
    """
    solution = api.solve(game.build(), save=save, replace=replace, **settings)
    print_solution(solution, **output)
