"""`gamesolve draw`."""

from typing import Any, get_args

import click

from gamesolve import solving
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.views.diagram import drawing


@click.command(cls=GameCommand)
@click.option("-o", "--output", metavar="FILE", required=True, help="A .svg, .png, .pdf, .dot or .html file.")
@click.option(
    "--view",
    type=click.Choice(get_args(drawing.View)),
    help="Each state once; unrolled; or one seat's best moves and every reply. [default: graph]",
)
@click.option("--seat", type=WholeNumber(0), help="Whose strategy, counted from 0. [default: the winner's]")
@click.option("--depth", type=WholeNumber(0), help="Show this many moves ahead.")
@click.option(
    "--max-nodes", type=WholeNumber(), help="Show at most this many states. [default: what reads well]"
)
@click.option("--title", metavar="TEXT", help="The title. [default: the game and its settings]")
@solving_options
def draw(game: GameChoice, output: str, title: str | None, settings: dict[str, Any], **framing: Any) -> None:
    """Draw GAME, with its values and best moves, or write a page on which to play it.

    The ending of FILE picks the format. A .html page holds the whole game, and works offline.
    """
    from gamesolve.views.diagram.outline import Framing
    from gamesolve.views.diagram.rendering import check_picture_path, write_diagram

    check_picture_path(output, ".html", ".htm")
    framing = {name: value for name, value in framing.items() if value is not None}
    Framing(**framing)
    write_diagram(drawing.draw(solving.solve(game.build(), **settings), title=title, **framing), output)
