"""Solvers for targets too far to explore. Each judges a position by the distance left."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import inf

from gamesolve import LimitError
from gamesolve.toolkit import Answers, Evaluation, Position, Problem, least_missing

from .division import Division
from .rules import AddUpRules

FARTHEST_EXPLORED = 100_000
MOST_MOVES_EXPLORED = 1_000_000

Judgement = tuple[bool, int | None]
"""Whether the mover wins, and in how many moves if that is known."""
Verdicts = Callable[[int, int, int], Judgement]
"""From the distance, the seat and the step just played. They know of no opening."""


class DivisionSolver:
    """For steps of 1 to k, at any target."""

    name = "division"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        return _refusal(problem) or (None if Division.of(problem.game) else "its steps are not simply 1 to k")

    def solve(self, problem: Problem) -> Answers:
        """Answers by one division for each position."""
        division = Division.of(problem.game)
        assert division
        return _Judge(problem, division.verdict, division).answers()


class SieveSolver:
    """For any other steps, at any target once a period is proved."""

    name = "sieve"

    def refusal(self, problem: Problem) -> str | None:
        """None to take the problem; else why not."""
        return _refusal(problem)

    def solve(self, problem: Problem) -> Answers:
        """Answers with the number of moves where that is affordable, and else only with who wins."""
        return _Judge(problem, _verdicts(problem.game)).answers()


def _verdicts(game: AddUpRules) -> Verdicts:
    from .halving import Halving
    from .remoteness import Remoteness
    from .sieve import is_lost, sieved

    if game.no_complement:
        return _by_winning_steps(game)
    if Remoteness.affordable(game):
        return Remoteness(game).verdict
    if game.reach > 2 * (game.one_to or 0) and (halving := Halving.of(game)):
        return halving.verdict
    if not (table := sieved(game)).covers(game.reach):
        raise _out_of_reach(game, len(table))
    return lambda distance, seat, last: (not is_lost(table.entry(distance, seat), last), None)


def _by_winning_steps(game: AddUpRules) -> Verdicts:
    from .winning_steps import MOST_MOVES, WinningSteps

    found = WinningSteps.of(game, game.reach)
    if not found.covers(game.reach - bool(game.opening)):
        raise LimitError(
            f"With --no-complement a period is sought for {MOST_MOVES:,} operations, and none turned up. "
            "Choose a nearer target, or --solver induction."
        )
    return lambda distance, *rest: (found.mover_wins(game.state_at(game.last_total - distance, *rest)), None)


def _refusal(problem: Problem) -> str | None:
    game: AddUpRules = problem.game
    distance = game.last_total - game.total(problem.root.state)
    if game.players != 2 or game.rationed or problem.fixed_seats:
        return "it needs two players, no supply and no fixed seat"
    if game.multiplies:
        return "a step multiplies"
    if game.forbidden:
        return "a total is forbidden"
    choices = max(len(game.offered(0)), len(game.offered(1)))
    moves = distance * choices * (min(choices, distance) if game.bars_steps else 1)
    if problem.settings.solver is None and distance <= FARTHEST_EXPLORED and moves <= MOST_MOVES_EXPLORED:
        return "it is small enough to explore"
    return None


def _out_of_reach(game: AddUpRules, searched: int) -> LimitError:
    from . import sieve

    limit = sieve.FARTHEST_WITH_NO_REPEAT if game.no_repeat else sieve.FARTHEST
    if not all(steps.finite for steps in game.step_sets):
        why = "No period can be proved for an infinite set of steps"
    elif searched:
        why = f"No period turned up within {searched - 1:,} distances"
    else:
        why = "No period can be proved with steps so many or so large"
    return LimitError(
        f"{why}, and the target is past the search limit of {limit:,} distances or "
        f"{sieve.MOST_MARKS:,} operations. Choose a nearer target."
    )


class _Judge:
    """Answers for any position, from verdicts by distance."""

    def __init__(self, problem: Problem, by_distance: Verdicts, division: Division | None = None) -> None:
        self._game: AddUpRules = problem.game
        self._root, self._by_distance, self._division = problem.root.state, by_distance, division

    def answers(self) -> Answers:
        game = self._game
        normal_play = not (game.misere or game.partizan or game.no_complement or game.overshoot == "loses")
        return Answers(
            evaluate=self._evaluate,
            seats=(lambda state: [game.seat(state)]) if game.partizan else None,
            seats_alike=not game.partizan,
            grundy=(lambda position: self._grundy(position.state)) if normal_play else None,
        )

    def _evaluate(self, position: Position) -> Evaluation:
        state = position.state
        self._game.check_state(state)
        wins, plies = self._verdict(state)
        payoff = 1 if wins == (position.seat == 0) else -1
        return Evaluation.sure(
            (payoff, -payoff), plies, ranks=self._ranks(state, wins) if plies != 0 else None
        )

    def _verdict(self, state: int) -> Judgement:
        game = self._game
        distance = game.last_total - game.total(state)
        if distance <= 0:
            return (game.overshoot == "loses" if distance else game.misere), 0
        if not self._is_opening(state):
            return self._by_distance(distance, game.seat(state), game.last_step(state))
        if not (replies := self._replies(state)):
            return game.misere, 0
        they_win, plies = min(replies, key=_preference)
        return not they_win, None if plies is None else plies + 1

    def _is_opening(self, state: int) -> bool:
        return self._game.opening is not None and self._game.total(state) == self._game.first_total

    def _replies(self, state: int) -> list[Judgement]:
        return [self._verdict(self._game.added(state, step)) for step in self._game.steps_at(state)]

    def _ranks(self, state: int, wins: bool) -> Sequence[Sequence[int]] | None:
        """The best moves, where that saves evaluating up to millions of them one by one."""
        division, distance = self._division, self._game.last_total - self._game.total(state)
        if division and distance > 2 * division.round and not self._is_opening(state):
            step = (distance - division.goal) % division.round
            return ((step - 1,),) if wins else (range(division.round - 1),)
        if state != self._root:
            return None
        ranks: dict[Judgement, list[int]] = {}
        for place, reply in enumerate(self._replies(state)):
            if reply[0] != wins:
                ranks.setdefault(reply, []).append(place)
        return tuple(tuple(ranks[reply]) for reply in sorted(ranks, key=_preference))

    def _grundy(self, state: int) -> int | None:
        game = self._game
        if not self._verdict(state)[0]:
            return 0
        if self._is_opening(state):
            options = {self._grundy(game.added(state, step)) for step in game.steps_at(state)}
            return None if None in options else least_missing(options)
        distance = game.last_total - game.total(state)
        if self._division:
            return distance % self._division.round
        return self._grundy_table(distance, game.last_step(state))

    @cached_property
    def _grundy_table(self) -> Callable[[int, int], int | None]:
        from .grundy import GrundyTable

        return GrundyTable(self._game).value


def _preference(reply: Judgement) -> tuple[bool, float]:
    """A sort key for moves by what they leave the opponent: faster wins and slower losses first."""
    they_win, plies = reply
    length = inf if plies is None else plies
    return they_win, -length if they_win else length
