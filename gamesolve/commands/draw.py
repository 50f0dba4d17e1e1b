"""`gamesolve draw`."""

from typing import Any, get_args

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.errors import InputError
from gamesolve.rules.hooks import hook
from gamesolve.rules.protocol import AnyGame
from gamesolve.views.diagram.framing import Framing, Style, View
from gamesolve.views.output import write_file

_PAGE_SUFFIXES = (".html", ".htm")


@click.command(cls=GameCommand)
@click.option(
    "-o",
    "--output",
    cls=OutputOption,
    metavar="FILE",
    required=True,
    help="A .svg, .png, .pdf, .tex, .dot or .html file.",
)
@click.option(
    "--view",
    type=click.Choice(get_args(View)),
    help="Each state once; every line of play apart; one seat's best moves and every reply; numbered states "
    "in order; or the payoff matrix. [default: what suits the game]",
)
@click.option(
    "--style",
    type=click.Choice(get_args(Style)),
    help="States in boxes, or a tree of dots with payoffs at its leaves. [default: what suits the game]",
)
@click.option("--no-answers", is_flag=True, help="Draw a worksheet, which gives nothing away.")
@click.option("--seat", type=WholeNumber(0), help="Whose strategy, counted from 0. [default: the winner's]")
@click.option("--depth", type=WholeNumber(0), help="Show this many moves ahead.")
@click.option(
    "--max-nodes", type=WholeNumber(), help="Show at most this many states. [default: what reads well]"
)
@click.option("--title", metavar="TEXT", help="The title. [default: the game and its settings]")
@solving_options
def draw(
    game: GameChoice,
    output: str,
    title: str | None,
    settings: api.SolveOptions,
    no_answers: bool = False,
    **framing: Any,
) -> None:
    """Draw GAME, with its values and best moves, or write a page on which to play it.

    The ending of FILE picks the format. A .html page holds the whole game, and works offline.
    """
    from gamesolve.views.diagram.picture import LATEX_SUFFIX, write_picture
    from gamesolve.views.diagram.rendering import check_picture_path

    asked = {name: value for name, value in framing.items() if value is not None}
    if check_picture_path(output, LATEX_SUFFIX, *_PAGE_SUFFIXES) in _PAGE_SUFFIXES:
        _refuse_for_a_page(asked)
        write_file(output, _page(game.build(), title, settings, hints=not no_answers))
        return
    picture = api.picture_for(game.build(), Framing(answers=not no_answers, **asked), title, settings)
    write_picture(picture, output)
    if picture.note:
        print_text(picture.note, err=True)


def _refuse_for_a_page(asked: dict[str, object]) -> None:
    if asked:
        flag = "--" + next(iter(asked)).replace("_", "-")
        raise InputError(
            f"{flag} is for diagrams: a page holds the whole game. Leave it out, or write a .svg file."
        )


def _page(game: AnyGame, title: str | None, settings: api.SolveOptions, *, hints: bool) -> str:
    from gamesolve.views.page.document import page_html
    from gamesolve.views.page.size import check_game_fits

    if not settings["fix"] and not hook(game, "observe"):
        check_game_fits(game, settings["after"])
    return page_html(api.solve(game, **settings), title, hints=hints)
