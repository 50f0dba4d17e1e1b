"""All that a textbook's tree shows, in no particular format."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from attrs import frozen

from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.views.diagram.pinned import Box, shrinking
from gamesolve.views.diagram.textbook.classic_layouts import centipede_layout, signalling_layout
from gamesolve.views.diagram.textbook.layout import Link, Side, Sizes, TreeLayout, extent, text_box
from gamesolve.views.diagram.textbook.play import Choice, Play
from gamesolve.views.diagram.textbook.tidy_layout import tidy_layout
from gamesolve.views.diagram.textbook.unrolling import Unrolled, Vertex
from gamesolve.views.diagram.textbook.wording import dot_text, luck_text, move_text, with_probability
from gamesolve.views.diagram.tikz import Point
from gamesolve.views.words import short_figure


class DotKind(Enum):
    CHOICE, CHANCE, LEAF = "choice", "chance", "leaf"


class BranchKind(Enum):
    PLAIN, PLAYED, AS_GOOD = "branch", "played", "as good"


class Dot(NamedTuple):
    name: str
    kind: DotKind
    at: Point
    text: str
    side: Side
    room: Box
    is_reached: bool
    """Whether it is a leaf at which the solution's play can end."""


class Branch(NamedTuple):
    tail: str
    head: str
    kind: BranchKind
    route: Sequence[Point]
    text: str
    text_at: Point
    is_mixed: bool


@frozen
class TreeFigure:
    dots: Sequence[Dot]
    branches: Sequence[Branch]
    links: Sequence[Link]
    size: Point


def figure_of(tree: Unrolled, names: Sequence[str], play: Play | None) -> TreeFigure:
    layout = _layout(tree, names)
    sizes = Sizes(tree.vertices, names, stacked=layout.stacked)
    choices = {v: play.at(v) for v in tree.vertices if play and v.children and v.mover != CHANCE_NODE}
    reached = set(_reached(tree.vertices[0], choices)) if choices else set()
    dots = [
        Dot(
            name=dot_name(vertex),
            kind=DotKind.LEAF if vertex.payoffs else DotKind.CHOICE if vertex.mover >= 0 else DotKind.CHANCE,
            at=layout.dots[vertex],
            text=dot_text(vertex, names),
            side=layout.sides[vertex],
            room=text_box(layout.dots[vertex], layout.sides[vertex], sizes.dots[vertex]),
            is_reached=bool(vertex.payoffs) and vertex in reached,
        )
        for vertex in tree.vertices
    ]
    branches = [_branch(v, layout, choices.get(v.parent, Choice({}))) for v in tree.vertices if v.parent]
    return TreeFigure(dots, branches, layout.links, extent(layout, sizes))


def dot_name(vertex: Vertex) -> str:
    return f"n{vertex.number}"


def _layout(tree: Unrolled, names: Sequence[str]) -> TreeLayout:
    """Downwards, as is usual, unless the tree then has to shrink more than it would sideways."""
    if classic := centipede_layout(tree, names) or signalling_layout(tree, names):
        return classic

    layouts = (tidy_layout(tree, names, sideways=each) for each in (False, True))
    return min(
        layouts, key=lambda each: shrinking(*extent(each, Sizes(tree.vertices, names, stacked=each.stacked)))
    )


def _branch(vertex: Vertex, layout: TreeLayout, choice: Choice) -> Branch:
    assert vertex.parent
    kind = BranchKind.AS_GOOD if vertex.move in choice.as_good else BranchKind.PLAIN
    probability, is_played = luck_text(vertex), vertex.move in choice.chances
    if is_mixed := is_played and len(choice.chances) > 1:
        probability = short_figure(choice.chances[vertex.move], 7)
    return Branch(
        tail=dot_name(vertex.parent),
        head=dot_name(vertex),
        kind=BranchKind.PLAYED if is_played else kind,
        route=layout.route(vertex),
        text=with_probability(move_text(vertex), probability, stacked=layout.stacked),
        text_at=layout.moves[vertex],
        is_mixed=is_mixed,
    )


def _reached(root: Vertex, choices: dict[Vertex, Choice]) -> Iterator[Vertex]:
    waiting = [root]
    for vertex in waiting:
        yield vertex
        if vertex in choices:
            waiting += [child for child in vertex.children if child.move in choices[vertex].chances]
        else:
            waiting += [child for child in vertex.children if vertex.fork.chances[child.place] != 0]
