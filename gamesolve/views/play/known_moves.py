"""A tree's moves in words, and those that a seat may be told: what holds throughout its information set."""

from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.views.move_phrases import phrase_at

_MOST_RECALLED = 12


def own_phrases(tree: Tree, own: InformationSet) -> list[str]:
    """A set's moves. If the words for any would tell its nodes apart, all go by their labels."""
    first, *others = ([phrase_at(tree, node, at) for at in range(len(own.labels))] for node in own.members)
    return first if all(each == first for each in others) else list(own.labels)


def known_moves(tree: Tree, own: InformationSet) -> list[tuple[int, str]]:
    """The mover and phrase of each move since the seat's last that all lines of play into the set share.

    If its last was part of a joint move, the other parts count as later, wherever they stand in the tree.
    """
    known: list[tuple[int, str]] = []
    nodes, is_past_own = set(own.members), False
    for _ in range(_MOST_RECALLED):
        if 0 in nodes or (is_past_own and not all(tree.forks[node].chosen for node in nodes)):
            break
        steps = {step for node in nodes for step in tree.steps_into(node)}
        labels = {(tree.forks[parent].mover, tree.forks[parent].labels[at]) for parent, at in steps}
        if any(mover == own.seat for mover, _ in labels):
            if len(labels) > 1:
                break
            is_past_own = True
        elif len(labels) == 1:
            phrases = {(tree.forks[parent].mover, phrase_at(tree, parent, at)) for parent, at in steps}
            known += phrases if len(phrases) == 1 else labels
        nodes = {parent for parent, _ in steps}
    return known[::-1]
