"""Hints during a game, and the review after it."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.views.play.opponent import strategies_against
from gamesolve.views.play.typed_moves import phrase_of
from gamesolve.views.words import amount_text, chance_text, counted, joined, mix_text

_LONGEST_FIGURE = 7


class Outlook(NamedTuple):
    """What best play brings a seat."""

    text: str
    result: Result | None = None
    """None if the text is of a chance or a value."""


class Mistake(NamedTuple):
    number: int
    """Which of the person's own moves it was, from 1."""
    cost: Figure
    played: str
    better: str
    before: Outlook
    after: Outlook


def hint(solution: Solution, seat: int) -> str:
    mix = strategies_against(solution, seat)[seat]
    advice = mix_text(mix) if solution.options else phrase_of(solution, next(iter(mix)))
    if solution.value is None:
        return f"Hint: {advice}, which suits the equilibrium that the computer plays."
    text, result = outlook(solution, seat)
    if result is Result.UNSOLVED:
        return "Hint: the puzzle cannot be solved from here."
    length = f" in {counted(solution.plies, 'move')}" if solution.plies and not solution.options else ""
    return f"Hint: {advice}. Best play gives you {text}{length}."


def outlook(solution: Solution, seat: int) -> Outlook:
    """A sure result, such as "a win", where that says as much as the value; else a chance, or the value."""
    assert solution.value is not None
    verdict, value = verdict_of(solution), solution.value[seat]
    result, wins, losses = verdict.result_for(seat), verdict.wins, verdict.losses
    told = wins and losses and abs(float(value) - float(wins[seat] - losses[seat])) < 1e-6
    if result is Result.ENDLESS and not verdict.is_draw:
        result = None
    if result and (told or verdict.is_puzzle or (result, value) in ((Result.WIN, 1), (Result.LOSS, -1))):
        return Outlook(result.noun, result)
    if told and wins and 0 < wins[seat] < 1:
        return Outlook(f"a winning chance of {_brief(chance_text(wins[seat]))}")
    return _worth(value)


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
    outlooks = outlook(before, seat), outlook(after, seat)
    if outlooks[0] == outlooks[1]:
        outlooks = _worth(was), _worth(now)
    phrases = phrase_of(before, label), phrase_of(before, before.best_labels[0])
    return Mistake(number, was - now, *phrases, *outlooks)


def review(mistakes: Sequence[Mistake]) -> str:
    """Names the costliest mistake, and of equals the first."""
    worst = max(mistakes, key=lambda each: each.cost)
    decisive = worst.before.result and worst.after.result
    effect = "threw the game away" if decisive else "cost the most" if mistakes[1:] else "was a mistake"
    text = (
        f"Your {_ordinal(worst.number)} move ({worst.played}) {effect}: "
        f"it turned {worst.before.text} into {worst.after.text}. The best move was: {worst.better}."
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


def _worth(value: Figure) -> Outlook:
    return Outlook(f"a value of {_brief(amount_text(value))}")


def _brief(text: str) -> str:
    """Of "figure (rounded)", just the rounded part where the figure is too long to take in."""
    figure, _, rounded = text.partition(" (")
    return rounded.removesuffix(")") if rounded and len(figure) > _LONGEST_FIGURE else text


def _ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"
