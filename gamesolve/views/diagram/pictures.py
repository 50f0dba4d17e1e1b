"""The diagram that suits a solution."""

from contextlib import suppress

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import without_answers
from gamesolve.views.diagram.dot import diagram_of
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.outline import outline_of
from gamesolve.views.diagram.picture import Picture
from gamesolve.views.diagram.strip.picture import strip_picture, suits_strip


def solution_picture(solution: Solution, framing: Framing, title: str | None = None) -> Picture:
    """A game with information sets is always drawn as a tree."""
    if not framing.answers:
        solution = without_answers(solution)
    if framing.view == "strip":
        return strip_picture(solution, framing, title)
    if framing.view == "table":
        from gamesolve.views.diagram.payoff_table.picture import table_picture

        return table_picture(solution, framing, title)
    if solution.information_sets is not None:
        from gamesolve.views.diagram.tree import solved_tree_diagram

        return Picture(solved_tree_diagram(solution, framing, title)[0], str)
    outline = outline_of(solution, framing)
    cut_short = framing.max_nodes is None and any(
        0 < node.hidden <= MOST_LISTED_MOVES and node.depth != framing.depth for node in outline.nodes
    )
    if cut_short and framing == Framing(answers=framing.answers) and suits_strip(solution):
        # Only the first few states were looked at, and a later one may have no place on a strip.
        with suppress(UnsupportedError, LimitError):
            return strip_picture(solution, framing, title)
    return Picture(diagram_of(outline, title), str, "Raise --max-nodes to see more." if cut_short else None)
