"""Where the parts of a tree stand. Lengths are in points, measured rightwards and downwards."""

from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

from attrs import Factory, define

from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.pinned import Box, text_width
from gamesolve.views.diagram.textbook.unrolling import Vertex
from gamesolve.views.diagram.textbook.wording import dot_text, luck_text, move_text, with_probability
from gamesolve.views.diagram.tikz import Point

FONT_SIZE: Final = 12
_LINE_HEIGHT, _CLEAR_OF_DOT = 14, 5

Side: TypeAlias = tuple[int, int]
"""A direction, each of whose parts is -1, 0 or 1."""
ABOVE, BELOW, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)


class Link(NamedTuple):
    """Two neighbours in an information set."""

    first: Vertex
    second: Vertex
    curved: bool = False


class Sizes:
    """The room that each text takes. There is room for a probability or a belief, used or not."""

    def __init__(self, vertices: Sequence[Vertex], names: Sequence[str], *, stacked: bool) -> None:
        self.names, self.stacked = names, stacked
        """If `stacked`, a probability stands under its move, and not after it."""
        self.dots = {
            each: _size(dot_text(each, names, "1/2" * each.has_belief, stacked=stacked)) for each in vertices
        }
        self.moves = {each: _move_size(each, stacked) for each in vertices[1:]}


@define
class TreeLayout:
    sizes: Sizes
    dots: dict[Vertex, Point] = Factory(dict)
    sides: dict[Vertex, Side] = Factory(dict)
    """Where each dot's text stands."""
    moves: dict[Vertex, Point] = Factory(dict)
    """The middle of the label on the branch into each vertex."""
    bends: dict[Vertex, Sequence[Point]] = Factory(dict)
    """The corners of that branch, if it has any."""
    links: list[Link] = Factory(list)
    margin: list[tuple[Point, str]] = Factory(list)
    """For each level of a tree of numbers: how many lines of play come to it, and who moves there."""
    size: Point = (0, 0)
    """That of the whole, once it is measured."""

    @property
    def shrinking(self) -> float:
        return shrinking(*self.size, FONT_SIZE)

    def route(self, vertex: Vertex) -> list[Point]:
        assert vertex.parent
        return [self.dots[vertex.parent], *self.bends.get(vertex, ()), self.dots[vertex]]

    def dot_room(self, vertex: Vertex) -> Box:
        return _text_box(self.dots[vertex], self.sides[vertex], self.sizes.dots[vertex])

    def move_room(self, vertex: Vertex) -> Box:
        return _text_box(self.moves[vertex], (0, 0), self.sizes.moves[vertex])


def _text_box(dot: Point, side: Side, size: Point) -> Box:
    """The room for a text that stands to one side of a dot."""
    gap = _CLEAR_OF_DOT - 2 * all(side)
    left, top = (
        at + way * (gap + each / 2) - each / 2 for at, way, each in zip(dot, side, size, strict=True)
    )
    return Box(left, top, *size)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _move_size(vertex: Vertex, stacked: bool) -> Point:
    assert vertex.parent
    may_mix = (
        vertex.parent.may_mix and vertex.parent.mover != CHANCE_NODE and len(vertex.parent.fork.labels) > 1
    )
    return _size(with_probability(move_text(vertex), luck_text(vertex) or "1/2" * may_mix, stacked=stacked))


def _size(text: str) -> Point:
    return text_width(text, FONT_SIZE), _LINE_HEIGHT * (1 + text.count("\n"))
