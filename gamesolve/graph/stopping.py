"""A discount as a chance of stopping, so that no numerical method need know of discounts.

To multiply what follows a move by d is, on average, to stop play there, unpaid, with chance 1 - d.
The two games have the same values and the same best moves. Only their lengths and their endings differ.
"""

from array import array
from fractions import Fraction

from attrs import evolve

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import RemainingTotals
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE


def with_stopping(graph: Graph, *, keep_totals: bool = False) -> Graph:
    """The undiscounted game of the same values. Nodes and edges keep their numbers, and the new ones follow.

    Those are `stop`, and then the tosses: chance nodes that lead on to an edge's old target, or to `stop`.
    """
    stop, edges = len(graph), len(graph.targets)
    discounts = graph.discount_table if graph.discount is None else [graph.discount]
    entries = graph.discount_entries if graph.discount is None else filled("i", edges)
    targets, toss_edges = _copy("i", graph.targets), filled("q", edges)
    tosses = _divert.sized(edges)(
        entries, array("b", [each != 1 for each in discounts]), targets, filled("i", stop, -1), toss_edges
    )
    del toss_edges[tosses:]
    targets.extend(node for edge in toss_edges for node in (graph.targets[edge], stop))
    first_edge, node_entries = _copy("q", graph.first_edge), _copy("i", graph.entries)
    first_edge.extend(range(edges, edges + 2 * tosses + 1, 2))
    node_entries.append(len(graph.payoff_table))
    node_entries.extend(len(graph.distribution_table) + entries[edge] for edge in toss_edges)
    nothing, reward_entries = (0,) * graph.players, None
    if graph.has_rewards:
        reward_entries = _copy("i", graph.reward_entries) + filled("i", 2 * tosses, len(graph.reward_table))
    stopping = evolve(
        graph,
        discount=1,
        discount_entries=None,
        stop=stop,
        movers=_copy("h", graph.movers) + filled("h", 1, FINISHED_NODE) + filled("h", tosses, CHANCE_NODE),
        entries=node_entries,
        first_edge=first_edge,
        targets=targets,
        payoff_table=[*graph.payoff_table, nothing],
        distribution_table=[*graph.distribution_table, *((Fraction(d), Fraction(1 - d)) for d in discounts)],
        reward_entries=reward_entries,
        reward_table=[*graph.reward_table, nothing],
    )
    if keep_totals:
        # Players who were opposed still are, though stopping keeps their total only on average.
        totals = graph.totals
        vars(stopping)["totals"] = totals and RemainingTotals(
            [
                *map(totals.__getitem__, range(stop)),
                0,
                *(discounts[entries[edge]] * totals[graph.targets[edge]] for edge in toss_edges),
            ]
        )
    return stopping


def _copy(typecode: str, items: Ints) -> Ints:
    return array(typecode, bytes(items))


@Kernel
def _divert(entries: Ints, is_discounted: Ints, targets: Ints, last_toss: Ints, toss_edges: Ints) -> int:
    """Send each discounted edge to a toss, which it may share. Notes an edge of each, and counts them."""
    tosses = 0
    for edge in range(len(targets)):
        if is_discounted[entries[edge]]:
            target = targets[edge]
            if last_toss[target] < 0 or entries[toss_edges[last_toss[target]]] != entries[edge]:
                last_toss[target], toss_edges[tosses] = tosses, edge
                tosses += 1
            targets[edge] = len(last_toss) + 1 + last_toss[target]
    return tosses
