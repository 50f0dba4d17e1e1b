"""A game's tree as a textbook draws it, and whether a game calls for that."""

from functools import partial

from attrs import evolve

from gamesolve.results.scoring import is_win_or_lose
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import is_unsolved, without_answers
from gamesolve.views.diagram.annotations import short_names
from gamesolve.views.diagram.framing import Framing, cut_note
from gamesolve.views.diagram.picture import Picture
from gamesolve.views.diagram.strategy import strategist
from gamesolve.views.diagram.textbook.arrangement import layout_of
from gamesolve.views.diagram.textbook.dot import tree_diagram
from gamesolve.views.diagram.textbook.figure import figure_of
from gamesolve.views.diagram.textbook.heading import heading_of
from gamesolve.views.diagram.textbook.play import TreePlay, play_of
from gamesolve.views.diagram.textbook.tikz import tree_latex
from gamesolve.views.diagram.textbook.unrolling import Vertex, unrolled
from gamesolve.views.words import seat_name

_LONGEST_NAME = 24


def textbook_picture(solution: Solution, framing: Framing, title: str, caveat: str = "") -> Picture:
    equilibrium = (framing.equilibrium or 1) - 1
    play = None if is_unsolved(solution) else play_of(solution, equilibrium)
    pruning, caveats = None, [caveat]
    if play and framing.view == "strategy":
        seat = strategist(solution, framing.seat)
        pruning = partial(_kept_to_strategy, play, seat)
        caveats.append(f"A strategy for {seat_name(solution, seat)}, against every reply.")
    tree, names = unrolled(solution, framing, pruning), short_names(solution, _LONGEST_NAME)
    layout = layout_of(tree, names)
    while not framing.is_sized and layout.shrinking > 1 and (depth := tree.vertices[-1].depth) > 1:
        tree = evolve(unrolled(solution, evolve(framing, depth=depth - 1), pruning), is_full=True)
        layout = layout_of(tree, names)
    figure = figure_of(tree, layout, play)
    heading = heading_of(solution, tree, figure, names, title, equilibrium)
    heading = heading._replace(subtitle="\n".join(filter(None, [heading.subtitle, *caveats])))
    note = cut_note(framing, tree.vertices[-1].depth) if tree.is_full else None
    return Picture(
        tree_diagram(figure, heading), partial(tree_latex, figure, heading), layout.shrinking <= 1, note
    )


def suits_textbook(solution: Solution, framing: Framing) -> bool:
    """Whether a tree of numbers is asked for, or the first endings pay the players on scales of their own.

    No answer is looked at, so a worksheet comes out in the same style as its key.
    """
    if framing.view == "graph":
        return False
    tree = unrolled(without_answers(solution), Framing())
    if framing.view == "tree" and tree.vertices[0].number_shown and not any(v.repeats for v in tree.vertices):
        return True
    endings = {vertex.payoffs for vertex in tree.vertices if vertex.payoffs}
    is_opposed = solution.players == 1 or (solution.players == 2 and len(set(map(sum, endings))) == 1)
    return (
        bool(endings)
        and not is_opposed
        and not (solution.players > 2 and is_win_or_lose(endings, solution.players))
    )


def _kept_to_strategy(play: TreePlay, seat: int, vertex: Vertex, places: list[int]) -> list[int]:
    played = play.at(vertex).chances if vertex.mover == seat else {}
    return [place for place in places if vertex.fork.labels[place] in played] or places
