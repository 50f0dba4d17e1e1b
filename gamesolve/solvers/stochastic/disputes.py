"""Where a lone chooser's tie-break matters, in floats: where the best moves pay the others differently."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from gamesolve.graph.graph import Graph
from gamesolve.solvers.evaluation import worth
from gamesolve.solvers.linear.spans import Array, offsets, owners, spans
from gamesolve.solvers.markov.solving import SolvedChain
from gamesolve.solvers.stochastic.actions import actions
from gamesolve.solvers.stochastic.profile import StrategyProfile

# Wider than the difference between any two moves that count as equally good.
_NEARLY_BEST: Final = 1e-6


def disputed_nodes(profile: StrategyProfile, solved: SolvedChain, tied: Array) -> Iterator[int]:
    """Those of the nodes with several best moves. Most that are not are ruled out at once, in arrays."""
    slack, values = 4 * (solved.error or 0) + 1e-12, solved.values_everywhere()
    suspects = tied if values is None else _suspects(profile.graph, values, tied, slack)
    return (node for node in map(int, suspects) if _is_disputed(profile, solved, node, slack))


def _suspects(graph: Graph, values: list[Array], tied: Array, slack: float) -> Array:
    """The joint moves, and the turns with a move that is nearly best but changes some seat's value."""
    first_edge = np.asarray(graph.first_edge)
    starts, stops = first_edge[tied].astype(np.int64), first_edge[tied + 1].astype(np.int64)
    edges, sources = spans(starts, stops), tied[owners(offsets(stops - starts))]
    targets, changes = np.asarray(graph.targets)[edges], []
    for seat, by_node in enumerate(values):
        own = np.broadcast_to(by_node, len(graph))
        worths = own[targets]
        if graph.has_rewards:
            worths += np.array(graph.reward_table, float)[np.asarray(graph.reward_entries)[edges], seat]
        changes.append(np.abs(worths - own[sources]) / (1 + np.abs(own[sources])))
    nearly_best = changes[min(graph.deciders)] <= max(_NEARLY_BEST, slack)
    joint = np.asarray(graph.movers)[sources] < 0
    return np.unique(sources[joint | (nearly_best & (np.max(changes, axis=0) > slack / 2))])


def _is_disputed(profile: StrategyProfile, solved: SolvedChain, node: int, slack: float) -> bool:
    """Whether the best moves at a node pay the other seats differently."""
    graph, worths = profile.graph, []
    lotteries = actions(graph, node).lotteries
    for place in profile.ranks(node)[0]:
        by_edge = [
            float(chance) * np.array(worth(graph.reward(edge), 1, value), float)
            for chance, edge in lotteries[place]
            if (value := solved.evaluate(graph.targets[edge]).value)
        ]
        worths.append(sum(by_edge))
    return not np.allclose(worths, worths[0], slack, slack)
