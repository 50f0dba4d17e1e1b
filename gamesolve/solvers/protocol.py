"""What a solver is, and what it is asked."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from attrs import frozen

from gamesolve.graph.explorer import explore
from gamesolve.graph.graph import Graph
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.settings import Settings as Settings
from gamesolve.solvers.settings import TieBreak as TieBreak

if TYPE_CHECKING:
    from gamesolve.solvers.induction.layers.solving import Journal
    from gamesolve.solvers.planning import Plan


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


@frozen(eq=False, slots=False)
class Problem:
    """A game, the position to solve it from, and the settings. Exploring waits until a graph is asked for."""

    rules: Rulebook
    line: Line
    settings: Settings
    _journal: "Journal | None" = None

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
        return self._explore(merge=False)

    @cached_property
    def merged_graph(self) -> Graph:
        """A node for each state where the rules treat all seats alike; otherwise the same as `graph`."""
        return self._explore(merge=True)

    @property
    def layered_answers(self) -> Answers | None:
        """Backward induction with no graph at all, for a large compiled game whose moves raise its tier."""
        return self._plan.layered_answers if self._plan else None

    def _explore(self, merge: bool) -> Graph:
        graph = self._plan.graph(merge) if self._plan else None
        return graph or explore(self.rules, self.line, merge=merge, max_states=self.settings.max_states)

    @cached_property
    def _plan(self) -> "Plan | None":
        if not self.rules.compiled or self.settings.compiled is False:
            return None
        from gamesolve.solvers.planning import Plan

        return Plan(self.rules, self.line, self.settings, self._journal)

    @property
    def _explored_unmerged(self) -> bool:
        return "merged_graph" in vars(self) and not self.merged_graph.merged
