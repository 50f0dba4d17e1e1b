"""A simulation beside the solved figures, as text and as JSON."""

from collections.abc import Iterator
from typing import Any, Final

from attrs import asdict

from gamesolve.analysis.simulation import CONFIDENCE, Estimate, Simulation
from gamesolve.results.records import Figure, Figures
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.views.json_form import plain
from gamesolve.views.terminal import columns
from gamesolve.views.words import amount_text, counted, decimal_text, seat_name

_MOST_SEATS: Final = 12


def simulation_dict(simulation: Simulation) -> Any:
    return plain({"confidence": CONFIDENCE, **asdict(simulation)})


def simulation_text(solution: Solution, simulation: Simulation) -> str:
    rows = [["", "exact" if solution.exact else "solved", "simulated", f"{CONFIDENCE * 100}% interval"]]
    for name, solved, estimate in _figures(solution, simulation):
        interval = interval_text(estimate)
        rows.append(
            [name, "" if solved is None else amount_text(solved), decimal_text(estimate.mean, 5), interval]
        )
    rest = "\n  --json has every seat" if solution.players > _MOST_SEATS else ""
    title = f"A simulation of {counted(simulation.plays, 'play')}, with seed {simulation.seed}"
    title += ", in the first equilibrium" * bool(solution.value is None and _first_equilibrium(solution))
    return f"{title}:\n{columns(rows)}{rest}"


def interval_text(estimate: Estimate) -> str:
    if estimate.low is None or estimate.high is None:
        return ""
    return f"{decimal_text(estimate.low, 5)} to {decimal_text(estimate.high, 5)}"


def _first_equilibrium(solution: Solution) -> Figures | None:
    """Its payoffs, in a tree, where play follows it."""
    return solution.equilibria[0].value if solution.information_sets and solution.equilibria else None


def _figures(solution: Solution, simulation: Simulation) -> Iterator[tuple[str, Figure | None, Estimate]]:
    """The wins and the values of the seats, then whatever else happened or could have."""
    seats = range(min(solution.players, _MOST_SEATS))
    unknown = (None,) * solution.players
    verdict = verdict_of(solution)
    for seat in seats if verdict.has_winners else ():
        name, wins = seat_name(solution, seat), (verdict.wins or unknown)[seat]
        yield f"{name} {verdict.success.verb}", wins, simulation.win_probability[seat]
        loses, estimate = (verdict.losses or unknown)[seat], simulation.loss_probability[seat]
        if solution.players != 2 and not verdict.is_puzzle and (loses or estimate.mean):
            yield f"{name} {Result.LOSS.verb}", loses, estimate
    can_tie = verdict.has_winners and solution.players > 1
    for name, solved, estimate in (
        *[(Result.TIE.noun, verdict.tie, simulation.tie_probability)] * can_tie,
        ("endless play", verdict.endless, simulation.endless_probability),
    ):
        if solved or estimate.mean:
            yield name, solved, estimate
    for seat in seats:
        yield (
            f"value to {seat_name(solution, seat)}",
            (solution.value or _first_equilibrium(solution) or unknown)[seat],
            simulation.value[seat],
        )
    if simulation.expected_moves:
        yield "moves", solution.expected_moves, simulation.expected_moves
