"""A playtest, as text and as JSON."""

from collections.abc import Iterator

from gamesolve.analysis.context import MOST_SEATS_NAMED
from gamesolve.analysis.intervals import CONFIDENCE, Estimate
from gamesolve.analysis.playtesting import Playtest
from gamesolve.results.verdict import Result
from gamesolve.views.html_table import tables_html
from gamesolve.views.json_form import JsonObject
from gamesolve.views.scores import top_verb
from gamesolve.views.simulation import interval_text, simulation_dict
from gamesolve.views.tables import TextTable, table_text
from gamesolve.views.words import capitalised, counted, decimal_text, joined, seats_left_out


def playtest_dict(test: Playtest) -> JsonObject:
    """In JSON's own types."""
    return {
        "policies": test.policies,
        "compiled": test.compiled,
        "max_moves": test.max_moves,
        "rollouts": test.rollouts,
        "stopped": test.stopped,
        "stuck": test.stuck,
        "win_share": test.win_share,
        "simulation": simulation_dict(test.simulation),
    }


def playtest_text(test: Playtest) -> str:
    return table_text(_table(test))


def playtest_html(test: Playtest) -> str:
    return tables_html(_table(test))


def _table(test: Playtest) -> TextTable:
    simulation, names = test.simulation, test._context.names
    rows = [["", "estimate", f"{CONFIDENCE * 100}% interval"]]
    rows += [[name, decimal_text(each.mean, 5), interval_text(each)] for name, each in _figures(test)]
    seats = joined(f"{name} plays {policy}" for name, policy in zip(names, test.policies, strict=True))
    title = f"A playtest of {counted(simulation.plays, 'play')}, with seed {simulation.seed}"
    return TextTable(rows, f"{title}. {capitalised(seats)}.", _notes(test))


def _notes(test: Playtest) -> Iterator[str]:
    yield from seats_left_out(len(test.policies), MOST_SEATS_NAMED)
    if test.stuck:
        yield (
            f"Note: {counted(test.stuck, 'play')} failed at a dead end, which is worse than any finish. "
            "The value counts only what they cost until then."
        )
    if test.stopped:
        yield (
            f"Note: {counted(test.stopped, 'play')} had not ended after {counted(test.max_moves, 'move')}. "
            "Nobody wins those, and they pay only the points scored by then. --max-moves allows more."
        )
    if test.rollouts:
        yield f"The policy mcts is Monte Carlo tree search, with {counted(test.rollouts, 'rollout')} a move."
    yield "These figures are for those policies, and say nothing of best play."


def _figures(test: Playtest) -> Iterator[tuple[str, Estimate]]:
    simulation, verdict = test.simulation, test._context.verdict
    names = test._context.names[:MOST_SEATS_NAMED]
    has_rivals = len(names) > 1
    for seat, name in enumerate(names if verdict.has_winners or has_rivals else ()):
        yield f"{name} {top_verb(verdict)}", simulation.win_probability[seat]
        loses = simulation.loss_probability[seat]
        if verdict.has_winners and len(names) != 2 and not verdict.is_puzzle and loses.mean:
            yield f"{name} {Result.LOSS.verb}", loses
    if has_rivals and simulation.tie_probability.mean:
        yield Result.TIE.noun if verdict.has_winners else "the top is shared", simulation.tie_probability
    if test.stopped:
        yield "stopped unfinished", simulation.endless_probability
    for seat, name in enumerate(names):
        yield f"value to {name}", simulation.value[seat]
    if simulation.expected_moves:
        yield "moves", simulation.expected_moves
