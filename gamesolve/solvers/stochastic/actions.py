"""Any node as a choice among lotteries over its edges."""

from itertools import product
from math import prod
from typing import NamedTuple

from gamesolve.graph.graph import Graph
from gamesolve.rules.numbers import Exact
from gamesolve.rules.rulebook import CHANCE_NODE, SIMULTANEOUS_NODE

Lottery = list[tuple[Exact, int]]
"""Edges, each after its chance, which is above 0."""


class Actions(NamedTuple):
    """Who chooses at a node, and what each choice, or combination of choices, comes to."""

    choosers: tuple[int, ...]
    lotteries: list[Lottery]


def choosers(graph: Graph, node: int) -> tuple[int, ...]:
    """The seats that have more than one move to choose from."""
    mover = graph.movers[node]
    if mover == SIMULTANEOUS_NODE:
        held = graph.held.get(node, ())
        return tuple(
            [seat for seat, count in enumerate(graph.shapes[node]) if count > 1 and seat not in held]
        )
    return (mover,) if mover >= 0 and len(graph.edges(node)) > 1 else ()


def actions(graph: Graph, node: int) -> Actions:
    """The last chooser's move varies fastest. A fixed seat's mix is part of each lottery."""
    edges, free = graph.edges(node), choosers(graph, node)
    if graph.movers[node] == CHANCE_NODE:
        return Actions((), [list(zip(graph.probabilities(node), edges, strict=True))])
    if node not in graph.held:
        return Actions(free, [[(1, edge)] for edge in edges])
    lotteries: dict[tuple[int, ...], Lottery] = {
        places: [] for places in product(*(range(graph.shapes[node][seat]) for seat in free))
    }
    for edge, places in zip(edges, product(*map(range, graph.shapes[node])), strict=True):
        if chance := prod(mix[places[seat]] for seat, mix in graph.held[node].items()):
            lotteries[tuple(places[seat] for seat in free)].append((chance, edge))
    return Actions(free, list(lotteries.values()))
