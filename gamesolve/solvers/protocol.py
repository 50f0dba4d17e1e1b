"""What a solver is, and what it is asked."""

import os
from functools import cached_property
from typing import Any, Literal, Protocol, TypeAlias, runtime_checkable

from attrs import field, frozen

from gamesolve.errors import InputError
from gamesolve.graph.explorer import explore
from gamesolve.graph.graph import Graph
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers

TieBreak: TypeAlias = Literal["uniform", "first", "last"]


@runtime_checkable
class Solver(Protocol):
    """One way of solving games."""

    @property
    def name(self) -> str:
        """The name that results and `--solver` use."""

    def refusal(self, problem: "Problem", /) -> str | None:
        """None to accept the problem; else why not, as a clause such as "it has chance moves"."""

    def solve(self, problem: "Problem", /) -> Answers:
        """Solve a problem that was accepted."""


@frozen(kw_only=True)
class Settings:
    """The options of `solve` that a solver may need."""

    solver: str | Solver | None = None
    exact: bool | None = None
    """True insists on exact numbers, False allows floats, and None is exact while that is affordable."""
    tolerance: float = field(default=1e-9)
    tie_break: TieBreak = field(default="uniform")
    max_states: int | None = field(default=None)
    threads: int | None = field(default=None)
    compiled: bool | None = None
    """For a game that promises `compiled`: True always compiles, False never, and None when it pays."""
    save: str | os.PathLike[str] | None = None
    cluster: str | None = None

    @tolerance.validator
    def _is_small(self, _field: Any, tolerance: float) -> None:
        if not 0 < tolerance < 1:
            raise InputError(f"The tolerance is {tolerance}, but it must be above 0 and below 1.")

    @tie_break.validator
    def _is_known(self, _field: Any, tie_break: str) -> None:
        if tie_break not in ("uniform", "first", "last"):
            raise InputError(f"The tie-break {tie_break!r} is not one of uniform, first, last.")

    @max_states.validator
    @threads.validator
    def _is_positive(self, option: Any, count: int | None) -> None:
        if count is not None and count < 1:
            raise InputError(f"--{option.name.replace('_', '-')} is {count}, but it must be at least 1.")


@frozen(eq=False, slots=False)
class Problem:
    """A game, the position to solve it from, and the settings. Exploring waits until a graph is asked for."""

    rules: Rulebook
    line: Line
    settings: Settings

    @property
    def game(self) -> Any:
        return self.rules.game

    @property
    def root(self) -> Position:
        return self.line.position

    @property
    def fixed_seats(self) -> frozenset[int]:
        """The seats that are held to a policy. The graph already follows it."""
        return frozenset(self.rules.holdings)

    @cached_property
    def graph(self) -> Graph:
        """A node for each position, with seats by their own numbers."""
        if not self.rules.rotates or self.rules.holdings or self._explored_unmerged:
            return self.merged_graph
        return explore(self.rules, self.line, merge=False, max_states=self.settings.max_states)

    @cached_property
    def merged_graph(self) -> Graph:
        """A node for each state where the rules treat all seats alike; otherwise the same as `graph`."""
        return explore(self.rules, self.line, merge=True, max_states=self.settings.max_states)

    @property
    def _explored_unmerged(self) -> bool:
        return "merged_graph" in vars(self) and not self.merged_graph.merged
