"""What each seat's best reply would gain. This walks the tree itself, and shares nothing with the solvers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gamesolve.graph.trees.subgames import Piece
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, Values, rational

BySequence = defaultdict[int, Rational]


def values_and_regrets(
    tree: Tree, piece: Piece, behaviours: Sequence[Behaviour], exits: Mapping[int, Values]
) -> tuple[Values, Values]:
    """For each seat, what it expects from a piece and how much more it could get there by changing alone."""
    for own in piece.sets:
        if min(mix := behaviours[own.seat][own.span]) < 0 or sum(mix) != 1:
            raise ArithmeticError(f"the probabilities {mix} are no strategy")
    values, regrets = [], []
    for seat, start in enumerate(tree.sequences[piece.root]):
        earned = earnings(tree, piece.nodes, {piece.root: ONE}, behaviours, exits, seat)
        sets = [own for own in reversed(piece.sets) if own.seat == seat]
        values.append(played_totals(earned, sets, behaviours[seat])[start])
        regrets.append(best_totals(earned, sets)[start] - values[-1])
    return tuple(values), tuple(regrets)


def played_totals(earned: BySequence, sets: Iterable[InformationSet], behaviour: Behaviour) -> BySequence:
    """What each sequence earns from then on, by a strategy. A set comes before those that lead to it."""
    totals = earned.copy()
    for own in sets:
        for sequence, chance in enumerate(behaviour[own.span], own.first):
            if chance:
                totals[own.parent] += chance * totals[sequence]
    return totals


def best_totals(earned: BySequence, sets: Iterable[InformationSet]) -> BySequence:
    """The same, by a best reply."""
    totals = earned.copy()
    for own in sets:
        totals[own.parent] += max([totals[each] for each in range(own.first, own.first + len(own.labels))])
    return totals


def earnings(
    tree: Tree,
    nodes: Sequence[int],
    starts: Mapping[int, Rational],
    behaviours: Sequence[Behaviour],
    exits: Mapping[int, Values],
    seat: int,
) -> BySequence:
    """What a seat is paid after each of its sequences and before its next move, as the others play.

    Play begins at some of the nodes with these weights, and ends at a leaf or at an exit with its value.
    """
    earned, forks, reaches = BySequence(lambda: ZERO), tree.forks, dict(starts)
    if not nodes:
        earned[0] += rational(forks[0].payoffs[seat])
    for node in nodes:
        if not (reach := reaches.pop(node, None)):
            continue
        fork, own = forks[node], tree.set_at[node]
        for place, child in enumerate(tree.children[node]):
            if own is None:
                weight = reach * rational(fork.chances[place])
            else:
                weight = reach if own.seat == seat else reach * behaviours[own.seat][own.first + place]
            if not weight:
                continue
            sequence = tree.sequences[child][seat]
            if fork.rewards:
                earned[sequence] += weight * rational(fork.rewards[place][seat])
            if fork.discounts:
                weight = weight * rational(fork.discounts[place])
            if child in exits:
                earned[sequence] += weight * exits[child][seat]
            elif tree.children[child]:
                reaches[child] = reaches[child] + weight if child in reaches else weight
            else:
                earned[sequence] += weight * rational(forks[child].payoffs[seat])
    return earned
