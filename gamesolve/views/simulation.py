"""A simulation beside the solved figures, as text and as JSON."""

from collections.abc import Iterator

from attrs import asdict

from gamesolve.analysis.context import Context, context_of
from gamesolve.analysis.intervals import CONFIDENCE, Estimate
from gamesolve.analysis.simulation import Simulation
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result
from gamesolve.views.html_table import tables_html
from gamesolve.views.json_form import plain
from gamesolve.views.tables import TextTable, table_text
from gamesolve.views.words import amount_text, counted, decimal_text, seats_left_out


def simulation_dict(simulation: Simulation) -> object:
    return plain({"confidence": CONFIDENCE, **asdict(simulation)})


def simulation_text(solution: Solution, simulation: Simulation) -> str:
    return table_text(_table(context_of(solution), simulation))


def simulation_html(context: Context, simulation: Simulation) -> str:
    return tables_html(_table(context, simulation))


def _table(context: Context, simulation: Simulation) -> TextTable:
    rows = [["", "exact" if context.exact else "solved", "simulated", f"{CONFIDENCE * 100}% interval"]]
    for name, solved, estimate in _figures(context, simulation):
        interval = interval_text(estimate)
        rows.append(
            [name, "" if solved is None else amount_text(solved), decimal_text(estimate.mean, 5), interval]
        )
    title = f"A simulation of {counted(simulation.plays, 'play')}, with seed {simulation.seed}"
    title += ", in the first equilibrium" * bool(context.first_equilibrium)
    return TextTable(rows, f"{title}:", seats_left_out(context.players, len(context.names)))


def interval_text(estimate: Estimate) -> str:
    if estimate.low is None or estimate.high is None:
        return ""
    return f"{decimal_text(estimate.low, 5)} to {decimal_text(estimate.high, 5)}"


def _figures(context: Context, simulation: Simulation) -> Iterator[tuple[str, Figure | None, Estimate]]:
    """The wins and the values of the seats, then whatever else happened or could have."""
    seats, unknown, verdict = range(len(context.names)), (None,) * context.players, context.verdict
    for seat in seats if verdict.has_winners else ():
        name, wins = context.names[seat], (verdict.wins or unknown)[seat]
        yield f"{name} {verdict.success.verb}", wins, simulation.win_probability[seat]
        loses, estimate = (verdict.losses or unknown)[seat], simulation.loss_probability[seat]
        if context.players != 2 and not verdict.is_puzzle and (loses or estimate.mean):
            yield f"{name} {Result.LOSS.verb}", loses, estimate
    can_tie = verdict.has_winners and context.players > 1
    for name, solved, estimate in (
        *[(Result.TIE.noun, verdict.tie, simulation.tie_probability)] * can_tie,
        ("endless play", verdict.endless, simulation.endless_probability),
    ):
        if solved or estimate.mean:
            yield name, solved, estimate
    for seat in seats:
        yield (
            f"value to {context.names[seat]}",
            (verdict.value or context.first_equilibrium or unknown)[seat],
            simulation.value[seat],
        )
    if simulation.expected_moves:
        yield "moves", context.expected_moves, simulation.expected_moves
