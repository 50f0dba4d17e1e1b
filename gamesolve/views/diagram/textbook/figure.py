"""All that a textbook's tree shows, in no particular format."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from attrs import frozen

from gamesolve.results.records import Figure
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.views.diagram.textbook.layout import TreeLayout
from gamesolve.views.diagram.textbook.play import PlayedMoves, TreePlay
from gamesolve.views.diagram.textbook.unrolling import UnrolledTree, Vertex
from gamesolve.views.diagram.textbook.wording import dot_text, luck_text, move_text, with_probability
from gamesolve.views.words import short_figure


class DotKind(Enum):
    CHOICE, CHANCE, LEAF = "choice", "chance", "leaf"


class BranchKind(Enum):
    PLAIN, PLAYED, AS_GOOD = "branch", "played", "as good"


class Dot(NamedTuple):
    vertex: Vertex
    kind: DotKind
    text: str
    is_bold: bool
    """Whether it is a leaf at which play can end, or a number that wins for whoever moves to it."""
    belief: str


class DrawnBranch(NamedTuple):
    tail: Vertex
    head: Vertex
    kind: BranchKind
    text: str
    is_mixed: bool


@frozen
class TreeFigure:
    dots: Sequence[Dot]
    branches: Sequence[DrawnBranch]
    layout: TreeLayout


def figure_of(tree: UnrolledTree, layout: TreeLayout, play: TreePlay | None) -> TreeFigure:
    names, stacked = layout.sizes.names, layout.sizes.stacked
    choices = {v: play.at(v) for v in tree.vertices if play and v.children and v.mover != CHANCE_NODE}
    if tree.vertices[0].number_shown:
        bold = set(filter(play.is_aim, tree.vertices)) if play else set()
    else:
        bold = {each for each in _reached(tree.vertices[0], choices) if each.payoffs} if choices else set()
    dots = []
    for vertex in tree.vertices:
        kind = DotKind.LEAF if vertex.payoffs else DotKind.CHOICE if vertex.mover >= 0 else DotKind.CHANCE
        belief = _belief_text(play.belief(vertex)) if play and vertex.has_belief else ""
        dots.append(
            Dot(vertex, kind, dot_text(vertex, names, belief, stacked=stacked), vertex in bold, belief)
        )
    branches = [_branch(v, layout, choices.get(v.parent, PlayedMoves({}))) for v in tree.vertices if v.parent]
    return TreeFigure(dots, branches, layout)


def _belief_text(belief: Figure | None) -> str:
    return "?" if belief is None else short_figure(belief, 5)


def _branch(vertex: Vertex, layout: TreeLayout, choice: PlayedMoves) -> DrawnBranch:
    assert vertex.parent
    kind = BranchKind.AS_GOOD if vertex.move in choice.as_good else BranchKind.PLAIN
    probability, is_played = luck_text(vertex), vertex.move in choice.chances
    if is_mixed := is_played and len(choice.chances) > 1:
        probability = short_figure(choice.chances[vertex.move], 7)
    text = with_probability(move_text(vertex), probability, stacked=layout.sizes.stacked)
    return DrawnBranch(vertex.parent, vertex, BranchKind.PLAYED if is_played else kind, text, is_mixed)


def _reached(root: Vertex, choices: dict[Vertex, PlayedMoves]) -> Iterator[Vertex]:
    waiting = [root]
    for vertex in waiting:
        yield vertex
        if vertex in choices:
            waiting += [child for child in vertex.children if child.move in choices[vertex].chances]
        else:
            waiting += [child for child in vertex.children if vertex.fork.chances[child.place] != 0]
