"""Giving each position of a partizan game its canonical form."""

from collections.abc import Iterable
from contextlib import suppress
from time import process_time
from typing import Final, cast

from attrs import evolve

from gamesolve.errors import LimitError
from gamesolve.rules.blame import blaming
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.conway.forms import MOST_DEPTH, Form, TooDeep
from gamesolve.solvers.conway.game_value import DETAILS, GameValue, form_of, value_of
from gamesolve.solvers.conway.typed_game import CanonicalForm
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem, StateWithLine
from gamesolve.solvers.sums.remarks import remarks_on
from gamesolve.solvers.sums.valuation import MISERE, NoValue, Valuation
from gamesolve.solvers.verification import states_to_test

MOST_MOVES_EXPLORED: Final = 10_000
"""A game with no more moves than this is also explored whole, which tells how long play lasts."""

_MOST_PARTS_EXPLORED = 3000
_MOST_PARTS_CHECKED = 20_000


def valued_answers(problem: Problem) -> Answers:
    """Answers with either player to move. A game is declined if valuing it meets a cycle or the like."""
    try:
        return _answers(problem)
    except TooDeep:
        raise NoValue(f"its value is nested over {MOST_DEPTH:,} deep, which is the limit") from None


def _answers(problem: Problem) -> Answers:
    rules, valuation = problem.rules, _valued(problem)

    def game_value(position: Position) -> GameValue | None:
        with suppress(NoValue, TooDeep):
            return None if (form := valuation.of(position.state)) is None else value_of(form)
        return None

    def evaluate(position: Position) -> Evaluation | None:
        state, seat = position.state, position.seat or 0
        try:
            payoff = 1 if valuation.wins_moving_first(state, seat) == (seat == 0) else -1
        except (NoValue, TooDeep):
            return None
        with blaming(state):
            finished = not rules.stage(state, seat).moves
        return Evaluation.sure((payoff, -payoff), 0 if finished else None)

    answers = Answers(evaluate=evaluate)
    if len(valuation) <= _MOST_PARTS_EXPLORED and (states := _states_if_few(problem)):
        from gamesolve.solvers.induction.solver import Induction

        for state in reversed(states):
            valuation.check(state)
        answers = Induction().solve(problem)
    return evolve(answers, game_value=game_value, remark=lambda at: remarks_on(rules, valuation, at))


def without_values(answers: Answers, reason: str | None) -> Answers:
    """Another solver's answers to a partizan game, with the reason why this one refused it, if it did."""

    def remark(position: Position) -> Remarks:
        remarks = answers.remark(position) if answers.remark else Remarks()
        return evolve(remarks, details={**dict.fromkeys(DETAILS), **remarks.details})

    note = f"No Conway value is given, as {reason}."
    if reason in (MISERE, "it has a cycle"):
        note += " Values are for games that must end, and that whoever cannot move loses."
    return evolve(answers, remark=remark, notes=[*answers.notes, *([note] if reason else [])])


def check_values(rules: Rulebook, states: Iterable[StateWithLine]) -> None:
    """Hold `parts` and `negative` against the moves at some states, each with its line of play.

    The states with the smallest futures should come first, since checking stops at a limit.
    """
    valuation = Valuation(rules, _MOST_PARTS_CHECKED)
    with suppress(NoValue, LimitError):
        for state, line in states:
            valuation.check(state, line)
    with suppress(NoValue, LimitError):
        for state in list(valuation.sample):
            valuation.check(state)


class _OwnValue(Valuation):
    """Where states are values, none need be worked out. That of 10^9 would take as many steps."""

    def of(self, state: AnyState) -> Form:
        return form_of(cast(GameValue, state))

    def summands(self, state: AnyState) -> list[Form]:
        return [form_of(cast(GameValue, state))]


def _valued(problem: Problem) -> Valuation:
    kind = _OwnValue if type(problem.game) is CanonicalForm else Valuation
    began, valuation = process_time(), kind(problem.rules, problem.settings.max_states)
    valuation.of(problem.root.state)
    seconds = process_time() - began
    for state in list(valuation.sample):
        valuation.check(state)
    # Valuing parts alone might never meet a sum.
    for state, line in states_to_test(problem, seconds) if valuation.has_claims else ():
        valuation.check(state, line)
    valuation.check(problem.root.state)
    return valuation


def plainly_unsuited(rules: Rulebook) -> str | None:
    """Why the theory does not apply to a partizan game, as far as that shows without playing it."""
    if rules.partizan is not None and rules.partizan.misere:
        return MISERE
    if rules.reward or rules.discount != 1:
        return f"it has {'rewards' if rules.reward else 'a discount'}"
    return "a seat is fixed" if rules.fixed_policies else None


def _states_if_few(problem: Problem) -> list[AnyState]:
    """The states that alternating play reaches, the nearest first; none if the game is large."""
    rules, moves_left = problem.rules, MOST_MOVES_EXPLORED
    positions, met = [problem.root], {problem.root}
    for position in positions:
        with blaming(position.state):
            moves = rules.stage(*position).moves
            moves_left -= len(moves)
            if moves_left < 0 or len(positions) > (problem.settings.max_states or len(positions)):
                return []
            for move in moves:
                if (following := rules.representative(rules.play(position, move))) not in met:
                    met.add(following)
                    positions.append(following)
    return list(dict.fromkeys(position.state for position in positions))
