"""What each seat's best reply would gain. This walks the tree itself, and shares nothing with the solvers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from gamesolve.graph.trees.subgames import Piece
from gamesolve.graph.trees.tree import Tree
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, Values, rational


def values_and_regrets(
    tree: Tree, piece: Piece, behaviours: Sequence[Behaviour], exits: Mapping[int, Values]
) -> tuple[Values, Values]:
    """For each seat, what it expects from a piece and how much more it could get there by changing alone."""
    values, regrets = [], []
    for seat, behaviour in enumerate(behaviours):
        played = earnings(tree, piece, behaviours, exits, seat)
        best = played.copy()
        for own in reversed(piece.sets):
            if own.seat == seat:
                mix, sequences = behaviour[own.span], range(own.first, own.span.stop)
                if min(mix) < 0 or sum(mix) != 1:
                    raise ArithmeticError(f"the probabilities {mix} are no strategy")
                played[own.parent] += sum(behaviour[each] * played[each] for each in sequences)
                best[own.parent] += max(best[each] for each in sequences)
        start = tree.sequences[piece.root][seat]
        values.append(played[start])
        regrets.append(best[start] - played[start])
    return tuple(values), tuple(regrets)


def earnings(
    tree: Tree, piece: Piece, behaviours: Sequence[Behaviour], exits: Mapping[int, Values], seat: int
) -> defaultdict[int, Rational]:
    """What a seat is paid after each of its sequences and before its next move, as the others play."""
    earned: defaultdict[int, Rational] = defaultdict(lambda: ZERO)
    forks, cut_off = tree.forks, set(piece.exits)
    if not piece.nodes:
        earned[0] += rational(forks[piece.root].payoffs[seat])
    reaches = {piece.root: ONE}
    for node in piece.nodes:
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
            if child in cut_off:
                earned[sequence] += weight * exits[child][seat]
            elif tree.children[child]:
                reaches[child] = reaches[child] + weight if child in reaches else weight
            else:
                earned[sequence] += weight * rational(forks[child].payoffs[seat])
    return earned
