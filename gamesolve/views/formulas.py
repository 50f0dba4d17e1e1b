"""A solution whose probabilities are symbolic, in words."""

from typing import Final

from gamesolve.results.solution import Solution
from gamesolve.views.terminal import one_line
from gamesolve.views.words import capitalised, joined, seat_name

_LONGEST_IN_HEADLINE: Final = 80
_LONGEST_SHOWN: Final = 2000
_MOST_SEATS: Final = 24


def formulas_headline(solution: Solution) -> str:
    details = solution.details
    formula, length = details["formulas"][0], details.get("expected_moves_formula")
    if solution.winner is not None and length and len(length) <= _LONGEST_IN_HEADLINE:
        return f"{capitalised(seat_name(solution, solution.winner))} wins in {length} moves on average."
    if len(formula) <= _LONGEST_IN_HEADLINE:
        return _seat_sentence(solution, 0)
    return f"The answer is a formula in {joined(details.get('symbols', ())) or 'the symbols'}."


def formulas_text(solution: Solution) -> str:
    """Every formula that the headline leaves out; nothing for a solution in numbers."""
    details = solution.details if solution.value is None else {}
    if not details.get("formulas"):
        return ""
    lines = [_seat_sentence(solution, seat) for seat in range(min(solution.players, _MOST_SEATS))]
    if solution.winner is not None:
        lines = []
    if solution.players > _MOST_SEATS:
        lines.append("--json has every seat.")
    values = details.get("value_formulas")
    if values and solution.players == 1 and details["formulas"] != values:
        lines.append(f"The value is {_shown(values[0])}.")
    for key, sentence in (
        ("tie_formula", "The chance of a tie is {}."),
        ("endless_formula", "The chance that play never ends is {}."),
        ("expected_moves_formula", "Play lasts {} moves on average."),
    ):
        if details.get(key) not in (None, "0"):
            lines.append(sentence.format(_shown(details[key])))
    headline = formulas_headline(solution)
    return "\n".join(one_line(line) for line in lines if line != headline)


def _seat_sentence(solution: Solution, seat: int) -> str:
    name, formula = seat_name(solution, seat), _shown(solution.details["formulas"][seat])
    if solution.details.get("formulas_of") == "value":
        return f"The game is worth {formula} to {name}."
    return f"{capitalised(name)} wins with probability {formula}."


def _shown(formula: str) -> str:
    return (
        formula
        if len(formula) <= _LONGEST_SHOWN
        else f"(a formula of {len(formula):,} characters: see --json)"
    )
