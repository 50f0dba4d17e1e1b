"""A playtest, as text and as JSON."""

from collections.abc import Iterator
from typing import Any, Final

from gamesolve.analysis.playtesting import Playtest
from gamesolve.analysis.simulation import CONFIDENCE, Estimate
from gamesolve.results.verdict import Result, Verdict
from gamesolve.views.simulation import interval_text, simulation_dict
from gamesolve.views.terminal import columns, one_line
from gamesolve.views.words import capitalised, counted, decimal_text, joined

_MOST_SEATS: Final = 12


class PlaytestReport(Playtest):
    """A playtest that prints as a table."""

    __slots__ = ()

    def __str__(self) -> str:
        return playtest_text(self)


def playtest_dict(test: Playtest) -> dict[str, Any]:
    """In JSON's own types."""
    return {
        "policies": test.policies,
        "compiled": test.compiled,
        "max_moves": test.max_moves,
        "stopped": test.stopped,
        "win_share": test.win_share,
        "simulation": simulation_dict(test.simulation),
    }


def playtest_text(test: Playtest) -> str:
    simulation = test.simulation
    rows = [["", "estimate", f"{CONFIDENCE * 100}% interval"]]
    rows += [[name, decimal_text(each.mean, 5), interval_text(each)] for name, each in _figures(test)]
    seats = joined(f"{name} plays {policy}" for name, policy in zip(test._names, test.policies, strict=True))
    lines = [
        f"A playtest of {counted(simulation.plays, 'play')}, with seed {simulation.seed}. "
        f"{one_line(capitalised(seats))}.",
        columns(rows),
    ]
    if len(test.policies) > _MOST_SEATS:
        lines.append("  --json has every seat")
    if test.stopped:
        lines.append(
            f"Note: {counted(test.stopped, 'play')} had not ended after {counted(test.max_moves, 'move')}. "
            "Nobody wins those, and they pay only the points scored by then. --max-moves allows more."
        )
    lines.append("These figures are for those policies, and say nothing of best play.")
    return "\n".join(lines)


def _figures(test: Playtest) -> Iterator[tuple[str, Estimate]]:
    simulation, names = test.simulation, test._names[:_MOST_SEATS]
    verdict = Verdict(kind=test._kind, value=None, endless=None)
    has_rivals = len(names) > 1
    for seat, name in enumerate(names if verdict.has_winners or has_rivals else ()):
        verb = verdict.success.verb if verdict.has_winners else "scores the most"
        yield f"{name} {verb}", simulation.win_probability[seat]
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
