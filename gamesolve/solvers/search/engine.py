"""What the interpreted and the compiled search have in common."""

from abc import ABC, abstractmethod
from typing import Any

from gamesolve.arrays import filled
from gamesolve.crossovers import MOST_VISITS_WORTH_LEARNING, VISITS_FOR_A_RANDOM_MOVE, VISITS_WORTH_LEARNING
from gamesolve.rules.protocol import Position
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search.random_play import merits, new_tally
from gamesolve.solvers.search.referee import Referee


class Engine(ABC):
    """Answers one question at a time. What it has proved and learnt serves the next."""

    stack: ab.Stack
    """The one on which the latest verdict was reached, or the latest error raised."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.visits = referee, 0
        self._priors, self._tally = filled("q", ab.SIGNATURES), new_tally()
        self._next_lesson = VISITS_WORTH_LEARNING

    def begin(self, position: Position, question: ab.Question) -> None:
        self._root, self._question = position, question
        self._rewind()

    def advance(self, visits: int) -> int:
        """Open about so many more nodes, and give a verdict."""
        if (
            self._next_lesson <= min(self.visits, MOST_VISITS_WORTH_LEARNING)
            and not self._question.has_horizon
        ):
            self._learn()
        return self._search(visits)

    @abstractmethod
    def position(self, node: int) -> Position:
        """That of a row of `stack`."""

    def _learn(self) -> None:
        """Order the moves anew, and go back to the root: the first moves matter most, and little is lost."""
        self._rewind()
        self._play_at_random(self._next_lesson // VISITS_FOR_A_RANDOM_MOVE)
        self._next_lesson *= 4
        self._priors[:] = merits(self._tally)
        for stack in self._stacks():
            stack.history[:] = self._priors
        self._rewind()

    def _new_stack(self, nodes: Any, work: Any, path: Any) -> ab.Stack:
        # The spare words keep the runs of two threads out of one cache line.
        return ab.Stack(nodes, work, path, filled("q", ab.RUN_FIELDS + 16), self._priors[:], self._priors)

    def _rewind(self) -> None:
        mover, bound = self.referee.judge(self._root)[0], self.referee.bound(self._root)
        for stack in self._stacks():
            stack.work[ab.MOVER], stack.work[ab.BOUND], stack.work[ab.FIRST] = mover, bound, 0
            stack.run[ab.DEPTH], stack.run[ab.FAULT], stack.run[ab.SHARED] = 0, 0, ab.NO_TOTAL
        self._place_root()

    @abstractmethod
    def _stacks(self) -> list[ab.Stack]: ...

    @abstractmethod
    def _place_root(self) -> None: ...

    @abstractmethod
    def _search(self, visits: int) -> int: ...

    @abstractmethod
    def _play_at_random(self, moves: int) -> None: ...
