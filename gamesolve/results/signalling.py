"""Signalling games: chance gives one seat a type, it sends a message, and others see only the message."""

from collections.abc import Sequence

from gamesolve.graph.trees.tree import InformationSet, Tree


def sender_types(tree: Tree) -> Sequence[InformationSet]:
    """The set at which each type sends its message. There are none unless this is a signalling game."""
    nodes = tree.children[0] if tree.forks[0].chances else ()
    types = list(dict.fromkeys(own for node in nodes if (own := tree.set_at[node])))
    if len(types) < 2 or not all(tree.set_at[node] and tree.forks[node].ends_move for node in nodes):
        return ()
    if len({(own.seat, frozenset(own.labels)) for own in types}) > 1 or len(types[0].labels) < 2:
        return ()
    receivers = []
    for message in types[0].labels:
        first, *others = {tree.set_at[tree.after(node, message)] for node in nodes}
        if others or (first and (first.seat == types[0].seat or first in receivers)):
            return ()
        receivers.append(first)
    return types if any(receivers) else ()
