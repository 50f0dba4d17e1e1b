"""The graph of a game's positions, in flat arrays."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Protocol

from attrs import Factory, define

from gamesolve.arrays import Ints, filled
from gamesolve.crossovers import NODES_WORTH_NUMPY
from gamesolve.graph.kahn import backward_order, leads_onward
from gamesolve.graph.tarjan import Components, strong_components
from gamesolve.graph.totals import RemainingTotals, constant_totals
from gamesolve.rules.checks.census import Census
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.probabilities import Distribution
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, SIMULTANEOUS_NODE


class NodeIndex(Protocol):
    def get(self, key: Any, /) -> int | None: ...


class UnrolledPositions(Protocol):
    """The positions of a graph in which a state may have a second node, as an `Opening`."""

    def position(self, node: int) -> Position: ...
    def node(self, position: Position) -> int | None: ...


@define(eq=False, repr=False, slots=False, kw_only=True)
class Graph:
    """Nodes are numbered breadth first from the root, 0. A node's edges are in the order of its moves.

    Payoffs, rewards and distributions repeat, so each is kept once in a table, and the arrays hold its place.
    """

    players: int
    discount: Exact | None
    """The factor on what follows each edge; None if that is not the same for all."""
    discount_entries: Ints = None
    """Then each edge's place in `discount_table`."""
    discount_table: Sequence[Exact] = ()
    root_seat: int | None
    merged: bool
    """Each state is one node whoever is to move: the mover is seat 0, and the others count on from there."""
    states: Sequence[Any]
    seats: Ints = None
    """The seat to move at each node, where seats rotate and the graph is not merged."""
    movers: Ints = Factory(lambda: filled("h", 0))
    """A seat, `CHANCE_NODE`, `SIMULTANEOUS_NODE` or `FINISHED_NODE`. A seat fixed to a mix is chance."""
    first_edge: Ints = Factory(lambda: filled("q", 1))
    targets: Ints = Factory(lambda: filled("i", 0))
    entries: Ints = Factory(lambda: filled("i", 0))
    """A finished node's place in `payoff_table`, a chance node's in `distribution_table`, else 0."""
    payoff_table: list[Payoffs] = Factory(list)
    distribution_table: list[Distribution] = Factory(list)
    reward_entries: Ints = None
    """Each edge's place in `reward_table`; None in a game without `reward`."""
    reward_table: list[Payoffs] = Factory(list)
    shapes: dict[int, tuple[int, ...]] = Factory(dict)
    """How many moves each seat has at a simultaneous node. The last seat's move varies fastest."""
    held: dict[int, Mapping[int, Distribution]] = Factory(dict)
    """At a simultaneous node, the mixes of the seats that are fixed."""
    nodes: NodeIndex | None = None
    """From a state, or from a state and a seat if `seats` is set. None once the nodes are renumbered."""
    unrolled: UnrolledPositions | None = None
    stop: int | None = None
    """In a graph from `with_stopping`, the finished node that stands for what the discount takes."""
    is_cost_game: bool = False
    """As in `Rulebook`. Only then can `STUCK` be among the payoffs."""
    compiled: bool = False
    census: Census | None = None
    """Of every state that a move led to, if that shows that the states which were merged are alike."""

    def __len__(self) -> int:
        return len(self.movers)

    def edges(self, node: int) -> range:
        """The numbers of a node's edges."""
        return range(self.first_edge[node], self.first_edge[node + 1])

    def successors(self, node: int) -> Sequence[int]:
        """The nodes that a node's edges lead to."""
        successors: Sequence[int] = self.targets[self.first_edge[node] : self.first_edge[node + 1]]
        return successors

    def payoffs(self, node: int) -> Payoffs:
        """What a finished node pays."""
        return self.payoff_table[int(self.entries[node])]

    def probabilities(self, node: int) -> Distribution:
        """The chance of each edge of a chance node. None is 0."""
        return self.distribution_table[int(self.entries[node])]

    def reward(self, edge: int) -> Payoffs:
        """What an edge scores for each seat."""
        if self.reward_entries is None:
            return (0,) * self.players
        return self.reward_table[int(self.reward_entries[edge])]

    def discount_on(self, edge: int) -> Exact:
        """The factor on all that follows an edge."""
        return self.discount or self.discount_table[int(self.discount_entries[edge])]

    def position(self, node: int) -> Position:
        """A node's state and the seat to move, which is 0 in a merged graph."""
        if self.unrolled:
            return self.unrolled.position(node)
        seat = int(self.seats[node]) if self.seats is not None else 0 if self.merged else None
        return Position(self.states[node], seat)

    def node(self, position: Position) -> int | None:
        """The node of a position, if it has one of its own."""
        if self.unrolled:
            return self.unrolled.node(position)
        assert self.nodes is not None
        return self.nodes.get(position.state if self.seats is None else position)

    @cached_property
    def state_count(self) -> int:
        """Distinct states, whoever is to move."""
        return len(self) if self.seats is None else len(set(self.states))

    @cached_property
    def kinds(self) -> frozenset[int]:
        """The values that occur in `movers`."""
        if len(self) < NODES_WORTH_NUMPY:
            return frozenset(self.movers)
        import numpy as np

        movers = np.asarray(self.movers)
        return frozenset(kind for kind in range(int(movers.min()), int(movers.max()) + 1) if kind in movers)

    @property
    def has_chance(self) -> bool:
        """Whether chance moves anywhere."""
        return CHANCE_NODE in self.kinds

    @property
    def has_simultaneous(self) -> bool:
        """Whether the seats move at once anywhere."""
        return SIMULTANEOUS_NODE in self.kinds

    @cached_property
    def has_rewards(self) -> bool:
        """Whether any move scores."""
        return any(map(any, self.reward_table))

    @property
    def may_not_finish(self) -> bool:
        """Whether, in a game of costs, some play is stuck or endless.

        A discounted process that comes to no end of either kind has its ordinary meaning.
        """
        if self.discount != 1 and not self.payoff_table:
            return False
        return self.is_cost_game and (STUCK in self.payoff_table or self.order is None)

    @cached_property
    def deciders(self) -> frozenset[int]:
        """The seats that somewhere have more than one move to choose from."""
        found = {seat for seat in self.kinds if seat >= 0 and self._chooses(seat)}
        for node, shape in self.shapes.items():
            held = self.held.get(node, ())
            found.update(seat for seat, count in enumerate(shape) if count > 1 and seat not in held)
        return frozenset(range(self.players) if self.merged and found else found)

    def _chooses(self, seat: int) -> bool:
        if len(self) < NODES_WORTH_NUMPY:
            return any(mover == seat and len(self.edges(node)) > 1 for node, mover in enumerate(self.movers))
        import numpy as np

        movers, first_edge = np.asarray(self.movers), np.asarray(self.first_edge)
        blocks = (slice(start, start + NODES_WORTH_NUMPY) for start in range(0, len(self), NODES_WORTH_NUMPY))
        return any(
            ((movers[each] == seat) & (first_edge[1:][each] - first_edge[:-1][each] > 1)).any()
            for each in blocks
        )

    @cached_property
    def order(self) -> Ints | None:
        """Every node, each after all its successors; None if there is a cycle."""
        if self.compiled and leads_onward(self.first_edge, self.targets):
            import numpy as np

            return np.arange(len(self) - 1, -1, -1, dtype=np.int32).data
        return backward_order(self.first_edge, self.targets)

    @cached_property
    def components(self) -> Components:
        """The strongly connected components, each after all that it leads to."""
        return strong_components(self.first_edge, self.targets)

    @cached_property
    def totals(self) -> RemainingTotals | None:
        """What two players will share from each node on, however they play; None if that is not fixed."""
        return constant_totals(self) if self.players == 2 else None

    def endless_payoffs(self, node: int) -> Payoffs:
        """What never ending is worth from a node, apart from the rewards to come."""
        if self.totals is None or not self.deciders:
            return (0,) * self.players
        return (Fraction(self.totals[node], 2),) * 2
