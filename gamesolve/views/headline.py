"""The answer in a sentence."""

from gamesolve.results.records import Figures
from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import SIMULTANEOUS
from gamesolve.views.formulas import formulas_headline
from gamesolve.views.standings import chances_tell_value, is_sure_tie, sole_loser
from gamesolve.views.words import (
    amount_text,
    capitalised,
    chance_text,
    counted,
    joined,
    move_phrase,
    seat_name,
)


def headline(solution: Solution, *, advice: bool = True) -> str:
    if solution.finished:
        return f"The game is over: {_ending(solution)}."
    if solution.value is None:
        return _without_value(solution)
    return capitalised(_verdict(solution)) + (_advice(solution) if advice else "") + "."


def shows_value(solution: Solution) -> bool:
    """Whether the headline gives the value, or gives chances of winning and losing that imply it."""
    odds = solution.value and _odds(solution)
    return not odds or _verdict(solution) != odds or chances_tell_value(solution)


def _ending(solution: Solution) -> str:
    if solution.winner is not None:
        return f"{seat_name(solution, solution.winner)} has won{_score(solution)}"
    if (loser := sole_loser(solution)) is not None:
        return f"{seat_name(solution, loser)} has lost{_score(solution)}"
    return f"it is a tie{_score(solution)}"


def _without_value(solution: Solution) -> str:
    if solution.equilibria is None:
        return (
            formulas_headline(solution)
            if solution.details.get("formulas")
            else "The game has no single value."
        )
    count = len(solution.equilibria)
    kind = "extreme" if solution.equilibria_complete else "pure" if solution.players > 2 else "known"
    listed = f"The game has {count or 'no'} {kind} equilibri{'um' if count <= 1 else 'a'}"
    return listed + (
        ", and so no single value." if solution.equilibria_complete else "; there may be others."
    )


def _verdict(solution: Solution) -> str:
    assert solution.value is not None
    plies, value = solution.plies, solution.value
    length = "" if plies is None else f" in {counted(plies, 'move')}"
    plain_draw = solution.endless_probability == 1 and not any(value)
    if not plain_draw and (solution.to_move == SIMULTANEOUS or not _is_contest(solution)):
        return worth_text(solution, value)
    if solution.winner is not None:
        if solution.players == 1 and plies is None and solution.expected_moves is not None:
            length = f" in {amount_text(solution.expected_moves)} moves on average"
        return f"{seat_name(solution, solution.winner)} wins{length}{_score(solution)}"
    if (loser := sole_loser(solution)) is not None:
        return f"{seat_name(solution, loser)} loses{length}{_score(solution)}"
    if is_sure_tie(solution):
        return f"best play ends in a tie{length.replace(' in ', ' after ')}{_score(solution)}"
    if solution.endless_probability == 1:
        return "best play never ends, so the game is a draw"
    return _odds(solution) or worth_text(solution, value)


def _is_contest(solution: Solution) -> bool:
    """Whether it is apt to speak of winning: the payoffs are a win and a loss, or play is certain."""
    if solution.players == 1:
        return chances_tell_value(solution)
    return None not in (solution.value, solution.win_probability, solution.loss_probability)


def _odds(solution: Solution) -> str | None:
    wins, losses = solution.win_probability or (), solution.loss_probability or ()
    one_loser = sum(losses) > sum(wins) + 1e-9 and solution.players > 2
    chances, verb = (losses, "loses") if one_loser else (wins, "wins")
    if not any(chances):
        return None
    first, *others = sorted(range(solution.players), key=lambda seat: -chances[seat])
    return joined(
        [
            f"{seat_name(solution, first)} {verb} with probability {chance_text(chances[first])}",
            *(f"{seat_name(solution, seat)} with {chance_text(chances[seat])}" for seat in others),
        ]
    )


def worth_text(solution: Solution, value: Figures) -> str:
    if len(value) == 2 and value[0] == value[1] == 0:
        return "the game is fair: its value is 0"
    shares = (f"{amount_text(each)} to {seat_name(solution, seat)}" for seat, each in enumerate(value))
    return f"the game is worth {joined(shares)}"


def _score(solution: Solution) -> str:
    value = solution.value or ()
    if set(value) == {-1, 1} or value in ((1,), (-1,)) or not any(value):
        return ""
    return f", with payoff{'s' * (len(value) > 1)} {joined(map(amount_text, value))}"


def _advice(solution: Solution) -> str:
    mover = solution.to_move
    if not isinstance(mover, int) or solution.winner not in (None, mover) or sole_loser(solution) == mover:
        return ""
    strategies = solution.strategies
    if not strategies or not solution.best_moves or not solution.best_labels:
        return ""
    if mover in solution.fixed_policies or len(strategies[mover]) > 1:
        return ""
    (label,) = strategies[mover]
    phrase = move_phrase(solution, solution.best_moves[solution.best_labels.index(label)], label)
    if solution.winner == mover or solution.players == 1:
        return f": {phrase}"
    return f". {capitalised(seat_name(solution, mover))} should {phrase}"
