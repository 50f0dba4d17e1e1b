"""`gamesolve plot`."""

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.solving_options import solving_options


@click.command(cls=GameCommand)
@click.option(
    "-o", "--output", cls=OutputOption, metavar="FILE", required=True, help="A .svg, .png or .pdf file."
)
@click.option(
    "--kind",
    metavar="KIND",
    help="responses, strategies, moves, lengths, visits, thermograph, sweep, or the game's own. "
    "[default: what suits it]",
)
@click.option(
    "--vary", metavar="NAME=VALUES", multiple=True, help="Sweep this field, as in target=1..50. One or two."
)
@click.option("--title", metavar="TEXT", help="The title. [default: what the plot shows]")
@solving_options
def plot(
    game: GameChoice,
    output: str,
    kind: str | None,
    vary: tuple[str, ...],
    title: str | None,
    settings: api.SolveOptions,
) -> None:
    """Plot GAME's best responses, odds or length, or who wins as its fields vary.

    The ending of FILE picks the format. An unknown KIND gets a list of the game's kinds. This needs the
    "plot" extra.
    """
    from gamesolve.analysis.sweeps import read_vary
    from gamesolve.views.plots.plotting import write_plot

    subject = api.plot_subject(game.factory, game.values, settings)
    write_plot(output, subject, kind, read_vary(vary), title)
