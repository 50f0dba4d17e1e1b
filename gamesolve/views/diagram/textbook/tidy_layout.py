"""Any tree, laid out so that no branches cross and each label lies on its own branch and on no other.

Every subtree has a band of the page to itself. The work is done as if the tree grew downwards, and one that
runs sideways is turned at the end.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from math import inf

from gamesolve.views.diagram.pinned import Box
from gamesolve.views.diagram.textbook.layout import ABOVE, BELOW, Link, Sizes, TreeLayout, between
from gamesolve.views.diagram.textbook.levels import lanes_of, levels_of
from gamesolve.views.diagram.textbook.unrolling import UnrolledTree, Vertex

_LABEL_SHARE = 0.56
"""How far along its branch a label lies."""
_BETWEEN_BANDS, _BETWEEN_LABELS, _BARE_BRANCH, _WIDEST_LANE = 8, 6, 36, 34
_WIDENING, _MOST_WIDENINGS = 1.15, 12
_FLATTEST = 0.14
"""The least drop of a branch, as a share of the width of its fan."""


def tidy_layout(tree: UnrolledTree, sizes: Sizes, slack: float, margin: float) -> TreeLayout:
    """Sideways, unless the texts are stacked. `slack`, from 0 to 1, is the room to spare.

    `margin` is the width of a level's caption. Sideways, the captions stand in a row, and part the levels.
    """
    if sizes.stacked:
        return _Tidying(tree, sizes, slack, 1, 0).layout
    turned = copy(sizes)
    turned.dots = {vertex: (height, width) for vertex, (width, height) in sizes.dots.items()}
    turned.moves = {vertex: (height, width) for vertex, (width, height) in sizes.moves.items()}
    layout = _Tidying(tree, turned, slack, max(slack, 1 / 3), margin).layout
    return TreeLayout(
        sizes,
        dots={vertex: (y, x) for vertex, (x, y) in layout.dots.items()},
        sides={vertex: (y, x) for vertex, (x, y) in layout.sides.items()},
        moves={vertex: (y, x) for vertex, (x, y) in layout.moves.items()},
        bends={vertex: [(y, x) for x, y in bends] for vertex, bends in layout.bends.items()},
        links=layout.links,
    )


class _Tidying:
    def __init__(self, tree: UnrolledTree, sizes: Sizes, slack: float, length: float, least: float) -> None:
        """`length` is the share that is left of the usual room between levels, and `least` its floor."""
        self._least = least
        self._slack, self._length, self._bare_branch = slack, length, _BARE_BRANCH * length
        self._sizes, self.layout = sizes, TreeLayout(sizes)
        self._across: dict[Vertex, float] = {}
        self._bands: dict[Vertex, tuple[float, float]] = {}
        """How far each subtree reaches to the left and to the right of its root."""
        linked = {vertex for members in tree.information_sets for vertex in members}
        self._named_above = {vertex for vertex in tree.vertices if vertex.children or vertex in linked}
        self._spread(tree.vertices)
        self._stack(levels_of(tree))
        for vertex in tree.vertices:
            self._straighten(vertex)
        dots = self.layout.dots
        for members in tree.information_sets:
            for first, second in pairwise(sorted(members, key=dots.__getitem__)):
                self.layout.links.append(Link(first, second, curved=dots[first][1] != dots[second][1]))

    def _spread(self, vertices: Sequence[Vertex]) -> None:
        """Place the vertices across the page, and say on which side of each its text stands."""
        offsets: dict[Vertex, float] = {vertices[0]: 0}
        for vertex in reversed(vertices):
            children, width = vertex.children, self._sizes.dots[vertex][0]
            places = [0.0]
            for first, second in pairwise(children):
                bands = self._bands[first][1] + self._bands[second][0] + 2 + _BETWEEN_BANDS * self._slack
                places.append(places[-1] + max(bands, self._between_labels(first, second) / _LABEL_SHARE))
            offsets |= {child: place - places[-1] / 2 for child, place in zip(children, places, strict=False)}
            left = right = width + 4 if vertex in self._named_above and vertex.parent else width / 2
            for child in children:
                before, after = self._bands[child]
                on_branch, half = _LABEL_SHARE * offsets[child], self._sizes.moves[child][0] / 2
                left = max(left, before - offsets[child], half - on_branch)
                right = max(right, after + offsets[child], half + on_branch)
            self._bands[vertex] = left, right
        for vertex in vertices:
            self._across[vertex] = offsets[vertex] + (self._across[vertex.parent] if vertex.parent else 0)
            outwards = (-1 if offsets[vertex] < 0 else 1, -1) if vertex.parent else ABOVE
            self.layout.sides[vertex] = outwards if vertex in self._named_above else BELOW

    def _between_labels(self, first: Vertex, second: Vertex) -> float:
        """Far enough to keep neighbours' labels apart, and the wider off the other's slanting branch."""
        (narrow, _), (wide, height) = sorted((self._sizes.moves[first], self._sizes.moves[second]))
        return (wide + narrow) / 2 + (max(0, height - narrow) / 2 + _BETWEEN_LABELS) * self._slack

    def _stack(self, levels: Sequence[Sequence[Vertex]]) -> None:
        """Place the levels down the page, each as near to the last as its labels allow."""
        floor, earlier = 0.0, levels[0][:0]
        for level in levels:
            lanes = lanes_of(level, self._across)
            headroom = max(
                (self._sizes.dots[each][1] + 6 for each in level if each in self._named_above), default=14
            )
            gap = self._least_gap(
                earlier, headroom, has_sets=len(level) > len({v.information_set for v in level})
            )
            lane = min(headroom, _WIDEST_LANE * self._length)
            for _ in range(_MOST_WIDENINGS):
                top = floor + gap
                bottom = top + lane * max(lanes.values())
                self.layout.dots |= {v: (self._across[v], bottom - lane * lanes[v]) for v in level}
                for vertex in earlier:
                    self._fan_out(vertex, floor + gap * _LABEL_SHARE, top)
                if all(map(self._is_clear, earlier)):
                    break
                gap *= _WIDENING
            floor, earlier = bottom, level

    def _least_gap(self, parents: Sequence[Vertex], headroom: float, *, has_sets: bool) -> float:
        gap = self._least if parents else 0.0
        for vertex in parents:
            if vertex.children:
                label = max(self._sizes.moves[each][1] for each in vertex.children)
                fan = self._across[vertex.children[-1]] - self._across[vertex.children[0]]
                gap = max(gap, label + self._bare_branch, _FLATTEST * self._length * fan)
            elif has_sets:
                gap = max(gap, self._sizes.dots[vertex][1] + headroom)
        return gap

    def _fan_out(self, parent: Vertex, label_at: float, top: float) -> None:
        """Branches reach their children's bands by the top of the next level, and then run straight down."""
        layout, start = self.layout, self.layout.dots[parent]
        for child in parent.children:
            corner = self._across[child], top
            layout.bends[child] = [corner]
            layout.moves[child] = between(start, corner, (label_at - start[1]) / (top - start[1]))
            if child in layout.dots and layout.move_room(child).overlaps(name := layout.dot_room(child)):
                # On a branch that runs straight, the label makes way for the name at its end.
                half = self._sizes.moves[child][1] / 2
                down = max(name.top - half - 1 - start[1], half + _BETWEEN_LABELS)
                layout.moves[child] = between(start, corner, down / (top - start[1]))

    def _straighten(self, parent: Vertex) -> None:
        """Take the corners out of a vertex's branches, unless they would then run into something."""
        layout, children = self.layout, parent.children
        start = layout.dots[parent]
        with_corners = {child: (layout.bends.pop(child), layout.moves[child]) for child in children}
        for child in children:
            share = (layout.moves[child][1] - start[1]) / (layout.dots[child][1] - start[1])
            layout.moves[child] = between(start, layout.dots[child], share)
        if self._is_clear(parent):
            return
        for child, (bends, label) in with_corners.items():
            layout.moves[child] = label
            if bends != [layout.dots[child]]:
                layout.bends[child] = bends

    def _is_clear(self, parent: Vertex) -> bool:
        """Whether the branches from a vertex, and their labels, keep off all that belongs to a neighbour."""
        for pair in pairwise(parent.children):
            for own, other in (pair, pair[::-1]):
                end = self.layout.bends.get(own, [self.layout.dots.get(own)])[0]
                assert end
                label = self.layout.move_room(own)
                if any(
                    box.is_crossed(self.layout.dots[parent], end) or box.overlaps(label)
                    for box in self._room_of(other)
                ):
                    return False
        return not any(
            self.layout.move_room(child).overlaps(self.layout.dot_room(child))
            for child in parent.children
            if child in self.layout.dots
        )

    def _room_of(self, vertex: Vertex) -> Iterator[Box]:
        yield self.layout.move_room(vertex)
        if vertex in self.layout.dots:
            yield self.layout.dot_room(vertex)
            (x, y), (left, right) = self.layout.dots[vertex], self._bands[vertex]
            # A subtree widens as it goes down, but a branch that passes this low will meet it.
            yield Box(x - 6, y - 6, 12, 12)
            yield Box(x - left, y + self._bare_branch, left + right, inf if vertex.children else 0)
