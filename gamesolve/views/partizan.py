"""Conway's values in the views: a solution's headline, and the report of `gamesolve value`."""

from typing import Any

from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import number_text
from gamesolve.rules.partizan import SIDES
from gamesolve.solvers.conway.game_value import GameValue, short_text
from gamesolve.solvers.conway.meaning import LONGEST_IN_A_SENTENCE, who_wins, worth
from gamesolve.solvers.conway.printing import cut_short
from gamesolve.views.terminal import columns
from gamesolve.views.words import capitalised, move_phrase, seat_name

_RELATIONS = {
    "less": "less than",
    "equal": "equal to",
    "greater": "greater than",
    "confused": "confused with",
}


def value_headline(solution: Solution, value: GameValue, *, advice: bool) -> str:
    """Who wins, what the position is worth, and what the mover should do."""
    at_start = solution.history == ()
    outcome = who_wins(value, "starts" if at_start else "is to move")
    winner = seat_name(solution, solution.winner or 0)
    if value.outcome_class in "NP":
        outcome += f", so {winner} {'does' if value.outcome_class == 'N' else 'wins'}"
    elif winner not in SIDES:
        outcome = f"{capitalised(winner)} ({outcome.replace(' ', ') ', 1)}"
    text = f"{outcome}: the position is {worth(value)}."
    if advice and solution.winner == solution.to_move and solution.best_moves and solution.best_labels:
        phrase = move_phrase(solution, solution.best_moves[0], solution.best_labels[0])
        text += f" {capitalised(winner)} should {phrase}."
    return text


def value_dict(value: GameValue, other: GameValue | None, tax: GameValue | None) -> dict[str, Any]:
    """What `gamesolve value --json` prints."""
    details, weight = value.to_dict(), value.atomic_weight
    return {
        **details,
        "left_stop": number_text(value.left_stop),
        "right_stop": number_text(value.right_stop),
        "atomic_weight": None if weight is None else str(weight),
        "comparison": None if other is None else value.compare(other),
        "cooled": None if tax is None else str(value.cooled(tax)),
        "notes": list(cut_short(details["canonical_form"])),
    }


def value_text(
    value: GameValue, report: dict[str, Any], other: GameValue | None, tax: GameValue | None
) -> str:
    """The same report, for people."""
    paragraphs = [f"{who_wins(value)}: the game is {worth(value)}."]
    if other is not None:
        paragraphs[0] += (
            f"\nIt is {_RELATIONS[report['comparison']]} {short_text(other, LONGEST_IN_A_SENTENCE)}."
        )
    names = {key: key.replace("_", " ") for key in report if key not in ("comparison", "notes")}
    names["cooled"] = f"cooled by {tax}"
    paragraphs.append(columns([name, report[key]] for key, name in names.items() if report[key] is not None))
    return "\n\n".join([*paragraphs, *(f"Note: {note}" for note in report["notes"])])
