"""The last step of exploring: what hangs on the whole graph, which is its dead ends and its discounts."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.shortest_line import shortest_line
from gamesolve.rules.blame import blame, blaming
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact
from gamesolve.rules.protocol import Opening, Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, Rulebook


def completed(graph: Graph, rules: Rulebook, line: Line) -> Graph:
    """An explorer's own graph has a node for each state, and `rules.discount` on every edge."""
    graph.is_cost_game = rules.is_cost_game
    if not graph.is_cost_game and STUCK in graph.payoff_table:
        # A gain was met after the first dead end.
        graph.payoff_table = [rules.nothing if each is STUCK else each for each in graph.payoff_table]
    if rules.discount is None:
        return _by_method(graph, rules, line)
    if rules.discounts_periods:
        return _by_period(graph, rules, line)
    if rules.discount != 1 and rules.turn and (choices := graph.kinds - {CHANCE_NODE, FINISHED_NODE}):
        # Machine code has not asked the rules, which refuse a choice in a game that they took to have none.
        with blaming(state := graph.states[graph.movers.index(min(choices))]):
            rules.mover(state)
    return graph


def _by_method(graph: Graph, rules: Rulebook, line: Line) -> Graph:
    entries, places = filled("i", 0), dict[Exact, int]()
    for node in range(len(graph)):
        position = graph.position(node)
        try:
            for move in rules.stage(*position).moves if graph.edges(node) else ():
                entries.append(places.setdefault(rules.written_discount(position.state, move), len(places)))
        except Exception as error:
            blamed = blame(error, position.state, shortest_line(rules, line, graph, node))
            raise blamed from blamed.__cause__
    if len(places) < 2:
        graph.discount = next(iter(places), 1)
    else:
        graph.discount_entries, graph.discount_table = entries, list(places)
    return graph


def _by_period(graph: Graph, rules: Rulebook, line: Line) -> Graph:
    """An edge is charged if it ends a period: it follows some choice, and does not lead to chance."""
    assert rules.discount
    movers = graph.movers
    if rules.fixed_policies:
        # A seat that is fixed to a mix is chance in the graph, but its move still begins a period.
        movers = filled("h", 0)
        movers.extend(
            rules.mover(graph.states[node]) if mover == CHANCE_NODE else mover
            for node, mover in enumerate(graph.movers)
        )
    if CHANCE_NODE not in movers:
        return graph
    count, opens = len(graph), isinstance(line.position, Opening)
    nodes, edges = count * (1 + opens), len(graph.targets) * (1 + opens)
    numbers, origins, first_edge = filled("i", nodes, -1), filled("i", nodes), filled("q", nodes + 1)
    targets, old_edges, charged = filled("i", edges), filled("q", edges), filled("i", edges)
    numbers[count * opens], origins[0] = 0, count * opens
    nodes = _unroll.sized(edges)(
        movers, graph.first_edge, graph.targets, numbers, origins, first_edge, targets, old_edges, charged
    )
    edges = first_edge[nodes]
    del origins[nodes:], first_edge[nodes + 1 :], targets[edges:], old_edges[edges:], charged[edges:]
    states = _UnrolledStates(graph, numbers, origins)

    def gathered(items: Ints, places: Ints) -> Ints:
        found = filled(items.typecode, len(places))
        _gather.sized(len(places))(items, places, found)
        return found

    unrolled = evolve(
        graph,
        discount=None,
        discount_entries=charged,
        discount_table=[1, rules.discount],
        states=states,
        nodes=None,
        unrolled=states,
        movers=gathered(graph.movers, origins),
        entries=gathered(graph.entries, origins),
        first_edge=first_edge,
        targets=targets,
        reward_entries=graph.reward_entries and gathered(graph.reward_entries, old_edges),
        shapes={numbers[node]: shape for node, shape in graph.shapes.items()},
        held={numbers[node]: held for node, held in graph.held.items()},
    )
    vars(unrolled)["state_count"] = graph.state_count
    return unrolled


class _UnrolledStates(Sequence[Any]):
    """The states of a graph in which one may have two nodes: before the first choice, and after it.

    `origins` has each node's place in the explorer's graph, plus that graph's length if it is an `Opening`.
    `numbers` is the inverse, with -1 for what play does not reach.
    """

    def __init__(self, explored: Graph, numbers: Ints, origins: Ints) -> None:
        self._explored, self._numbers, self._origins = explored, numbers, origins

    def __len__(self) -> int:
        return len(self._origins)

    def __getitem__(self, node: Any) -> Any:
        return self._explored.states[self._origins[node] % len(self._explored)]

    def position(self, node: int) -> Position:
        kind = Opening if self._origins[node] >= len(self._explored) else Position
        return kind(self[node], None)

    def node(self, position: Position) -> int | None:
        if (origin := self._explored.node(position)) is None:
            return None
        origin += len(self._explored) * isinstance(position, Opening)
        return self._numbers[origin] if origin < len(self._numbers) and self._numbers[origin] >= 0 else None


@Kernel
def _unroll(
    movers: Ints,
    first_edge: Ints,
    targets: Ints,
    numbers: Ints,
    origins: Ints,
    new_first_edge: Ints,
    new_targets: Ints,
    old_edges: Ints,
    charged: Ints,
) -> int:
    """Number the nodes afresh, breadth first, from a root that is filled in. Returns how many there are."""
    count, met, node, written = len(movers), 1, 0, 0
    while node < met:
        is_opening, old = origins[node] >= count, origins[node] % count
        for edge in range(first_edge[old], first_edge[old + 1]):
            goes_on = movers[targets[edge]] == CHANCE_NODE
            origin = targets[edge] + (count if is_opening and goes_on else 0)
            if numbers[origin] < 0:
                numbers[origin], origins[met] = met, origin
                met += 1
            new_targets[written], old_edges[written] = numbers[origin], edge
            charged[written] = 0 if is_opening or goes_on else 1
            written += 1
        node += 1
        new_first_edge[node] = written
    return met


@Kernel
def _gather(items: Ints, places: Ints, found: Ints) -> None:
    """Places wrap round, so that an opening node reads what its state's does."""
    for own in range(len(places)):
        found[own] = items[places[own] % len(items)]
