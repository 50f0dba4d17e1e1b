"""All that a textbook's tree shows, in no particular format."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from attrs import frozen

from gamesolve.results.records import Figure
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.pinned import Box, text_width
from gamesolve.views.diagram.textbook.classic_layouts import centipede_layout, signalling_layout
from gamesolve.views.diagram.textbook.layout import FONT_SIZE, Link, Side, Sizes, TreeLayout, extent, text_box
from gamesolve.views.diagram.textbook.play import Choice, Play
from gamesolve.views.diagram.textbook.tidy_layout import tidy_layout
from gamesolve.views.diagram.textbook.unrolling import Unrolled, Vertex
from gamesolve.views.diagram.textbook.wording import (
    dot_text,
    luck_text,
    move_text,
    mover_name,
    with_probability,
)
from gamesolve.views.diagram.tikz import Point
from gamesolve.views.words import counted, short_figure

_SLACKS, _MOST_REARRANGED = (1, 0.5, 0.25, 0.1, 0), 200
_HARDLY_MORE = 1.05
_COMFORTABLE = 0.75
"""A tree that is this much of the largest that fits is not squeezed any further."""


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
    is_bold: bool
    """Whether it is a leaf at which play can end, or a number that wins for whoever moves to it."""
    belief: str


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
    margin: Sequence[tuple[Point, str]]
    """For each level of a tree of numbers: how many lines of play come to it, and who moves there."""
    size: Point


def figure_of(tree: Unrolled, names: Sequence[str], play: Play | None) -> TreeFigure:
    at_dots = () if tree.has_margin else names
    layout, margin, size = _arranged(tree, names, at_dots)
    sizes = Sizes(tree.vertices, at_dots, stacked=layout.stacked)
    choices = {v: play.at(v) for v in tree.vertices if play and v.children and v.mover != CHANCE_NODE}
    if tree.vertices[0].number_shown:
        bold = set(filter(play.is_aim, tree.vertices)) if play else set()
    else:
        bold = {each for each in _reached(tree.vertices[0], choices) if each.payoffs} if choices else set()
    beliefs = {v: _belief_text(play.belief(v)) for v in tree.vertices if play and v.has_belief}
    dots = [
        Dot(
            name=dot_name(vertex),
            kind=DotKind.LEAF if vertex.payoffs else DotKind.CHOICE if vertex.mover >= 0 else DotKind.CHANCE,
            at=layout.dots[vertex],
            text=dot_text(vertex, at_dots, beliefs.get(vertex, ""), stacked=layout.stacked),
            side=layout.sides[vertex],
            room=text_box(layout.dots[vertex], layout.sides[vertex], sizes.dots[vertex]),
            is_bold=vertex in bold,
            belief=beliefs.get(vertex, ""),
        )
        for vertex in tree.vertices
    ]
    branches = [_branch(v, layout, choices.get(v.parent, Choice({}))) for v in tree.vertices if v.parent]
    return TreeFigure(dots, branches, layout.links, margin, size)


def dot_name(vertex: Vertex) -> str:
    return f"n{vertex.number}"


class _Arrangement(NamedTuple):
    layout: TreeLayout
    margin: list[tuple[Point, str]]
    size: Point

    @property
    def shrinking(self) -> float:
        return shrinking(*self.size, FONT_SIZE)


def _arranged(tree: Unrolled, names: Sequence[str], at_dots: Sequence[str]) -> _Arrangement:
    """Downwards, as is usual, unless the tree then has to shrink more than it would sideways."""

    def measured(layout: TreeLayout) -> _Arrangement:
        whole = extent(layout, Sizes(tree.vertices, at_dots, stacked=layout.stacked))
        return (
            _with_margin(tree, names, layout, whole)
            if tree.has_margin
            else _Arrangement(layout, [], (whole.width, whole.height))
        )

    if not tree.has_margin and (classic := centipede_layout(tree, names) or signalling_layout(tree, names)):
        return measured(classic)
    tried = []
    for sideways in (False, True):
        for slack in _SLACKS if len(tree.vertices) <= _MOST_REARRANGED else _SLACKS[:1]:
            tried.append(measured(tidy_layout(tree, at_dots, sideways=sideways, slack=slack)))
            if tried[-1].shrinking <= _COMFORTABLE:
                return tried[-1]
        # A tree of numbers is printed downwards whenever it can be.
        if tree.has_margin and tried[-1].shrinking <= 1:
            break
    least = min(each.shrinking for each in tried)
    limit = min(1, _HARDLY_MORE * least) if least <= 1 else _HARDLY_MORE * least
    return next(each for each in tried if each.shrinking <= limit)


def _with_margin(tree: Unrolled, names: Sequence[str], layout: TreeLayout, whole: Box) -> _Arrangement:
    levels: defaultdict[int, list[Vertex]] = defaultdict(list)
    for vertex in tree.vertices:
        levels[vertex.depth].append(vertex)
    texts = {}
    for level in levels.values():
        movers = [f"{mover_name(each, names)} moves" for each in level if each.children]
        texts[level[0]] = "\n".join(
            [counted(len(level), "line") if level[0].parent else "start", *movers[:1]]
        )
    if layout.stacked:
        room = max(text_width(text, FONT_SIZE) for text in texts.values())
        margin = [((whole.left - room / 2, layout.dots[first][1]), text) for first, text in texts.items()]
        return _Arrangement(layout, margin, (whole.width + room, whole.height))
    margin = [((layout.dots[first][0], whole.top - 2 * FONT_SIZE), text) for first, text in texts.items()]
    return _Arrangement(layout, margin, (whole.width + 2 * FONT_SIZE, whole.height + 3 * FONT_SIZE))


def _belief_text(belief: Figure | None) -> str:
    return "?" if belief is None else short_figure(belief, 5)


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
