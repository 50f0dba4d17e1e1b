"""Choosing how a game is explored. Python begins, and machine code takes over once the game is large."""

import time
import warnings
from collections.abc import Callable
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from gamesolve.compiler.budget import Budget, OverBudget
from gamesolve.compiler.refusal import Cause, CompilerFault, NotCompilable, faults_contained
from gamesolve.crossovers import (
    EDGES_WORTH_TURNS,
    FRONTIER_WORTH_COMPILING,
    LARGEST_GRAPH_WITH_TIERS,
    MOST_EDGES_OF_CHANCE_IN_A_GRAPH,
    SECONDS_BEFORE_NOTES,
    SECONDS_WORTH_COMPILING,
    SECONDS_WORTH_COMPILING_IF_NARROW,
    SHARE_WAITING_THAT_PROMISES_MORE,
    SLOW_STATES_WORTH_COMPILING,
    STATES_KNOWN_TO_BE_LARGE,
    STATES_WORTH_COMPILING,
    TURNS_WORTH_LAYERS,
    WORK_WORTH_COMPILING,
)
from gamesolve.errors import GameSolveWarning
from gamesolve.graph.explorer import Explorer
from gamesolve.graph.graph import Graph
from gamesolve.graph.known_size import check_known_size
from gamesolve.graph.limits import DEFAULT_MAX_STATES, LEAST_BYTES_PER_STATE, machine_memory, most_states
from gamesolve.rules.lines import Line
from gamesolve.rules.mutable.frozen import ArrayLayout, frozen_parts, is_kept
from gamesolve.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from gamesolve.compiler.compilation import Compilation
    from gamesolve.compiler.expander import Expander
    from gamesolve.graph.flat_explorer import Outgrows
    from gamesolve.graph.turns.planning import Planner

Result = TypeVar("Result")


class Layering(Enum):
    CHOICES = "a score for every position"
    TURNS = "floats for the states between the turns of a game of chance"


_BYTES_PER_STATE, _BYTES_PER_EDGE = 500, 100
_WORTH_A_WARNING = 1_000_000
# The seconds that compiling may take on trust. The longest of the benchmarks' games takes about 3.
_HEAD_START, _HEAD_START_IF_WANTED = 5.0, 30.0


class Exploration:
    """One game from one position. `eager` compiles at once, and `notes` are those of a solve that stopped."""

    def __init__(
        self,
        rules: Rulebook,
        line: Line,
        *,
        compiled: bool | None = None,
        max_states: int | None = None,
        threads: int | None = None,
        eager: bool = False,
        notes: Any = None,
    ) -> None:
        self.rules, self.line, self._max_states, self._threads, self._notes = (
            rules,
            line,
            max_states,
            threads,
            notes,
        )
        wish = rules.compiled if compiled is None else compiled
        self.is_asked_for = bool(wish)
        self._is_allowed = wish is not False and (self.is_asked_for or rules.partizan is None)
        self._eager = self.is_asked_for or eager or notes is not None
        self._budget = Budget(_HEAD_START_IF_WANTED if self._eager else _HEAD_START)
        self.found_fault = False
        """Whether the compiler has proved faulty on these rules."""
        self._graphs: dict[bool, Graph] = {}
        self._explorers: dict[bool, Explorer] = {}
        self._compilation: Compilation | None = None
        self._cause: Cause | None = None
        self._is_sampled = False
        self._fits_layers = not rules.fixed_policies and rules.players <= 2 and rules.discount == 1
        self._outgrew_graph = False
        self._planner: Planner | None = None

    def graph(self, *, merge: bool) -> Graph:
        """The whole graph. `merge` asks for one node a state, if the seats are all alike."""
        merge = merge or not self.rules.rotates or bool(self.rules.fixed_policies)
        if not merge and True in self._graphs and not self._graphs[True].merged:
            merge = True
        while merge not in self._graphs and not self._begin(merge):
            if graph := self._compiled_graph(merge, None) or self._explorer(merge).run(self._should_compile):
                self._graphs[merge] = graph
        return self._graphs[merge]

    @property
    def may_compile(self) -> bool:
        """False for good once the rules are refused, and for a while if compiling has run over its budget."""
        return self._is_allowed and self._budget.allows_attempt

    @property
    def whole_graph(self) -> Graph | None:
        """The merged graph, if it has been explored already."""
        return self._graphs.get(True)

    def layering(self, *, short_of_memory: bool, in_floats: bool) -> Layering | None:
        """The kind of layers that the game suits, if it is compiled and is better not held as one graph."""
        if not self._fits_layers or True in self._graphs or self._begin(True):
            return None
        while (expander := self.attempt(lambda compilation: compilation.expander())) is None:
            if not self._is_allowed:
                return None
            if graph := self._explorer(True).run(self._should_compile):
                self._graphs[True] = graph
                return None
        if expander.joints or not (in_floats if expander.distributions else expander.has_tiers):
            return None
        assert self._compilation
        self._outgrew_graph |= (
            short_of_memory
            or self._compilation.states > LARGEST_GRAPH_WITH_TIERS
            or bool(self.rules.tier and not expander.distributions)
        )
        if not self._outgrew_graph and (graph := self._compiled_graph(True, self._outgrows)):
            self._graphs[True] = graph
        if not (self._outgrew_graph and self._compilation):
            return None
        if not self._compilation.expander().distributions:
            return Layering.CHOICES
        return Layering.TURNS if in_floats else None

    def planner(self, expander: "Expander") -> "Planner":
        """For a game of chance."""
        from gamesolve.graph.turns.planning import Planner

        if self._planner is None or self._planner.expander is not expander:
            self._planner = Planner(expander, self.line.position)
        return self._planner

    def _outgrows(self, expander: "Expander", graph: Graph) -> bool:
        is_large = len(graph.states) > min(LARGEST_GRAPH_WITH_TIERS, machine_memory() // _BYTES_PER_STATE)
        if not graph.distribution_table:
            return is_large and not expander.tier_fell
        edges = len(graph.targets)
        if is_large or edges > min(MOST_EDGES_OF_CHANCE_IN_A_GRAPH, machine_memory() // _BYTES_PER_EDGE):
            return True
        return (
            edges > EDGES_WORTH_TURNS and edges > TURNS_WORTH_LAYERS * self.planner(expander).edges_in_a_turn
        )

    def rule_out_layers(self) -> None:
        self._fits_layers = False

    def attempt(self, work: Callable[["Compilation"], Result]) -> Result | None:
        """Do something with the game's machine code; None if the game must stay in Python."""
        if not self.may_compile:
            return None
        try:
            if self._compilation is None:
                self._compilation = self._compile()
            result = work(self._compilation)
        except OverBudget:
            self._cause = Cause("compiling them takes so long that Python goes first")
        except NotCompilable as refusal:
            self._is_allowed, self._compilation, self._cause = False, None, refusal.args[0]
            self.found_fault = isinstance(refusal, CompilerFault)
        else:
            # A game that has got this far must not lose its layers for want of time to widen its shape.
            self._budget.head_start = _HEAD_START_IF_WANTED
            return result
        if self.found_fault:
            self._graphs = {merge: graph for merge, graph in self._graphs.items() if not graph.compiled}
        if self.is_asked_for or self.found_fault:
            self.warn()
        return None

    def warn(self) -> None:
        """Say, once, why the rules are not compiled. A bundled game's user could do nothing about it."""
        cause, self._cause = self._cause, None
        if cause and (
            self.is_asked_for
            or self.found_fault
            or not type(self.rules.game).__module__.startswith("gamesolve.")
        ):
            warnings.warn(
                f"The rules run interpreted, which is slower. {cause}", GameSolveWarning, stacklevel=2
            )

    @cached_property
    def is_known_to_be_large(self) -> bool:
        """Whether an earlier run compiled this game, and had cause to."""
        from gamesolve.compiler.notes import notes_name, read_notes

        notes = read_notes(notes_name(self.rules, self.line.position))
        return notes is not None and notes.states >= STATES_KNOWN_TO_BE_LARGE

    def _compile(self) -> "Compilation":
        if self.rules.partizan is not None:
            raise NotCompilable(Cause("a partizan game is not compiled"))
        if (seam := self.rules.seam) and any(
            is_kept(part) or type(part[0]) is ArrayLayout
            for _, part in frozen_parts(self.line.position.state)
        ):
            what = "a game with `key`" if seam.key else "a state that holds a numpy array"
            raise NotCompilable(Cause(f"{what} is not compiled", "States of lists, dicts and sets are."))
        with faults_contained():
            from gamesolve.compiler.compilation import Compilation

        states = max([each.graph.states for each in self._explorers.values()], key=len, default=())
        return Compilation(self.rules, self.line.position, self._budget, states, self._notes)

    def _explorer(self, merge: bool) -> Explorer:
        if merge not in self._explorers:
            self._explorers[merge] = Explorer(self.rules, self.line, merge=merge, max_states=self._max_states)
        return self._explorers[merge]

    def _begin(self, merge: bool) -> bool:
        """Explore in Python for as long as that is the quicker way. True if the graph is then whole."""
        if not self._explorers and not self._compilation:
            check_known_size(self.rules, self.line.position.state, self._max_states)
        if self.may_compile and not self._eager:
            began = time.process_time()
            if graph := self._explorer(merge).run(
                lambda graph: self._repays_compiling(graph, time.process_time() - began)
            ):
                self._graphs[merge] = graph
                return True
            self._eager = True
        if not self._is_sampled:
            self.attempt(lambda compilation: compilation.run(self._sample_size, by_seat=not merge))
        return False

    def _sample_size(self, expander: "Expander") -> None:
        from gamesolve.graph.sampled_size import check_compiled_size

        limit = most_states(self._max_states, LEAST_BYTES_PER_STATE)
        if expander.has_tiers and self._fits_layers:
            limit = self._max_states or max(limit, DEFAULT_MAX_STATES)
        check_compiled_size(expander, self.line.position, limit)
        self._is_sampled = True

    def _repays_compiling(self, graph: Graph, seconds: float) -> bool:
        """A long, narrow game never does: each batch would hold only a few states."""
        states = len(graph.states)
        if states - len(graph) < max(FRONTIER_WORTH_COMPILING, states // 200):
            return False
        if states >= STATES_WORTH_COMPILING and _work(graph) >= WORK_WORTH_COMPILING:
            return True
        is_narrow = states - len(graph) < SHARE_WAITING_THAT_PROMISES_MORE * states
        patience = SECONDS_WORTH_COMPILING_IF_NARROW if is_narrow else SECONDS_WORTH_COMPILING
        is_slow = states >= SLOW_STATES_WORTH_COMPILING and seconds > patience
        return is_slow or (seconds > SECONDS_BEFORE_NOTES and self.is_known_to_be_large)

    def _should_compile(self, graph: Graph) -> bool:
        """Asked as Python goes on, after machine code could not be had."""
        if not self._is_allowed and _work(graph) >= _WORTH_A_WARNING:
            self.warn()
            if not self._is_sampled:
                from gamesolve.graph.sampled_size import check_interpreted_size

                self._is_sampled = True
                check_interpreted_size(self.rules, self.line.position, most_states(self._max_states))
        return self.may_compile

    def _compiled_graph(self, merge: bool, outgrows: "Outgrows | None") -> Graph | None:
        def explore(compilation: "Compilation") -> Graph | None:
            from gamesolve.graph.flat_explorer import BetterInLayers, explore_compiled

            try:
                graph = compilation.run(
                    lambda expander: explore_compiled(
                        expander, self.line, self._max_states, self._threads, outgrows
                    ),
                    by_seat=not merge,
                )
            except BetterInLayers:
                self._outgrew_graph = True
                return None
            compilation.remember(len(graph))
            self._explorers.clear()
            return graph

        return self.attempt(explore)


def _work(graph: Graph) -> int:
    return len(graph.targets) + 2 * len(graph.states)
