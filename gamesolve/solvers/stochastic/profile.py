"""The strategies that were found, by node."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeAlias

from attrs import frozen

from gamesolve.graph.graph import Graph
from gamesolve.rules.numbers import Exact, Number
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.evaluation import Mixes
from gamesolve.solvers.markov.following import Chain, following_each
from gamesolve.solvers.stochastic.actions import choosers

Mix: TypeAlias = Mapping[int, Number]
Ranks: TypeAlias = tuple[tuple[int, ...], ...]


@frozen(eq=False, kw_only=True)
class StrategyProfile:
    """A stationary strategy for every seat."""

    graph: Graph
    mixes: Callable[[int], Sequence[Mix]]
    """At a node, the mix of each seat that has a choice."""
    ranks: Callable[[int], Ranks]
    """At a node where one seat has a choice, its best moves."""
    disputed: Collection[int] = ()
    """The nodes whose chooser is indifferent between moves that pay the others differently."""
    contested: Collection[int] = ()
    """A node of each cycle on which several seats choose and are not opposed."""

    def strategies(self, node: int) -> Mixes:
        """Each seat's mix at a node, those of fixed seats and forced moves included."""
        graph, free = self.graph, choosers(self.graph, node)
        by_seat: dict[int, Mix] = dict(zip(free, self.mixes(node), strict=True)) if free else {}
        by_seat.update({seat: dict(enumerate(mix)) for seat, mix in graph.held.get(node, {}).items()})
        moving = range(graph.players) if node in graph.shapes else [graph.movers[node]]
        return tuple(by_seat.get(seat, {0: 1} if seat in moving else {}) for seat in range(graph.players))

    def played(self, node: int) -> int | Mix:
        """The place of the edge that is taken, or the chance of each."""
        if node in self.graph.shapes:
            return self.joint_mix(node)
        return self.mixes(node)[0] if len(self.graph.edges(node)) > 1 else 0

    def chain(self, graph: Graph) -> Chain:
        """What the game becomes under these strategies. Its graph may lack the nodes of `with_stopping`."""
        choosing = [
            node for node, mover in enumerate(graph.movers) if mover not in (CHANCE_NODE, FINISHED_NODE)
        ]
        return following_each(graph, self.played, choosing)

    def joint_mix(self, node: int) -> Mix:
        """The chance of each edge of a simultaneous node. A float counts at its binary value."""
        dense = [
            [Fraction(mix[place]) if place in mix else 0 for place in range(count)]
            for mix, count in zip(self.strategies(node), self.graph.shapes[node], strict=True)
        ]
        return dict(enumerate(map(prod, product(*dense))))


def evenly(places: Sequence[int]) -> dict[int, Exact]:
    """The mix that plays each of these moves with the same chance."""
    return dict.fromkeys(places, Fraction(1, len(places)) if len(places) > 1 else 1)
