"""What a solver is."""

from typing import Protocol, runtime_checkable

from gamesolve.errors import UnsupportedError
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.problem import Problem as Problem
from gamesolve.solvers.settings import Settings as Settings
from gamesolve.solvers.settings import TieBreak as TieBreak


@runtime_checkable
class Solver(Protocol):
    """One way of solving games."""

    @property
    def name(self) -> str:
        """The name that results and `--solver` use."""

    def refusal(self, problem: Problem, /) -> str | None:
        """None to accept the problem; else why not, as a clause such as "it has chance moves"."""

    def solve(self, problem: Problem, /) -> Answers:
        """Solve a problem that was accepted."""


class Declined(UnsupportedError):
    """Raised by `solve` for a reason that only solving could show. The message is a clause."""
