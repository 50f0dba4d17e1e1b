"""Whether the states of a game without `turn` keep track of the turn themselves."""

from enum import Enum
from typing import Final

from gamesolve.graph.graph import Graph
from gamesolve.rules.protocol import named_parts

NODES_LOOKED_AT: Final = 200


def says_whose_turn(graph: Graph) -> bool:
    """Whether a part of the state goes back and forth between two values, changing on every move.

    The players may then have different moves, though the rules seem to treat them alike.
    """
    changes: dict[object, set[tuple[object, object]]] = {}
    for node in range(min(len(graph), NODES_LOOKED_AT)):
        before = _parts(graph.states[node])
        for successor in graph.successors(node)[:NODES_LOOKED_AT]:
            for name, part in _parts(graph.states[successor]).items():
                changes.setdefault(name, set()).add((before.get(name), part))
    return any(
        len(pairs) == 2 and pairs == {(b, a) for a, b in pairs if a != b} for pairs in changes.values()
    )


def _parts(state: object) -> dict[object, object]:
    """Those that could name a seat. They are hashable, as a field that is not compared need not be."""
    parts = enumerate(state) if isinstance(state, tuple) else named_parts(state)
    return {name: part for name, part in parts if isinstance(part, int | str | Enum)}
