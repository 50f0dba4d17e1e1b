"""`gamesolve positions`."""

import os
from typing import Any

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.commands.table_output import TableOutput, table_options
from gamesolve.errors import InputError
from gamesolve.plugins import registered
from gamesolve.results.listing import ORDERS, RESULTS, Listing
from gamesolve.results.positions import line_to, table_of
from gamesolve.results.solution import Solution, solution_at
from gamesolve.rules.parameters import Factory
from gamesolve.views.position_table import (
    COLUMNS,
    positions_csv,
    positions_json,
    positions_table,
    read_columns,
)

_FOR_A_SAVE = ("after", "max_states", "threads", "compiled")


class _GameOrSave(GameCommand):
    def find(self, spec: str) -> Factory:
        is_save = os.path.isdir(spec) and spec not in registered("game")
        return _a_save if is_save else super().find(spec)


def _a_save() -> None:
    """A saved solution. Its fields are those that it was solved with."""


@click.command(cls=_GameOrSave)
@click.option("--result", type=click.Choice(RESULTS), help="The mover's result. A draw is endless play.")
@click.option("--plies", type=WholeNumber(0), help="Best play lasts this many moves, both players' counted.")
@click.option("--unique", is_flag=True, help="One move is best; with --plies, one does it in that many.")
@click.option("--to-move", metavar="SEAT", help="This seat is to move, or `chance` is.")
@click.option("--sort", type=click.Choice(ORDERS), help="[default: the nearest first]")
@click.option("--reverse", is_flag=True, help="Put the greatest first.")
@click.option("--limit", type=WholeNumber(0), help="Stop after this many rows.")
# Many games have a field called columns.
@click.option("--show", metavar="NAMES", help=f"The columns, with commas between: {', '.join(COLUMNS)}.")
@click.option("--game", "rules", metavar="GAME", help="A save's game, as for `query`.")
@table_options
@solving_options
def positions(
    game: GameChoice,
    rules: str | None,
    show: str | None,
    output: TableOutput,
    settings: api.SolveOptions,
    **wanted: Any,
) -> None:
    """List GAME's positions, each with its value and its best moves.

    GAME may be the folder of a save. For example: gamesolve positions tic-tac-toe --plies 5 --result win
    """
    keys = () if show is None else read_columns(show)
    if game.factory is _a_save:
        solution = _saved(game.spec, rules, settings)
    elif rules:
        raise InputError(f"--game goes with a save, and {game.spec} is not a folder. Leave it out.")
    else:
        solution = api.solve(game.build(), **settings)
    listing = Listing(table_of(solution), line_to(solution))
    rows = listing.rows(**wanted)
    if output.is_for_people:
        output.typeset(positions_table(listing, rows, keys))
    else:
        output.stream((positions_json if output.form == "json" else positions_csv)(listing, rows, keys))


def _saved(folder: str, game: str | None, settings: api.SolveOptions) -> Solution:
    from attrs import evolve

    from gamesolve.files.saves.loading import load

    defaults = {"fix": {}, "tolerance": 1e-9, "tie_break": "uniform", "winner_only": False}
    for name, value in settings.items():
        if name not in _FOR_A_SAVE and value != defaults.get(name):
            flag = "float" if value is False else name.replace("_", "-")
            raise InputError(f"{folder} is solved already, so --{flag} cannot apply. Give the game.")
    solution = load(folder, game, after=settings["after"])
    table = table_of(solution)
    walking = evolve(
        table.problem.settings,
        max_states=settings["max_states"],
        threads=settings["threads"],
        compiled=settings["compiled"],
    )
    return solution_at(evolve(table, problem=evolve(table.problem, settings=walking)), line_to(solution))
