"""`gamesolve draw`."""

from typing import Any, get_args

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.views.diagram.framing import Framing, Style, View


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
@click.option(
    "--equilibrium",
    type=WholeNumber(),
    help="Which one to show, counted from 1 as solve lists them. [default: a perfect Bayesian one]",
)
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
    asked = Framing(answers=not no_answers, **framing)
    if note := api.write_drawing(game.build(), asked, title, settings, output)[1]:
        print_text(note, err=True)
