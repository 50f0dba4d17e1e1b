"""Choosing how a game is explored. Python begins, and machine code takes over once the game is large."""

import time
from enum import Enum
from typing import TYPE_CHECKING

from gamesolve.compiler.lazy_compiler import LazyCompiler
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
    STATES_WORTH_COMPILING,
    TURNS_WORTH_LAYERS,
    WORK_WORTH_COMPILING,
)
from gamesolve.graph.explorer import Explorer
from gamesolve.graph.graph import Graph
from gamesolve.graph.known_size import check_known_size
from gamesolve.graph.limits import DEFAULT_MAX_STATES, LEAST_BYTES_PER_STATE, machine_memory, most_states
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from gamesolve.compiler.compilation import Compilation
    from gamesolve.compiler.expander import Expander
    from gamesolve.graph.flat_explorer import Outgrows
    from gamesolve.graph.turns.planning import Planner


class Layering(Enum):
    CHOICES = "a score for every position"
    TURNS = "floats for the states between the turns of a game of chance"


_BYTES_PER_STATE, _BYTES_PER_EDGE = 500, 100
_WORTH_A_WARNING = 1_000_000


class Exploration:
    """One game from one position."""

    def __init__(
        self,
        rules: Rulebook,
        line: Line,
        compiler: LazyCompiler,
        *,
        max_states: int | None = None,
        threads: int | None = None,
    ) -> None:
        self.rules, self.line, self._compiler = rules, line, compiler
        self._max_states, self._threads = max_states, threads
        self._graphs: dict[bool, Graph] = {}
        self._explorers: dict[bool, Explorer] = {}
        self._has_proved_large = False
        self._is_sampled = False
        self._fits_layers = not rules.fixed_policies and rules.players <= 2 and rules.discount == 1
        self._outgrew_graph = False
        self._planner: Planner | None = None

    def graph(self, *, merge: bool) -> Graph:
        """The whole graph. `merge` asks for one node a state, if the seats are all alike."""
        merge = merge or not self.rules.rotates or bool(self.rules.fixed_policies)
        if not merge and (whole := self.whole_graph) and not whole.merged:
            merge = True
        while not self._explored(merge) and not self._begin(merge):
            if graph := self._compiled_graph(merge, None) or self._explorer(merge).run(self._should_compile):
                self._graphs[merge] = graph
        return self._graphs[merge]

    @property
    def whole_graph(self) -> Graph | None:
        """The merged graph, if it has been explored already."""
        return self._explored(True)

    def _explored(self, merge: bool) -> Graph | None:
        """What machine code found is forgotten once the compiler has proved faulty."""
        if self._compiler.found_fault:
            self._graphs = {merged: graph for merged, graph in self._graphs.items() if not graph.compiled}
        return self._graphs.get(merge)

    def layering(self, *, short_of_memory: bool, in_floats: bool) -> Layering | None:
        """The kind of layers that the game suits, if it is compiled and is better not held as one graph."""
        if not self._fits_layers or self.whole_graph or self._begin(True):
            return None
        while (expander := self._compiler.attempt(lambda compilation: compilation.expander())) is None:
            if not self._compiler.is_allowed:
                return None
            if graph := self._explorer(True).run(self._should_compile):
                self._graphs[True] = graph
                return None
        if expander.joints or not (in_floats if expander.distributions else expander.has_tiers):
            return None
        assert self._compiler.compilation
        self._outgrew_graph |= (
            short_of_memory
            or self._compiler.compilation.states > LARGEST_GRAPH_WITH_TIERS
            or bool(self.rules.tier and not expander.distributions)
        )
        if not self._outgrew_graph and (graph := self._compiled_graph(True, self._outgrows)):
            self._graphs[True] = graph
        if not (self._outgrew_graph and self._compiler.compilation):
            return None
        if not self._compiler.compilation.expander().distributions:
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

    def _explorer(self, merge: bool) -> Explorer:
        if merge not in self._explorers:
            self._explorers[merge] = Explorer(self.rules, self.line, merge=merge, max_states=self._max_states)
        self._compiler.states_met = self._explorers[merge].graph.states
        return self._explorers[merge]

    def _begin(self, merge: bool) -> bool:
        """Explore in Python for as long as that is the quicker way. True if the graph is then whole."""
        if not self._explorers and not self._compiler.compilation:
            check_known_size(self.rules, self.line.position.state, self._max_states)
        if self._compiler.may_compile and not (self._compiler.is_eager or self._has_proved_large):
            began = time.process_time()
            if graph := self._explorer(merge).run(
                lambda graph: self._repays_compiling(graph, time.process_time() - began)
            ):
                self._graphs[merge] = graph
                return True
            self._has_proved_large = True
        if not self._is_sampled:
            self._compiler.attempt(lambda compilation: compilation.run(self._sample_size, by_seat=not merge))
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
        return is_slow or (seconds > SECONDS_BEFORE_NOTES and self._compiler.is_known_to_be_large)

    def _should_compile(self, graph: Graph) -> bool:
        """Asked as Python goes on, after machine code could not be had."""
        if not self._compiler.is_allowed and _work(graph) >= _WORTH_A_WARNING:
            self._compiler.warn()
            if not self._is_sampled:
                from gamesolve.graph.sampled_size import check_interpreted_size

                self._is_sampled = True
                check_interpreted_size(self.rules, self.line.position, most_states(self._max_states))
        return self._compiler.may_compile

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

        return self._compiler.attempt(explore)


def _work(graph: Graph) -> int:
    return len(graph.targets) + 2 * len(graph.states)
