"""The diagram that suits a solution."""

from typing import NamedTuple

from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.dot import diagram_of
from gamesolve.views.diagram.outline import Framing, outline_of
from gamesolve.views.diagram.rendering import Diagram


class Picture(NamedTuple):
    """A diagram, and how many nodes it stops at if it was cut short unasked, to stay readable."""

    diagram: Diagram
    stopped_at: int | None


def solution_picture(solution: Solution, framing: Framing, title: str | None = None) -> Picture:
    """A game with information sets is always drawn as a tree."""
    if solution.information_sets is not None:
        from gamesolve.views.diagram.tree import solved_tree_diagram

        return Picture(*solved_tree_diagram(solution, framing, title))
    outline = outline_of(solution, framing)
    cut_short = framing.max_nodes is None and any(
        0 < node.hidden <= MOST_LISTED_MOVES and node.depth != framing.depth for node in outline.nodes
    )
    return Picture(diagram_of(outline, title), len(outline.nodes) if cut_short else None)
