"""`--observed`: whether counts of moves fit the equilibrium."""

import re

import click
from attrs import asdict

from gamesolve.commands.reports import Findings, Report
from gamesolve.errors import InputError
from gamesolve.results.positions import free_options, rules_of
from gamesolve.results.seats import by_seat_number
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import parse_integer


def _run(solution: Solution, observed: tuple[str, ...]) -> Findings | None:
    if not observed:
        return None
    from gamesolve.analysis.goodness_of_fit import goodness_of_fit
    from gamesolve.views.fit import fit_text

    fits = [goodness_of_fit(solution, *_parse(solution, text)) for text in observed]
    return Findings(list(map(asdict, fits)), "\n\n".join(fit_text(solution, fit) for fit in fits))


def _parse(solution: Solution, text: str) -> tuple[dict[str, int], int]:
    name, equals, counted = text.partition("=")
    # The seat may be left out, and the sign may then belong to a label of the first player's.
    in_label = bool(solution.options) and any("=" in label for label in free_options(solution, 0))
    if not equals or (in_label and not name.strip().isdecimal()):
        name, counted = "0", text
    # A label may hold commas or colons, so an entry ends only at a comma that follows a count.
    entries = list(
        re.finditer(r"(.+?):\s*([-+]?\d[\d_.^/e]*(?:,\d{3}(?=,|$))*)\s*(?:,|$)", counted, re.DOTALL)
    )
    if not entries or "".join(entry[0] for entry in entries) != counted:
        raise InputError(f"--observed {text} should be SEAT=MOVE:COUNT,..., as in --observed 0=H:30,T:20.")
    counts = {entry[1].strip(): parse_integer(entry[2]) for entry in entries}
    if len(counts) < len(entries):
        raise InputError(f"--observed {text} names a move twice. Give each move one count.")
    (seat,) = by_seat_number(rules_of(solution), {name: None})
    return counts, seat


REPORT = Report(
    "observed",
    [
        click.Option(
            ["--observed"],
            metavar="SEAT=COUNTS",
            multiple=True,
            help="Test whether counts of a seat's moves, such as 0=H:30,T:20, fit the equilibrium.",
        )
    ],
    _run,
)
