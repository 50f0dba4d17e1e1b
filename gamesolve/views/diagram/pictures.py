"""The diagram that suits a solution."""

from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import without_answers
from gamesolve.views.diagram.dot import diagram_of
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.outline import outline_of
from gamesolve.views.diagram.picture import Picture


def solution_picture(solution: Solution, framing: Framing, title: str | None = None) -> Picture:
    """A game with information sets is always drawn as a tree."""
    if not framing.answers:
        solution = without_answers(solution)
    if solution.information_sets is not None:
        from gamesolve.views.diagram.tree import solved_tree_diagram

        return Picture(solved_tree_diagram(solution, framing, title)[0], str)
    outline = outline_of(solution, framing)
    cut_short = framing.max_nodes is None and any(
        0 < node.hidden <= MOST_LISTED_MOVES and node.depth != framing.depth for node in outline.nodes
    )
    return Picture(diagram_of(outline, title), str, "Raise --max-nodes to see more." if cut_short else None)
