"""What a solver is."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias, runtime_checkable

from attrs import frozen

from gamesolve.errors import UnsupportedError
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.problem import Problem as Problem
from gamesolve.solvers.settings import Settings as Settings
from gamesolve.solvers.settings import TieBreak as TieBreak

StateWithLine: TypeAlias = tuple[Any, Callable[[], Sequence[str]]]
"""A state, and a function that gives the labels of the moves that lead to it."""


@frozen(kw_only=True)
class Scope:
    """What a solver takes, and how eagerly. A solver declares it as its member `scope`."""

    eagerness: int | None = 0
    """The most eager is tried first. None waits to be named, or to be needed for what only it takes."""
    trees: bool = False
    """It solves the game's tree, and so can keep from the players what `observe` hides."""
    horizon: bool = False
    """It can look only `settings.within` moves ahead."""
    one_position: bool = False
    """It follows only the lines that one position needs. Others may stay unsettled, and nothing is saved."""
    winner_only: bool = False
    """It can prove only who wins, if `settings.winner_only` says so, and then ranks just one move."""


@runtime_checkable
class Solver(Protocol):
    """One way of solving games. It may also have a `scope`."""

    @property
    def name(self) -> str:
        """The name that results and `--solver` use."""

    def refusal(self, problem: Problem, /) -> str | None:
        """None to accept the problem; else why not, as a clause such as "it has chance moves"."""

    def solve(self, problem: Problem, /) -> Answers:
        """Solve a problem that was accepted."""


@runtime_checkable
class Amends(Protocol):
    """A solver that has something to add to the answers of the others."""

    def amend_answers(self, problem: Problem, answers: Answers, reason: str | None, /) -> Answers:
        """`reason` is its own refusal, if it was asked."""


@runtime_checkable
class Checks(Protocol):
    """A solver that `gamesolve check` asks to test the hooks that it relies on."""

    def check_hooks(self, problem: Problem, states: Sequence[StateWithLine], /) -> None:
        """Raise a `RulesError` for a fault at one of these states."""


def scope_of(solver: object) -> Scope:
    """What a solver declares, or the default."""
    scope = getattr(solver, "scope", None)
    return scope if isinstance(scope, Scope) else Scope()


class Declined(UnsupportedError):
    """Raised by `solve` for a reason that only solving could show. The message is a clause."""
