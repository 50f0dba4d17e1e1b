"""Iterative deepening, for the quickest forced win in a game whose play need not end.

No horizon shows that a win never comes. So a draw, or that a puzzle has no solution, is proved by listing the
states, which is tried whenever the search has already cost about as much.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from attrs import evolve

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.rules.blame import blaming
from gamesolve.rules.checks.bounds import check_bound
from gamesolve.rules.endings import written_endings
from gamesolve.rules.lower_bound import bound_hook
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search.alpha_beta import MOST_DEPTH, STEP
from gamesolve.solvers.search.prover import Prover
from gamesolve.solvers.search.referee import Refused, WinReferee
from gamesolve.solvers.selection import run_solver

_LISTED_FIRST, _LISTED_NEXT, _BYTES_PER_STATE = 3000, 200_000, 500
_VISITS_PER_STATE, _GUIDED_VISITS_PER_STATE = 1, 10
_MOVES_TO_TRY_A_BOUND = 3000
_DETOUR = 2
"""A puzzle's other moves are followed this much farther than its solution: enough to take one back."""

_LISTED = "Play need not end, and the states were few enough to list, so the search did that."
_SIZES_DIFFER = "Wins pay different amounts. This is the quickest to force, and a slower one may pay more."
_SIZES_UNKNOWN = "This is the quickest to force, and a slower one may pay more."
_NO_VALUE = (
    "No value is given, as the source of `outcome` does not rule out an ending that pays more. It does where "
    "each `return` gives None or a named outcome, such as LAST_MOVER_WINS."
)
_GUIDED = "That no solution is shorter holds only if `moves_at_least` never overestimates."
_GUIDED_IN_VAIN = "That holds only if `moves_at_least` never overestimates."
_BOUND_TRIED = (
    "`moves_at_least` was consistent on every move that was tried, but it could not be tried on them all."
)


class Deepening:
    """A score here is `STEP` less the moves to a win for seat 0, or minus that for its loss."""

    def __init__(self, problem: Problem) -> None:
        if problem.rules.reward:
            raise Refused("it has cycles and rewards")
        self._problem, self._rules, self._within = problem, problem.rules, problem.settings.within
        self._referee = WinReferee(problem.rules)
        self._prover = Prover(problem, self._referee, STEP, counts_plies=True, has_horizon=True)
        self._endings = written_endings(problem.rules)
        self._root_horizon = self._horizon = 0

    def answers(self) -> Answers:
        problem = self._problem
        with blaming(problem.root.state, lambda: problem.line.labels):
            if self._within is not None:
                self._root_horizon, self._horizon = self._within, max(self._within - 1, 0)
            elif listed := self._settle_root():
                return evolve(listed, notes=[*listed.notes, _LISTED])
            # The moves are always reported, and a refusal must come before any answer does.
            for position in (problem.root, *self._children(problem.root)):
                self._score(position)
        check_bound(self._rules, problem.line, _MOVES_TO_TRY_A_BOUND)
        return Answers(evaluate=self._evaluate, remark=self._remark, compiled=self._prover.is_compiled)

    @property
    def total(self) -> Exact:
        """What the players shared in each ending that the search met."""
        return self._referee.total or 0

    def _settle_root(self) -> Answers | None:
        """Search until the root is won or lost, and set the horizons; or give a listing's answers."""
        root, prover = self._problem.root, self._prover
        most = max(prover.memory // _BYTES_PER_STATE, _LISTED_NEXT)
        sizes = sorted({_LISTED_NEXT, most})
        patience = _GUIDED_VISITS_PER_STATE if bound_hook(self._rules) else _VISITS_PER_STATE
        if listed := self._listed(_LISTED_FIRST):
            return listed
        while self._deepen(root, MOST_DEPTH):
            if sizes and prover.visits >= patience * sizes[0] and (listed := self._listed(sizes.pop(0))):
                return listed
        score, upper = prover.known(root)
        is_decided = score == upper != 0
        payoffs = self._referee.payoffs_met(score) if is_decided else None
        # A winner who gets no more than 0 may not want the win, if the unseen endings pay other totals.
        is_wanted = self._rules.players == 1 or self.total >= 0 or max(payoffs or (0,)) > 0
        if is_decided and is_wanted and (payoffs or self._problem.settings.winner_only):
            # Only a listing can show that no other win pays more. Without one, the win is given no value.
            if not self._payoffs(score) and _LISTED_NEXT in sizes and (listed := self._listed(_LISTED_NEXT)):
                return listed
            self._root_horizon = STEP - abs(score)
            self._horizon = self._root_horizon - 1 + _DETOUR * (self._rules.players == 1)
            return None
        if sizes and (listed := self._listed(most)):
            return listed
        if not is_decided:
            raise LimitError(
                f"No win can be forced in {MOST_DEPTH:,} moves, and the states are too many to list, so the "
                "search cannot tell how play ends. Raise --memory, or try it without --solver."
            )
        raise Refused(
            "play need not end, and its payoffs are more than a plain win or loss; --within finds the "
            "quickest win"
        )

    def _listed(self, most_states: int) -> Answers | None:
        problem, settings = self._problem, self._problem.settings
        most_states = min(most_states, settings.max_states or most_states)
        # A few states are not worth compiling, even where that is asked for.
        compiled = settings.compiled if most_states > _LISTED_FIRST else False
        settings = evolve(settings, solver="induction", winner_only=False, memory=None, cluster=None)
        settings = evolve(settings, max_states=most_states, compiled=compiled)
        try:
            return run_solver(Problem(problem.rules, problem.line, settings))[1]
        except (LimitError, UnsupportedError):
            return None

    def _deepen(self, position: Position, horizon: int) -> bool:
        """Try the quickest win or loss that is not yet ruled out. False if none is left to try."""
        lower, upper = self._prover.known(position)
        if lower == upper or STEP - max(upper, -lower) > min(horizon, MOST_DEPTH):
            return False
        self._prover.reaches(position, upper if upper >= -lower else lower + 1)
        return True

    def _horizon_of(self, position: Position) -> int:
        return self._root_horizon if position == self._problem.root else self._horizon

    def _score(self, position: Position) -> int:
        """0 if nobody can force a win by the horizon."""
        if (payoffs := self._rules.stage(*position).payoffs) is not None:
            return self._referee.points(payoffs)[0] * STEP
        horizon = self._horizon_of(position)
        while self._deepen(position, horizon):
            pass
        lower, upper = self._prover.known(position)
        return lower if lower == upper != 0 and STEP - abs(lower) <= horizon else 0

    def _children(self, position: Position) -> list[Position]:
        return [self._rules.play(position, move) for move in self._referee.stage(position).moves]

    def _payoffs(self, score: int) -> Payoffs | None:
        return self._referee.payoffs(score, self._endings)

    def _evaluate(self, position: Position) -> Evaluation:
        if (payoffs := self._rules.stage(*position).payoffs) is not None:
            return Evaluation.sure(payoffs, 0)
        if not (score := self._score(position)):
            return Evaluation(value=None)
        plies, ranks = STEP - abs(score), _LazyRanks(lambda: self._ranks(position, score))
        if payoffs := self._payoffs(score):
            return Evaluation.sure(payoffs, plies, ranks=ranks)
        winner = 0 if score > 0 else 1 if self._rules.players == 2 else None
        return Evaluation(value=None, winner=winner, plies=plies, ranks=ranks)

    def _ranks(self, position: Position, score: int) -> list[list[int]]:
        """The moves that are known to keep a win or a loss, by the score that each leads to."""
        places: dict[int, list[int]] = {}
        with blaming(position.state):
            for place, child in enumerate(self._children(position)):
                if (following := self._score(child)) * score > 0:
                    places.setdefault(following, []).append(place)
            return [places[each] for each in sorted(places, reverse=self._referee.judge(position)[0] == 0)]

    def _remark(self, position: Position) -> Remarks:
        if not (children := self._children(position)):
            return Remarks()
        horizon, score = self._horizon_of(position), self._score(position)
        is_guided = bool(bound_hook(self._rules))
        notes, provisos = [_BOUND_TRIED] * is_guided, []
        if not score:
            subject = "No solution is reached" if self._rules.players == 1 else "No win is forced"
            notes.insert(0, f"{subject} within {_moves(horizon)}. The search looked no farther.")
            return _remarks(notes, [_GUIDED_IN_VAIN] * is_guided, horizon)
        if is_guided and score > 0:
            provisos.append(_GUIDED)
        if is_vague := self._payoffs(score) is None:
            sizes_differ = self._referee.payoffs_met(score) is None
            provisos.append(_SIZES_DIFFER if sizes_differ else _SIZES_UNKNOWN)
            notes += [] if sizes_differ else [_NO_VALUE]
        if any(self._evaluate(child).plies is None for child in children):
            notes.append(
                f"A move that is not settled forces no win or loss within {_moves(self._horizon + 1)}, but "
                "may do so later. --within looks farther."
            )
        return _remarks(notes, provisos, horizon if is_vague or self._within else None)


def _remarks(notes: list[str], provisos: list[str], horizon: int | None) -> Remarks:
    """A proviso is part of the answer, and stands in its headline."""
    details: dict[str, object] = {} if horizon is None else {"within": horizon}
    if provisos:
        details["proviso"] = " ".join(provisos)
    return Remarks(notes=[*notes, *provisos], details=details)


class _LazyRanks(Sequence[list[int]]):
    """A list that is made when it is first read. Ranking a position's moves searches each of them."""

    def __init__(self, make: Callable[[], list[list[int]]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> list[list[int]]:
        return self._make()

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, place: Any) -> Any:
        return self._items[place]


def _moves(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}"
