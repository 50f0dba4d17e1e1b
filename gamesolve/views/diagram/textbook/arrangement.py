"""The layout that suits a tree, and the margin that names the levels of a tree of numbers."""

from collections import defaultdict
from collections.abc import Sequence

from gamesolve.views.diagram.pinned import Box, text_width
from gamesolve.views.diagram.textbook.classic_layouts import centipede_layout, signalling_layout
from gamesolve.views.diagram.textbook.layout import FONT_SIZE, Sizes, TreeLayout
from gamesolve.views.diagram.textbook.tidy_layout import tidy_layout
from gamesolve.views.diagram.textbook.unrolling import UnrolledTree, Vertex
from gamesolve.views.diagram.textbook.wording import mover_name
from gamesolve.views.words import counted

_SLACKS, _MOST_REARRANGED = (1, 0.5, 0.25, 0.1, 0), 200
_HARDLY_MORE = 1.05
_COMFORTABLE = 0.75
"""A tree that is this much of the largest that fits is not squeezed any further."""


def layout_of(tree: UnrolledTree, names: Sequence[str]) -> TreeLayout:
    """Downwards, as is usual, unless the tree then has to shrink more than it would sideways."""
    captions, tried = _captions(tree, names) if tree.has_margin else {}, []
    margin = max((text_width(text, FONT_SIZE) for text in captions.values()), default=0)
    for stacked in (True, False):
        sizes = Sizes(tree.vertices, () if captions else names, stacked=stacked)
        if not captions and (classic := centipede_layout(tree, sizes) or signalling_layout(tree, sizes)):
            return _measured(classic, captions, margin)
        for slack in _SLACKS if len(tree.vertices) <= _MOST_REARRANGED else _SLACKS[:1]:
            tried.append(_measured(tidy_layout(tree, sizes, slack, margin), captions, margin))
            if tried[-1].shrinking <= _COMFORTABLE:
                return tried[-1]
        # A tree of numbers is printed downwards whenever it can be.
        if captions and tried[-1].shrinking <= 1:
            break
    least = min(each.shrinking for each in tried)
    limit = min(1, _HARDLY_MORE * least) if least <= 1 else _HARDLY_MORE * least
    return next(each for each in tried if each.shrinking <= limit)


def _captions(tree: UnrolledTree, names: Sequence[str]) -> dict[Vertex, str]:
    """For the margin, by the first vertex of each level."""
    levels: defaultdict[int, list[Vertex]] = defaultdict(list)
    for vertex in tree.vertices:
        levels[vertex.depth].append(vertex)
    captions = {}
    for level in levels.values():
        movers = [f"{mover_name(each, names)} moves" for each in level if each.children]
        captions[level[0]] = "\n".join(
            [counted(len(level), "line") if level[0].parent else "start", *movers[:1]]
        )
    return captions


def _measured(layout: TreeLayout, captions: dict[Vertex, str], room: float) -> TreeLayout:
    """With its margin, if there are captions, and its size. `room` is the width of the widest."""
    left, top, width, height = Box.around(list(map(layout.dot_room, layout.dots)))
    if captions and layout.sizes.stacked:
        layout.margin = [((left - room / 2, layout.dots[first][1]), text) for first, text in captions.items()]
        width += room
    elif captions:
        layout.margin = [((layout.dots[v][0], top - 2 * FONT_SIZE), text) for v, text in captions.items()]
        width, height = width + room / 2, height + 3 * FONT_SIZE
    layout.size = width, height
    return layout
