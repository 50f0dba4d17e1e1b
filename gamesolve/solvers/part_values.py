"""Sums of impartial games, solved from their parts by the theorem of Sprague and Grundy.

A part's Grundy value is the least whole number that none of its moves leads to, its mex. A sum's is the
exclusive or of its parts', and the mover wins unless that is 0. So only parts are explored, never their sums.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import xor
from time import process_time

from attrs import evolve

from gamesolve.errors import LimitError
from gamesolve.graph.grundy import least_missing
from gamesolve.graph.limits import check_memory, check_size
from gamesolve.progress import report_progress
from gamesolve.rules.blame import Fault, blaming, brief
from gamesolve.rules.protocol import LAST_MOVER_WINS, AnyState, Position
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.impartial import MOST_SHOWN, nim_sum_text
from gamesolve.solvers.protocol import Declined, Problem, Settings, StateWithLine
from gamesolve.solvers.verification import states_to_test

_SUMS_CHECKED = 100
_MOST_MOVES_CHECKED = 1000
_MOST_PARTS_CHECKED = 300
_DONE = object()


class _Unsuited(Declined):
    """The theorem does not apply to this game."""


def summed_answers(problem: Problem) -> Answers:
    """Only valuing the parts shows a cycle among them, for which the game is declined."""
    began, values = process_time(), PartValues(problem)
    values.of(problem.root.state)
    seconds = process_time() - began
    for state in values.first_sums[:_SUMS_CHECKED]:
        values.check_sum(state)
    for state, line in states_to_test(problem, seconds):
        values.check_sum(state, line)
    return Answers(evaluate=values.evaluate, remark=values.remark, seats_alike=True)


def check_sums(problem: Problem, states: Iterable[StateWithLine]) -> None:
    """Hold `parts` against the moves at some states, unless the parts are many."""
    with suppress(_Unsuited, LimitError):
        values = PartValues(evolve(problem, settings=Settings(max_states=_MOST_PARTS_CHECKED)))
        values.of(problem.root.state)
        for state, line in states:
            values.check_sum(state, line)


class PartValues:
    """The Grundy value of every part that can arise, found depth first without recursion."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self._rules = problem, problem.rules
        self._split = problem.rules.hook("parts")
        self._known: dict[AnyState, int] = {}
        self.first_sums = [problem.root.state]

    def of(self, state: AnyState) -> int:
        """A state's Grundy value."""
        with blaming(state):
            self._check_ending(state)
            for part in (parts := self._parts(state)):
                self._rules.check_hashable(part, "part")
        for part in parts:
            if part not in self._known:
                self._settle(part)
        return reduce(xor, map(self._known.__getitem__, parts), 0)

    def evaluate(self, position: Position) -> Evaluation | None:
        """Who wins; None where the theorem turns out not to apply."""
        try:
            grundy = self.of(position.state)
        except _Unsuited:
            return None
        payoff = 1 if bool(grundy) == (position.seat == 0) else -1
        finished = not grundy and not self._rules.stage(*position).moves
        return Evaluation.sure((payoff, -payoff), 0 if finished else None, grundy=grundy)

    def remark(self, position: Position) -> Remarks:
        """Each part's value, and the nim-sum."""
        with blaming(position.state):
            parts = self._parts(position.state)
            names = [" ".join(self._rules.show(part).split()) for part in parts]
        values = [self._known[part] for part in parts]
        worths = [f"{name} is worth {value}" for name, value in zip(names[:MOST_SHOWN], values, strict=False)]
        listed = "; ".join(worths + ["..."] * (len(parts) > MOST_SHOWN))
        return Remarks(
            details={"parts": [{"part": n, "grundy": value} for n, value in zip(names, values, strict=True)]},
            explanation=[f"Each part plays like a Nim heap: {listed}.", nim_sum_text(values)]
            if parts
            else [],
        )

    def _parts(self, state: AnyState) -> Sequence[AnyState]:
        parts = list(self._split(state)) if self._split else [state]
        return list(map(self._rules.canonical, parts)) if self._rules.canonical else parts

    def _settle(self, root: AnyState) -> None:
        path, begun = [(root, self._mex(root))], {root}
        while path:
            part, work = path[-1]
            with blaming(part):
                needed = next(work, _DONE)
            if needed is _DONE:
                path.pop()
            elif needed in begun:
                raise _Unsuited("it has a cycle")
            else:
                path.append((needed, self._mex(needed)))
                begun.add(needed)
                self._check_limits(len(self._known) + len(path))

    def _mex(self, part: AnyState) -> Iterator[AnyState]:
        """Record a part's value, pausing for each other part whose value is needed first."""
        known, options = self._known, set()
        for option in self._options(part):
            parts, value = self._parts(option), 0
            for each in parts:
                if each not in known:
                    yield each
                value ^= known[each]
            options.add(value)
            if len(self.first_sums) < _SUMS_CHECKED and parts != [option]:
                self.first_sums.append(option)
        known[part] = least_missing(options)

    def _options(self, state: AnyState) -> Iterator[AnyState]:
        self._check_ending(state)
        for move in self._rules.stage(state, 0).moves:
            option = self._rules.following(state, move)
            self._check_ending(option)
            yield option

    def _check_ending(self, state: AnyState) -> None:
        outcome = self._rules.outcome(state) if self._rules.outcome else None
        if outcome is not None and outcome is not LAST_MOVER_WINS:
            raise _Unsuited("not every ending is LAST_MOVER_WINS")

    def check_sum(self, state: AnyState, line: Callable[[], Sequence[str] | None] = lambda: None) -> None:
        """The value that `parts` implies must also be the least that no move leads to."""
        with blaming(state, line):
            options = list(islice(self._options(state), _MOST_MOVES_CHECKED + 1))
            if len(options) > _MOST_MOVES_CHECKED:
                return
            by_parts, by_moves = self.of(state), least_missing(set(map(self.of, options)))
            if by_parts != by_moves:
                raise Fault(
                    f"`parts` gives {brief(self._parts(state))}, of Grundy value {by_parts}, but "
                    f"the moves give {by_moves}. A move must change one part only, whatever the others are."
                )

    def _check_limits(self, parts: int) -> None:
        check_size(parts, self.problem.settings.max_states)
        if not parts % 100:
            report_progress("Valuing parts", parts)
        if not parts % 20_000:
            check_memory(parts)
