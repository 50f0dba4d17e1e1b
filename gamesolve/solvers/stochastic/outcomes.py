"""A solved game: its strategies, and what following them comes to, which the solver of Markov chains says."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from gamesolve.graph.graph import Graph
from gamesolve.graph.predecessors import predecessors
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.stochastic.profile import StrategyProfile


class FoundStrategies(NamedTuple):
    """What fractions or floats have found."""

    profile: StrategyProfile
    evaluate: Callable[[int], Evaluation]
    scores_for_ever: Callable[[int], bool]
    error: float | None
    tie_broken: Container[int]
    """The nodes that lead to one where a tie-break mattered."""
    unattained: Mapping[int, Container[int]]
    """For a seat, the nodes where it seems to have no optimal strategy."""

    def is_unsettled(self, node: int) -> bool:
        """Whether play from a node may go on scoring for ever. Then its value means nothing."""
        return self.profile.graph.discount == 1 and self.scores_for_ever(node)


class Ancestors(Container[int]):
    """Some nodes, and all that lead to them. The root leads to every node, so it is quick to ask about."""

    def __init__(self, graph: Graph, nodes: Callable[[], Iterable[int]]) -> None:
        self._graph, self._nodes = graph, nodes

    def __contains__(self, node: object) -> bool:
        return self._any and (node == 0 or node in self._all)

    @cached_property
    def _any(self) -> bool:
        return any(True for _ in self._nodes())

    @cached_property
    def _all(self) -> set[int]:
        found = set(self._nodes())
        reverse, pending = predecessors(self._graph.first_edge, self._graph.targets), list(found)
        while pending:
            fresh = set(reverse.of(pending.pop())) - found
            found |= fresh
            pending += fresh
        return found
