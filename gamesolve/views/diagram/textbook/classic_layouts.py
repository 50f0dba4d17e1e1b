"""The two trees that every textbook lays out in a way of their own: the centipede and the signalling game."""

from itertools import pairwise
from math import ceil

from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.views.diagram.textbook.layout import (
    ABOVE,
    BELOW,
    LEFT,
    RIGHT,
    Link,
    Sizes,
    TreeLayout,
    between,
)
from gamesolve.views.diagram.textbook.unrolling import UnrolledTree, Vertex

_FEWEST_LEGS, _ROW_WIDTH = 3, 560


def centipede_layout(tree: UnrolledTree, sizes: Sizes) -> TreeLayout | None:
    """A spine that runs sideways, with a leg that ends play at each dot. A long one takes several rows."""
    spine = _spine(tree)
    if spine is None:
        return None
    layout = TreeLayout(sizes)
    legs = [next(each for each in before.children if each is not after) for before, after in pairwise(spine)]
    step = max(
        *(sizes.moves[after][0] + max(34, sizes.dots[before][0] + 4) for before, after in pairwise(spine)),
        *(max(sizes.dots[each][0], sizes.moves[each][0]) + 12 for each in legs),
    )
    drop = 40 + max(sizes.moves[each][1] for each in tree.vertices[1:])
    below = drop + 18 + max(sizes.dots[each][1] for each in legs)
    above = 18 + max(sizes.dots[each][1] for each in spine)
    in_a_row = ceil(len(legs) / ceil(len(legs) / max(2, _ROW_WIDTH // step - 1)))
    for number, (leg, (vertex, following)) in enumerate(zip(legs, pairwise(spine), strict=True)):
        row, column = divmod(number, in_a_row)
        x, y = column * step, row * (below + above)
        layout.dots |= {vertex: (x, y), leg: (x, y + drop), following: (x + step, y)}
        layout.sides |= {vertex: ABOVE, leg: BELOW, following: RIGHT}
        layout.moves |= {leg: (x, y + drop / 2), following: (x + step / 2, y)}
        if column == in_a_row - 1 and following.children:
            margin, under, next_row = -step / 2 - 4, y + below, y + below + above
            layout.bends[following] = [(x + step, y), (x + step, under), (margin, under), (margin, next_row)]
    return layout


def signalling_layout(tree: UnrolledTree, sizes: Sizes) -> TreeLayout | None:
    """Chance in the middle, the sender's two types above and below, and a message to either side."""
    root = tree.vertices[0]
    if not _is_signalling(tree):
        return None
    layout = TreeLayout(sizes)
    receivers = [each for sender in root.children for each in sender.children]
    leaves = [each for receiver in receivers for each in receiver.children]
    spread = 1.5 * max(max(sizes.moves[each][1], sizes.dots[each][1]) + 8 for each in leaves)
    most_replies = max(len(each.children) for each in receivers)
    height = max(spread * most_replies / 2 + 20, 56 + max(sizes.moves[each][1] for each in root.children))
    sender_name, receiver_name = sizes.dots[root.children[0]][0] / 2, sizes.dots[receivers[0]][0]
    message = 24 + max(sizes.moves[each][0] for each in receivers)
    width = max(sender_name + message + receiver_name, *(sizes.moves[each][0] for each in root.children))
    reach = 44 + max(sizes.moves[each][0] for each in leaves)
    layout.dots[root], layout.sides[root] = (0, 0), RIGHT
    for sender, down in zip(root.children, (-1, 1), strict=True):
        layout.dots[sender], layout.sides[sender] = (0, down * height), (0, down)
        layout.moves[sender] = 0, down * height / 2
        for receiver in sender.children:
            across = -1 if receiver.information_set == receivers[0].information_set else 1
            layout.dots[receiver], layout.sides[receiver] = (across * width, down * height), (-across, down)
            layout.moves[receiver] = across * (sender_name + message / 2), down * height
            for place, leaf in enumerate(receiver.children):
                offset = spread * (place - (len(receiver.children) - 1) / 2)
                layout.dots[leaf] = across * (width + reach), down * height + offset
                layout.sides[leaf] = RIGHT if across > 0 else LEFT
                layout.moves[leaf] = between(layout.dots[receiver], layout.dots[leaf], 0.62)
    layout.links += [Link(upper, lower) for upper, lower in tree.information_sets]
    return layout


def _spine(tree: UnrolledTree) -> list[Vertex] | None:
    spine = [tree.vertices[0]]
    while children := spine[-1].children:
        going_on = [each for each in children if not each.payoffs]
        if len(children) != 2 or len(going_on) > 1 or spine[-1].hidden:
            return None
        # At the end, the spine takes the move that has kept play going until then.
        alike = (each for each in children if each.move == spine[-1].move)
        spine += going_on or [next(alike, children[min(spine[-1].place, 1)])]
    return spine if len(spine) > _FEWEST_LEGS and not tree.information_sets else None


def _is_signalling(tree: UnrolledTree) -> bool:
    root = tree.vertices[0]
    senders, sets = root.children, tree.information_sets
    receivers = [each for sender in senders for each in sender.children]
    return (
        root.mover == CHANCE_NODE
        and not any(each.hidden for each in tree.vertices)
        and [len(each.children) for each in senders] == [2, 2]
        and senders[0].mover == senders[1].mover != receivers[0].mover
        and [[each.parent for each in members] for members in sets] == [senders, senders]
        and all(leaf.payoffs for receiver in receivers for leaf in receiver.children)
    )
