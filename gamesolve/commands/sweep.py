"""`gamesolve sweep`."""

import click

from gamesolve import api
from gamesolve.analysis.sweeps import count_points, read_vary
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.solving_options import solving_options
from gamesolve.commands.table_output import TableOutput, table_options
from gamesolve.errors import InputError, LimitError
from gamesolve.views.sweep_table import csv_rows, json_rows, sweep_table


@click.command(cls=GameCommand)
@click.option(
    "--vary",
    metavar="NAME=VALUES",
    multiple=True,
    help="A field and its values: 1..50, 0..1:0.1 or a,b,c. Semicolons part values that have commas.",
)
@click.option(
    "--details",
    metavar="NAMES",
    multiple=True,
    help="Add a column for these entries of `details`, such as ladder.",
)
@table_options
@solving_options
def sweep(
    game: GameChoice,
    vary: tuple[str, ...],
    details: tuple[str, ...],
    output: TableOutput,
    settings: api.SolveOptions,
) -> None:
    """Solve GAME for every value of one or two of its fields.

    For example: gamesolve sweep add-up --steps 1-3 --vary target=1..50

    A letter in a mix can vary too: --fix 1=best:p,random:1-p --vary p=0..1:0.1
    """
    varied = read_vary(vary)
    for name in varied:
        if name.lstrip("-").replace("-", "_") in game.values:
            raise InputError(f"{name} is both set and varied. Leave out one of the two.")
    if output.form == "latex":
        from gamesolve.views.latex_table import check_rows

        check_rows(count_points(game.factory, varied, settings["fix"]))
    found = api.sweep_fields(game.factory, game.values, varied, details=",".join(details) or (), **settings)
    if output.is_for_people:
        output.typeset(sweep_table(found))
    else:
        output.write(csv_rows(found), json_rows(found))
    if failures := [point.failure for point in found.points if point.failure]:
        click.get_current_context().exit(3 if isinstance(failures[0], LimitError) else 2)
