"""What a solver is asked."""

from functools import cached_property
from typing import Any

from attrs import frozen

from gamesolve.compiler.lazy_compiler import LazyCompiler
from gamesolve.graph.exploration import Exploration, Layering
from gamesolve.graph.graph import Graph
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.settings import Settings


@frozen(eq=False, slots=False)
class Problem:
    """A game, the position to solve it from, and the settings. Exploring waits until a graph is asked for."""

    rules: Rulebook
    line: Line
    settings: Settings
    journal: Any = None
    """In a solve that is being saved, the `Journal` in which finished layers are kept."""

    @property
    def game(self) -> Any:
        """The game object."""
        return self.rules.game

    @property
    def root(self) -> Position:
        """The position to solve from."""
        return self.line.position

    @property
    def fixed_seats(self) -> frozenset[int]:
        """The seats that are held to a policy. The graph already follows it."""
        return frozenset(self.rules.fixed_policies)

    @property
    def graph(self) -> Graph:
        """A node for each position, with seats by their own numbers."""
        return self.exploration.graph(merge=False)

    @property
    def merged_graph(self) -> Graph:
        """A node for each state where the rules treat all seats alike; otherwise the same as `graph`."""
        return self.exploration.graph(merge=True)

    @property
    def layering(self) -> Layering | None:
        """How a game that is too large for one graph can be solved. Finding out explores any other."""
        settings = self.settings
        return self.exploration.layering(
            short_of_memory=bool(settings.memory or settings.cluster), in_floats=not settings.exact
        )

    @cached_property
    def exploration(self) -> Exploration:
        """How the states are listed: in Python or by machine code, and as a graph or in layers."""
        settings = self.settings
        return Exploration(
            self.rules, self.line, self.compiler, max_states=settings.max_states, threads=settings.threads
        )

    @cached_property
    def compiler(self) -> LazyCompiler:
        """The way to the game's machine code, if it can have any."""
        settings, notes = self.settings, self.journal and self.journal.notes
        return LazyCompiler(
            self.rules, self.root, compiled=settings.compiled, eager=bool(settings.cluster), notes=notes
        )
