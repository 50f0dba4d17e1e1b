"""The Markov chain that a game becomes when everyone's strategy is fixed."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from attrs import evolve

from gamesolve.arrays import Ints, filled, scattered
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.tarjan import Components
from gamesolve.rules.probabilities import Distribution, uniform
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.linear.equations import MixedTable

PlayedAt = Callable[[int], int | Mapping[int, Any]]
"""For a node, the place of the edge that is taken, or a weight for each place."""


class Chain(NamedTuple):
    """A graph whose nodes are all chance or finished."""

    graph: Graph
    components: Components


def following(
    graph: Graph, played: Ints, mixed: Sequence[int] = (), mixes: Sequence[Distribution] = ()
) -> Chain:
    """The same nodes with only the edges that are marked as played, as all those of chance must be.

    A node's edges are equally likely, except at chance, and at the `mixed` nodes, which have these `mixes`.
    """
    steps, table = 8 * len(graph.targets), graph.distribution_table
    movers, entries = scattered("h", len(graph)), scattered("i", len(graph))
    first_edge = scattered("q", len(graph) + 1)
    most = _count_played.sized(steps)(
        graph.movers, graph.entries, graph.first_edge, played, len(table), movers, entries, first_edge
    )

    def kept(by_edge: Ints) -> Ints:
        out = scattered("i", first_edge[-1] + 1)
        _keep_played.sized(steps)(by_edge, played, out)
        return out[:-1]

    counts = filled("b", most + 1)
    for node in mixed:
        entries[node] = -1
    _note_counts.sized(steps)(movers, entries, len(table), counts)
    table = [*table, *(uniform(count) if used else () for count, used in enumerate(counts))]
    for entry, node in enumerate(mixed, len(table)):
        entries[node] = entry
    whole_table: Any = evolve(mixes, exact=table) if isinstance(mixes, MixedTable) else [*table, *mixes]
    chain = evolve(
        graph,
        movers=movers,
        entries=entries,
        first_edge=first_edge,
        targets=kept(graph.targets),
        reward_entries=None if graph.reward_entries is None else kept(graph.reward_entries),
        discount_entries=None if graph.discount_entries is None else kept(graph.discount_entries),
        distribution_table=whole_table,
        shapes={},
        held={},
    )
    # An order without cycles stays one when edges are dropped.
    acyclic = len(graph.components.first_member) > len(graph)
    return Chain(chain, graph.components if acyclic else chain.components)


def following_each(graph: Graph, played_at: PlayedAt, nodes: Sequence[int]) -> Chain:
    """`following`, with exact strategies given for these nodes. Any other node plays all its edges."""
    played, mixed, mixes = filled("b", len(graph.targets), 1), [], []
    for node in nodes:
        mix = played_at(node)
        weights = mix if isinstance(mix, Mapping) else {mix: 1}
        for place, edge in enumerate(graph.edges(node)):
            played[edge] = bool(weights.get(place))
        if len(weights) > 1:
            mixed.append(node)
            mixes.append(as_distribution(weights))
    return following(graph, played, mixed, mixes)


def as_distribution(weights: Mapping[int, Any]) -> Distribution:
    """The weights that are not 0, in the order of their places, scaled to total exactly 1."""
    listed = [weight for _, weight in sorted(weights.items()) if weight]
    exact = [Fraction(weight) if isinstance(weight, int | float) else weight for weight in listed]
    total = sum(exact)
    return tuple([weight / total for weight in exact])


@Kernel
def _count_played(
    movers: Ints,
    entries: Ints,
    first_edge: Ints,
    played: Ints,
    first_uniform: int,
    new_movers: Ints,
    new_entries: Ints,
    new_first_edge: Ints,
) -> int:
    """Fill in the chain's nodes, the last three arguments, from the game's, the first three.

    A choice that plays k edges gets the entry `first_uniform + k`. Returns the largest k.
    """
    most = 0
    for node in range(len(movers)):
        count = 0
        for edge in range(first_edge[node], first_edge[node + 1]):
            count += 1 if played[edge] else 0
        new_first_edge[node + 1] = new_first_edge[node] + count
        new_movers[node] = FINISHED_NODE if movers[node] == FINISHED_NODE else CHANCE_NODE
        if movers[node] == FINISHED_NODE or movers[node] == CHANCE_NODE:
            new_entries[node] = entries[node]
        else:
            new_entries[node], most = first_uniform + count, max(most, count)
    return most


@Kernel
def _note_counts(movers: Ints, entries: Ints, first_uniform: int, counts: Ints) -> None:
    for node in range(len(movers)):
        if entries[node] >= first_uniform and movers[node] != FINISHED_NODE:
            counts[entries[node] - first_uniform] = 1


@Kernel
def _keep_played(by_edge: Ints, played: Ints, out: Ints) -> None:
    """Every edge is written, and written over unless it is played. So `out` needs a place to spare."""
    count = 0
    for edge in range(len(played)):
        out[count] = by_edge[edge]
        count += 1 if played[edge] else 0
