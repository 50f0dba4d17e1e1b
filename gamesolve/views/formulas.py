"""A solution whose probabilities are symbolic, in words."""

from collections.abc import Sequence
from typing import Final

from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.views.terminal import one_line
from gamesolve.views.words import capitalised, joined, seat_name

_LONGEST_IN_HEADLINE: Final = 80
_LONGEST_SHOWN: Final = 2000
_MOST_SEATS: Final = 24


def formulas_by_seat(solution: Solution) -> tuple[Sequence[str], Result | None]:
    """Each seat's formula, and the result that it is the chance of; None if it is the seat's value."""
    details, verdict = solution.details, verdict_of(solution)
    if details.get("formulas_of") == "value":
        return details["formulas"], None
    if not verdict.has_winners and details.get("value_formulas"):
        return details["value_formulas"], None
    return details["formulas"], Result.WIN


def formulas_headline(solution: Solution) -> str:
    details, verdict = solution.details, verdict_of(solution)
    formula, length = formulas_by_seat(solution)[0][0], details.get("expected_moves_formula")
    if verdict.winner is not None and length and len(length) <= _LONGEST_IN_HEADLINE:
        winner = capitalised(seat_name(solution, verdict.winner))
        return f"{winner} {verdict.success.verb} in {length} moves on average."
    if len(formula) <= _LONGEST_IN_HEADLINE:
        return _seat_sentence(solution, 0)
    return f"The answer is a formula in {joined(details.get('symbols', ())) or 'the symbols'}."


def formulas_text(solution: Solution) -> str:
    """Every formula that the headline leaves out; nothing for a solution in numbers."""
    details = solution.details if solution.value is None else {}
    if not details.get("formulas"):
        return ""
    lines = [_seat_sentence(solution, seat) for seat in range(min(solution.players, _MOST_SEATS))]
    verdict = verdict_of(solution)
    if verdict.winner is not None:
        lines = []
    if solution.players > _MOST_SEATS:
        lines.append("--json has every seat.")
    values = details.get("value_formulas")
    if values and solution.players == 1 and formulas_by_seat(solution)[0] != values:
        lines.append(f"The value is {_shown(values[0])}.")
    can_tie = verdict.has_winners and solution.players > 1
    for key, sentence in (
        *[("tie_formula", f"The chance of {Result.TIE.noun} is {{}}.")] * can_tie,
        ("endless_formula", "The chance that play never ends is {}."),
        ("expected_moves_formula", "Play lasts {} moves on average."),
    ):
        if details.get(key) not in (None, "0"):
            lines.append(sentence.format(_shown(details[key])))
    headline = formulas_headline(solution)
    return "\n".join(one_line(line) for line in lines if line != headline)


def _seat_sentence(solution: Solution, seat: int) -> str:
    formulas, result = formulas_by_seat(solution)
    name, formula = seat_name(solution, seat), _shown(formulas[seat])
    if result is None:
        return f"The game is worth {formula} to {name}."
    return f"{capitalised(name)} {result.verb} with probability {formula}."


def _shown(formula: str) -> str:
    return (
        formula
        if len(formula) <= _LONGEST_SHOWN
        else f"(a formula of {len(formula):,} characters: see --json)"
    )
