"""The diagram that suits a solution."""

from contextlib import suppress

from gamesolve.errors import InputError, LimitError, UnsupportedError
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import without_answers
from gamesolve.views.diagram.boxes.dot import boxes_picture
from gamesolve.views.diagram.boxes.outline import outline_of
from gamesolve.views.diagram.captions import game_title
from gamesolve.views.diagram.framing import Framing, cut_note
from gamesolve.views.diagram.picture import Picture
from gamesolve.views.diagram.strip.picture import fits_on_strip, strip_picture, strip_sample, suits_strip
from gamesolve.views.diagram.textbook.picture import suits_textbook, textbook_picture
from gamesolve.views.diagram.textbook.unrolling import has_information_sets


def solution_picture(
    solution: Solution, framing: Framing, title: str | None = None, caveat: str = ""
) -> Picture:
    """A `caveat` goes under the title of a tree."""
    is_tree = has_information_sets(solution)
    if title is None:
        title = game_title(solution)
    if not framing.answers:
        solution = without_answers(solution)
    if framing.view == "strip":
        return strip_picture(solution, framing, title)
    if framing.view == "table":
        from gamesolve.views.diagram.payoff_table.picture import table_picture

        return table_picture(solution, framing, title)
    if is_tree and framing.style == "boxes":
        raise InputError("Boxes cannot show information sets, which this game has. Leave out --style.")
    is_open = framing.style is None and framing.view != "graph"
    if is_tree or framing.style == "textbook" or (is_open and suits_textbook(solution)):
        return textbook_picture(solution, framing, title, caveat)
    return _boxes_or_strip(solution, framing, title)


def _boxes_or_strip(solution: Solution, framing: Framing, title: str) -> Picture:
    outline = outline_of(solution, framing)
    if not any(
        0 < node.hidden <= MOST_LISTED_MOVES and node.depth != framing.depth for node in outline.nodes
    ):
        return boxes_picture(outline, title)
    sample = strip_sample(solution)
    if sample and framing == Framing(answers=framing.answers) and suits_strip(sample):
        # Only the first few states were looked at, and a later one may have no place on a strip.
        with suppress(UnsupportedError, LimitError):
            return strip_picture(solution, framing, title)
    note = cut_note(
        framing,
        outline.nodes[-1].depth,
        is_tree=outline.view == "tree",
        fits_on_strip=sample is not None and fits_on_strip(solution, sample),
    )
    return boxes_picture(outline, title)._replace(note=note)
