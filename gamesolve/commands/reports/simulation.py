"""`--simulate`: seeded plays, beside the solved figures."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.commands.solving_options import WholeNumber
from gamesolve.results.solution import Solution


def _run(solution: Solution, simulate: int | None, seed: int) -> Findings | None:
    if simulate is None:
        return None
    from gamesolve.analysis import simulation
    from gamesolve.views.simulation import simulation_dict, simulation_text

    found = simulation.simulate(solution, simulate, seed)
    return Findings(simulation_dict(found), simulation_text(solution, found))


REPORT = Report(
    "simulation",
    [
        click.Option(["--simulate"], type=WholeNumber(), help="Also play this many games, and compare."),
        click.Option(
            ["--seed"], type=WholeNumber(0), default=0, show_default=True, help="The seed of --simulate."
        ),
    ],
    _run,
)
