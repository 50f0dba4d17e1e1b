"""The chain that a game becomes when everyone's strategy is fixed."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from gamesolve.graph.graph import Graph
from gamesolve.kernels import filled
from gamesolve.rules.probabilities import Distribution
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE


def following(graph: Graph, mix_at: Callable[[int], int | Mapping[int, Any]]) -> Graph:
    """The same nodes, all chance or finished. `mix_at` gives the place of a move, or a chance by place."""
    chain = Graph(
        players=graph.players,
        discount=graph.discount,
        root_seat=graph.root_seat,
        merged=graph.merged,
        states=graph.states,
        seats=graph.seats,
        payoff_table=graph.payoff_table,
        distribution_table=[*graph.distribution_table, (Fraction(1),)],
        reward_entries=None if graph.reward_entries is None else filled("i", 0),
        reward_table=graph.reward_table,
        nodes=graph.nodes,
    )
    surely = len(graph.distribution_table)
    for node, mover in enumerate(graph.movers):
        edges: Sequence[int] = graph.edges(node)
        if mover in (CHANCE_NODE, FINISHED_NODE):
            entry = graph.entries[node]
        elif isinstance(mix := mix_at(node), Mapping):
            played = {place: chance for place, chance in mix.items() if chance}
            edges, entry = [edges[place] for place in played], len(chain.distribution_table)
            chain.distribution_table.append(_rescaled(list(played.values())))
        else:
            edges, entry = [edges[mix]], surely
        chain.movers.append(FINISHED_NODE if mover == FINISHED_NODE else CHANCE_NODE)
        chain.entries.append(entry)
        chain.targets.extend([graph.targets[edge] for edge in edges])
        chain.first_edge.append(len(chain.targets))
        if graph.reward_entries is not None:
            chain.reward_entries.extend([graph.reward_entries[edge] for edge in edges])
    return chain


def _rescaled(weights: list[Any]) -> Distribution:
    exact = [Fraction(weight) if isinstance(weight, int | float) else weight for weight in weights]
    total = sum(exact)
    return tuple([weight / total for weight in exact])
