"""`gamesolve query`."""

from typing import Any

import click

from gamesolve.commands.solution_output import output_options, print_solution
from gamesolve.commands.solving_options import line_options
from gamesolve.files.saves.loading import load


@output_options
@click.command()
@click.argument("directory", metavar="DIR", type=click.Path())
@click.option("--game", metavar="GAME", help="The game, if it is not an installed one: file.py[:Class].")
@line_options
def query(directory: str, game: str | None, after: str | tuple[str, ...], **output: Any) -> None:
    """Answer from a solution that `solve --save DIR` kept.

    Moves go on from the position that was saved.
    """
    print_solution(load(directory, game, after=after), **output)
