"""`--simulate`: seeded plays, beside the solved figures."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.commands.solving_options import WholeNumber
from gamesolve.errors import InputError
from gamesolve.results.solution import Solution


def _run(solution: Solution, simulate: int | None, seed: int | None) -> Findings | None:
    if simulate is None:
        if seed is not None:
            raise InputError("--seed is the seed of --simulate. Add --simulate N.")
        return None
    from gamesolve.analysis import simulation
    from gamesolve.views.simulation import simulation_dict, simulation_text

    found = simulation.simulate(solution, simulate, seed or 0)
    return Findings(simulation_dict(found), simulation_text(solution, found))


REPORT = Report(
    "simulation",
    [
        click.Option(["--simulate"], type=WholeNumber(), help="Also play this many games, and compare."),
        click.Option(["--seed"], type=WholeNumber(0), help="The seed of --simulate.  [default: 0]"),
    ],
    _run,
)
