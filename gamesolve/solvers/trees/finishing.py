"""The cheapest way to finish, in the tree of a game of costs for one player that has dead ends."""

from gamesolve.graph.trees.subgames import whole
from gamesolve.graph.trees.tree import Tree
from gamesolve.rules.dead_ends import STUCK
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour
from gamesolve.solvers.trees.sequence_form import endings


def cheapest_finish(tree: Tree) -> Behaviour:
    """At each set, from the last back, the move least likely to get stuck; and of those, the cheapest."""
    behaviour, stuck, paid = ([ZERO] * tree.sequence_counts[0] for _ in range(3))
    for leaf, (amount, chance) in endings(tree, whole(tree), {}):
        (sequence,) = tree.sequences[leaf]
        paid[sequence] += amount
        if tree.forks[leaf].payoffs is STUCK:
            stuck[sequence] += chance
    for own in reversed(tree.sets[0]):
        best = max(range(own.first, own.span.stop), key=lambda sequence: (-stuck[sequence], paid[sequence]))
        behaviour[best] = ONE
        stuck[own.parent] += stuck[best]
        paid[own.parent] += paid[best]
    return [ONE, *behaviour[1:]]
