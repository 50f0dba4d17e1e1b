"""A solved game: its strategies, and what following them comes to, which the solver of Markov chains says."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from gamesolve.graph.attractor import leading_to
from gamesolve.graph.graph import Graph
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.stochastic.profile import StrategyProfile


class FoundStrategies(NamedTuple):
    """What fractions or floats have found."""

    profile: StrategyProfile
    evaluate: Callable[[int], Evaluation]
    is_unsettled: Callable[[int], bool]
    """Whether play from a node may go on scoring for ever. Then its value means nothing."""
    chain: Graph
    """What the game becomes under the profile. Its nodes may be in another order."""
    error: float | None
    tie_broken: Container[int]
    """The nodes that lead to one where a tie-break mattered."""
    unattained: Mapping[int, Container[int]]
    """For a seat, the nodes where it seems to have no optimal strategy."""


class Ancestors(Container[int]):
    """Some nodes, and all that lead to them. The root leads to every node, so it is quick to ask about."""

    def __init__(self, graph: Graph, nodes: Callable[[], Iterable[int]]) -> None:
        self._graph, self._nodes = graph, nodes

    def __contains__(self, node: object) -> bool:
        return self._any and (node == 0 or (isinstance(node, int) and bool(self._all[node])))

    @cached_property
    def _any(self) -> bool:
        return any(True for _ in self._nodes())

    @cached_property
    def _all(self) -> bytearray:
        return leading_to(self._graph, self._nodes())
