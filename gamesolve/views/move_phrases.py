"""A move in the words of its game's `describe`."""

from contextlib import suppress

from gamesolve.graph.trees.tree import Tree
from gamesolve.rules.protocol import AnyMove, AnyState
from gamesolve.rules.rulebook import Rulebook


def described(rules: Rulebook, state: AnyState, move: AnyMove, label: str) -> str:
    """What `describe` says of a move, or else its label. A game need not describe the moves of chance."""
    if describe := rules.hook("describe"):
        with suppress(Exception):
            return str(describe(state, move))
    return label


def phrase_at(tree: Tree, node: int, place: int) -> str:
    """It may tell what is hidden at the node."""
    fork = tree.forks[node]
    label = fork.labels[place]
    return label if fork.stage else described(tree.rules, fork.position.state, fork.moves[place], label)
