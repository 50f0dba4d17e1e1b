"""`gamesolve draw`."""

from typing import Any, get_args

import click

from gamesolve import solving
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.errors import InputError
from gamesolve.views.diagram import drawing
from gamesolve.views.output import write_file

_PAGE_SUFFIXES = (".html", ".htm")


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

    suffix = check_picture_path(output, *_PAGE_SUFFIXES)
    framing = {name: value for name, value in framing.items() if value is not None}
    if suffix in _PAGE_SUFFIXES:
        _write_page(game.build(), output, title, settings, framing)
        return
    Framing(**framing)  # refuses a contradiction before the game is solved
    write_diagram(drawing.draw(solving.solve(game.build(), **settings), title=title, **framing), output)


def _write_page(
    game: Any, output: str, title: str | None, settings: dict[str, Any], framing: dict[str, Any]
) -> None:
    from gamesolve.views.page.document import page_html
    from gamesolve.views.page.size import check_game_fits

    if framing:
        flag = "--" + next(iter(framing)).replace("_", "-")
        raise InputError(
            f"{flag} is for diagrams: a page holds the whole game. Leave it out, or write a .svg file."
        )
    if not settings["fix"]:
        check_game_fits(game, settings["after"])
    write_file(output, page_html(solving.solve(game, **settings), title))
