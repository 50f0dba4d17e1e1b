"""Hints during a game, and the review after it."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.views.play.opponent import strategies_against
from gamesolve.views.play.typed_moves import phrase_of
from gamesolve.views.standings import sole_loser
from gamesolve.views.words import amount_text, chance_text, counted, joined, mix_text

_LONGEST_FIGURE = 7
_CERTAIN_ENDS = ("a win", "a loss", "a tie", "an endless draw")


class Mistake(NamedTuple):
    number: int
    """Which of the person's own moves it was, from 1."""
    cost: Figure
    played: str
    better: str
    before: str
    after: str


def hint(solution: Solution, seat: int) -> str:
    mix = strategies_against(solution, seat)[seat]
    advice = mix_text(mix) if solution.options else phrase_of(solution, next(iter(mix)))
    if solution.value is None:
        return f"Hint: {advice}, which suits the equilibrium that the computer plays."
    length = f" in {counted(solution.plies, 'move')}" if solution.plies and not solution.options else ""
    return f"Hint: {advice}. Best play gives you {prospect(solution, seat)}{length}."


def prospect(solution: Solution, seat: int) -> str:
    """What best play brings a seat, such as "a win"."""
    assert solution.value is not None
    value, wins, losses = solution.value[seat], solution.win_probability, solution.loss_probability
    if wins and losses and abs(float(value) - float(wins[seat] - losses[seat])) < 1e-6:
        if solution.winner == seat:
            return "a win"
        if sole_loser(solution) == seat:
            return "a loss"
        if solution.tie_probability == 1:
            return "a tie"
        if solution.endless_probability == 1:
            return "an endless draw"
        if 0 < wins[seat] < 1:
            return f"a winning chance of {_brief(chance_text(wins[seat]))}"
    if value == -1 and solution.winner not in (None, seat):
        return "a loss"
    return "a win" if value == 1 and solution.winner == seat else _worth(value)


def judge(before: Solution, after: Solution, seat: int, label: str, number: int) -> Mistake | None:
    """What a move gave away. A simultaneous move is judged against the others' mixes, not against luck."""
    if before.options:
        worths = _worths_against_mixes(before, seat)
        better = max(worths, key=worths.__getitem__, default=label)
        if not worths or not _is_less(worths[label], worths[better], before):
            return None
        cost = worths[better] - worths[label]
        return Mistake(number, cost, label, better, _worth(worths[better]), _worth(worths[label]))
    if not (before.value and after.value and before.best_labels):
        return None
    was, now = before.value[seat], after.value[seat]
    if not _is_less(now, was, before):
        return None
    prospects = prospect(before, seat), prospect(after, seat)
    if prospects[0] == prospects[1]:
        prospects = _worth(was), _worth(now)
    phrases = phrase_of(before, label), phrase_of(before, before.best_labels[0])
    return Mistake(number, was - now, *phrases, *prospects)


def review(mistakes: Sequence[Mistake]) -> str:
    """Names the costliest mistake, and of equals the first."""
    worst = max(mistakes, key=lambda each: each.cost)
    decisive = worst.before in _CERTAIN_ENDS and worst.after in _CERTAIN_ENDS
    verdict = "threw the game away" if decisive else "cost the most" if mistakes[1:] else "was a mistake"
    text = (
        f"Your {_ordinal(worst.number)} move ({worst.played}) {verdict}: "
        f"it turned {worst.before} into {worst.after}. The best move was: {worst.better}."
    )
    if others := [_ordinal(each.number) for each in mistakes if each is not worst]:
        text += f" Your {joined(others)} gave something away too."
    return text


def _worths_against_mixes(solution: Solution, seat: int) -> dict[str, Figure]:
    mixes = strategies_against(solution, seat)
    worths: dict[str, Figure] = {}
    for labels, move in zip(product(*solution.options or ()), solution.moves or (), strict=False):
        if move.value is None:
            return {}
        chance = prod([mixes[other].get(label, 0) for other, label in enumerate(labels) if other != seat])
        worths[labels[seat]] = worths.get(labels[seat], 0) + chance * move.value[seat]
    return worths


def _is_less(got: Figure, possible: Figure, solution: Solution) -> bool:
    if solution.error is None:
        return got < possible
    # Mixes in floats are less accurate than the value that they guarantee.
    error = solution.error**0.5 if solution.options else solution.error
    return got < possible - 2 * error * max(1.0, abs(float(possible)))


def _worth(value: Figure) -> str:
    return f"a value of {_brief(amount_text(value))}"


def _brief(text: str) -> str:
    """Of "figure (rounded)", just the rounded part where the figure is too long to take in."""
    figure, _, rounded = text.partition(" (")
    return rounded.removesuffix(")") if rounded and len(figure) > _LONGEST_FIGURE else text


def _ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"
