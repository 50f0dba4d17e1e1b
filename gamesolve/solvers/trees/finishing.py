"""The cheapest way to finish, in the tree of a game of costs for one player that has dead ends."""

from collections import defaultdict

from gamesolve.graph.trees.subgames import whole
from gamesolve.graph.trees.tree import Tree
from gamesolve.rules.dead_ends import STUCK
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, rational
from gamesolve.solvers.trees.regret import earnings


def cheapest_finish(tree: Tree) -> Behaviour:
    """At each set, from the last back, the move least likely to get stuck; and of those, the cheapest."""
    behaviour, stuck = [ONE] * tree.sequence_counts[0], _chances_of_sticking(tree)
    paid = earnings(tree, whole(tree), [behaviour], {}, 0)
    for own in reversed(tree.sets[0]):
        best = max(range(own.first, own.span.stop), key=lambda sequence: (-stuck[sequence], paid[sequence]))
        behaviour[own.span] = [ZERO] * len(own.labels)
        behaviour[best] = ONE
        stuck[own.parent] += stuck[best]
        paid[own.parent] += paid[best]
    return behaviour


def _chances_of_sticking(tree: Tree) -> defaultdict[int, Rational]:
    """For each sequence, the chance of a dead end after it and before the next choice."""
    stuck, reach = (
        defaultdict[int, Rational](lambda: ZERO),
        defaultdict[int, Rational](lambda: ZERO, {0: ONE}),
    )
    for node in tree.order:
        chances = tree.forks[node].chances
        for place, child in enumerate(tree.children[node]):
            arriving = reach[node] * rational(chances[place]) if chances else reach[node]
            reach[child] += arriving
            if tree.forks[child].payoffs is STUCK:
                stuck[tree.sequences[child][0]] += arriving
    return stuck
