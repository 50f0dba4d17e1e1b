"""The answer in a sentence."""

from functools import partial

from gamesolve.results.choosing import name_of_play
from gamesolve.results.positions import (
    dead_end_note_of,
    finish_chance,
    knows_only_winner,
    table_of,
    tree_node,
    was_searched,
)
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, Verdict, verdict_of
from gamesolve.rules.protocol import SIMULTANEOUS
from gamesolve.views.formulas import formulas_headline
from gamesolve.views.words import (
    amount_text,
    capitalised,
    chance_text,
    counted,
    equilibria_text,
    joined,
    move_phrase,
    seat_name,
    shares_text,
)


def headline(solution: Solution, *, advice: bool = True) -> str:
    return " ".join(
        filter(None, [_claim(solution, advice), dead_end_note_of(solution), proviso_of(solution)])
    )


def proviso_of(solution: Solution) -> str | None:
    """What a search could not prove, and its answer must not be read without."""
    return solution.details.get("proviso") if was_searched(solution) and not solution.finished else None


def _claim(solution: Solution, advice: bool) -> str:
    verdict = verdict_of(solution)
    if solution.game_value is not None and not (solution.finished and solution.history):
        from gamesolve.views.partizan import value_headline

        return value_headline(solution, solution.game_value, advice=advice)
    if not finish_chance(solution):
        return _failure(solution)
    if solution.finished:
        return f"The game is over: {_ending(solution, verdict)}."
    if _horizon(solution) is not None or (solution.value is None and knows_only_winner(solution)):
        return _what_can_be_forced(solution, verdict, advice)
    if solution.value is None:
        return _without_value(solution)
    return capitalised(_answer(solution, verdict)) + (_advice(solution, verdict) if advice else "") + "."


def shows_value(solution: Solution) -> bool:
    """Whether the headline gives the value, or gives chances of winning and losing that imply it."""
    verdict = verdict_of(solution)
    odds = solution.value and _odds(solution, verdict)
    return not odds or _answer(solution, verdict) != odds or verdict.chances_tell_value


def worth_text(solution: Solution, verdict: Verdict) -> str:
    if verdict.has_winners and verdict.value == (0, 0):
        return "the game is fair: its value is 0"
    return f"the game is worth {shares_text(solution, solution.value or ())}"


def _ending(solution: Solution, verdict: Verdict) -> str:
    if verdict.result is None:
        return f"it pays {shares_text(solution, solution.value or ())}"
    if verdict.is_puzzle:
        return f"the puzzle is {verdict.result.label}"
    if verdict.seat is None:
        return f"it is {verdict.result.noun}{_score(verdict)}"
    done = "has won" if verdict.result is Result.WIN else "has lost"
    return f"{seat_name(solution, verdict.seat)} {done}{_score(verdict)}"


def _horizon(solution: Solution) -> int | None:
    """How far a search looked, where that was not far enough to find the value."""
    if not was_searched(solution) or solution.value is not None:
        return None
    return solution.details.get("within")


def _what_can_be_forced(solution: Solution, verdict: Verdict, advice: bool) -> str:
    if solution.winner is not None:
        who, length = capitalised(seat_name(solution, solution.winner)), _length(solution, verdict)
        goal = "a payoff above 0" if solution.players == 1 else "a higher payoff than the other's"
        goal = verdict.success.noun if verdict.has_winners else goal
        # Without a value no move is known to be best. One is known only to force this.
        is_to_move = advice and solution.winner == solution.to_move
        move = _move_to_play(solution, solution.winner) if is_to_move else ""
        return f"{who} can force {goal}{length}{move and f': {move}'}."
    if (horizon := _horizon(solution)) is None:
        return f"{capitalised(seat_name(solution, 0))} cannot finish with a payoff of 0 or more."
    if solution.players == 1:
        return f"The puzzle cannot be solved within {counted(horizon, 'move')}."
    return f"Neither player can force {Result.WIN.noun} within {counted(horizon, 'move')}."


def _failure(solution: Solution) -> str:
    if solution.finished:
        return "The game is over, and was not finished."
    where = " from here" * (solution.history != ())
    return f"{'The policy does not' if solution.fixed_policies else 'There is no way to'} finish{where}."


def _without_value(solution: Solution) -> str:
    if finish_chance(solution) < 1:
        return "Play that fails to finish may cost without end, so the game has no value."
    if node := tree_node(solution):
        from gamesolve.views.tree_text import equilibria_headline

        return equilibria_headline(solution, node)
    if solution.equilibria is None:
        return (
            formulas_headline(solution)
            if solution.details.get("formulas")
            else "The game has no single value."
        )
    all_pure = all(
        len(mix) == 1 or seat in solution.fixed_policies
        for each in solution.equilibria
        for seat, mix in enumerate(each.strategies)
    )
    kind = "pure" if solution.players > 2 and all_pure else "known"
    kind = "extreme" if solution.equilibria_complete else kind
    listed = f"The game has {equilibria_text(len(solution.equilibria), kind)}"
    return listed + (
        ", and so no single value." if solution.equilibria_complete else "; there may be others."
    )


def _answer(solution: Solution, verdict: Verdict) -> str:
    result = verdict.result
    if verdict.is_puzzle and result:
        return _puzzle_answer(solution, verdict)
    is_uneven = len(set(verdict.value or ())) > 1
    if result is Result.ENDLESS and (is_uneven or not verdict.has_winners):
        return f"{name_of_play(table_of(solution))} never ends, and {worth_text(solution, verdict)}"
    plain_draw = result is Result.ENDLESS and verdict.value_is_plain
    if not plain_draw and (solution.to_move == SIMULTANEOUS or not _chances_come_first(solution, verdict)):
        return worth_text(solution, verdict)
    if result is None:
        return _odds(solution, verdict) or worth_text(solution, verdict)
    if verdict.seat is not None:
        return f"{verdict.phrase(partial(seat_name, solution))}{_length(solution, verdict)}{_score(verdict)}"
    play = name_of_play(table_of(solution))
    if result is Result.TIE:
        return f"{play} ends in {result.noun}{_length(solution, verdict, 'after')}{_score(verdict)}"
    return f"{play} {result.verb}" + ", so the game is a draw" * verdict.is_draw


def _puzzle_answer(solution: Solution, verdict: Verdict) -> str:
    if verdict.result is Result.SOLVED:
        return f"the puzzle is solved{_length(solution, verdict)}{_score(verdict)}"
    where = " from here" * (solution.history != ())
    if solution.fixed_policies:
        return f"the policy does not solve the puzzle{where}"
    return f"the puzzle cannot be solved{where}"


def _length(solution: Solution, verdict: Verdict, word: str = "in") -> str:
    if solution.plies is not None:
        return f" {word} {counted(solution.plies, 'move')}"
    if solution.players == 1 and verdict.winner is not None and solution.expected_moves is not None:
        return f" {word} {amount_text(solution.expected_moves)} moves on average"
    return ""


def _chances_come_first(solution: Solution, verdict: Verdict) -> bool:
    """Whether who wins is known, and is more to the point than the value."""
    return verdict.chances_tell_value if solution.players == 1 else None not in (verdict.wins, verdict.losses)


def _odds(solution: Solution, verdict: Verdict) -> str | None:
    if (odds := verdict.odds()) is None:
        return None
    result, chances = odds
    first, *others = sorted(range(solution.players), key=lambda seat: -chances[seat])
    return joined(
        [
            f"{seat_name(solution, first)} {result.verb} with probability {chance_text(chances[first])}",
            *(f"{seat_name(solution, seat)} with {chance_text(chances[seat])}" for seat in others),
        ]
    )


def _score(verdict: Verdict) -> str:
    if verdict.value_is_plain:
        return ""
    return f", with {verdict.payoff_word()} {joined(map(amount_text, verdict.value or ()))}"


def _advice(solution: Solution, verdict: Verdict) -> str:
    mover = solution.to_move
    if not isinstance(mover, int) or verdict.result_for(mover) in (Result.LOSS, Result.UNSOLVED):
        return ""
    if not (phrase := _move_to_play(solution, mover)):
        return ""
    if verdict.winner == mover or solution.players == 1:
        return f": {phrase}"
    return f". {capitalised(seat_name(solution, mover))} should {phrase}"


def _move_to_play(solution: Solution, mover: int) -> str:
    """Empty unless the mover is free to choose, and has one move to play."""
    strategies = solution.strategies
    if not strategies or not solution.best_moves or not solution.best_labels:
        return ""
    if mover in solution.fixed_policies or len(strategies[mover]) > 1:
        return ""
    (label,) = strategies[mover]
    if solution.information_sets is not None:
        # `describe` is given the whole state, which the mover may not see.
        return ""
    return move_phrase(solution, solution.best_moves[solution.best_labels.index(label)], label)
