"""`gamesolve playtest`."""

from typing import Any

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import FIX_OPTION, WholeNumber, line_options
from gamesolve.plugins import name_of
from gamesolve.rules.parameters import values_of
from gamesolve.views.json_form import json_text, plain
from gamesolve.views.playtest import playtest_dict


@click.command(cls=GameCommand)
@click.option("--plays", type=WholeNumber(), default=1000, show_default=True, help="How many games to play.")
@click.option("--seed", type=WholeNumber(0), default=0, show_default=True, help="It settles every play.")
@click.option(
    "--max-moves",
    type=WholeNumber(),
    default=10_000,
    show_default=True,
    help="Stop a play that has not ended by then.",
)
@FIX_OPTION
@click.option("--rollouts", type=WholeNumber(), help="For each move of the policy mcts. [default: 200]")
@line_options
@click.option("--compiled/--interpreted", default=None, help="Compile the rules always, or never.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def playtest(game: GameChoice, as_json: bool, **options: Any) -> None:
    """Play GAME many times without solving it, and say how often each seat wins.

    A seat that is not fixed plays at random. One that is fixed to mcts searches, and so plays far better.
    For example: gamesolve playtest connect-four --fix 0=mcts --fix 1=mcts
    """
    made = game.build()
    found = api.playtest(made, **options)
    about = plain({"game": name_of(made), "parameters": values_of(made)})
    print_text(json_text(about | playtest_dict(found)) if as_json else str(found))
