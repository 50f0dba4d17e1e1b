"""`gamesolve draw`."""

from typing import Any, get_args

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.errors import InputError
from gamesolve.rules.rulebook import hook
from gamesolve.views.diagram.outline import Framing, View
from gamesolve.views.output import write_file
from gamesolve.views.words import counted

_PAGE_SUFFIXES = (".html", ".htm")


@click.command(cls=GameCommand)
@click.option("-o", "--output", metavar="FILE", required=True, help="A .svg, .png, .pdf, .dot or .html file.")
@click.option(
    "--view",
    type=click.Choice(get_args(View)),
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
    from gamesolve.views.diagram.rendering import check_picture_path

    write = _write_page if check_picture_path(output, *_PAGE_SUFFIXES) in _PAGE_SUFFIXES else _write_diagram
    asked = {name: value for name, value in framing.items() if value is not None}
    write(game.build(), output, title, settings, asked)


def _write_diagram(
    game: Any, output: str, title: str | None, settings: dict[str, Any], asked: dict[str, Any]
) -> None:
    from gamesolve.views.diagram.rendering import write_diagram

    diagram, stopped_at = api.picture_for(game, Framing(**asked), title, settings)
    write_diagram(diagram, output)
    if stopped_at:
        shown = counted(stopped_at, "state")
        print_text(
            f"The picture stops at {shown}, to stay readable. Raise --max-nodes to see more.", err=True
        )


def _write_page(
    game: Any, output: str, title: str | None, settings: dict[str, Any], asked: dict[str, Any]
) -> None:
    from gamesolve.views.page.document import page_html
    from gamesolve.views.page.size import check_game_fits

    if asked:
        flag = "--" + next(iter(asked)).replace("_", "-")
        raise InputError(
            f"{flag} is for diagrams: a page holds the whole game. Leave it out, or write a .svg file."
        )
    if not settings["fix"] and not hook(game, "observe"):
        check_game_fits(game, settings["after"])
    write_file(output, page_html(api.solve(game, **settings), title))
