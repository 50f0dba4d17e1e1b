"""The diagram that suits a solution."""

from contextlib import suppress

from gamesolve.errors import InputError, LimitError, UnsupportedError
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import without_answers
from gamesolve.rules.protocol import SIMULTANEOUS
from gamesolve.views.diagram.boxes.dot import boxes_picture
from gamesolve.views.diagram.boxes.outline import outline_of
from gamesolve.views.diagram.boxes.placement import cut_to_page, placement_of
from gamesolve.views.diagram.captions import game_title
from gamesolve.views.diagram.framing import Framing, cut_note
from gamesolve.views.diagram.picture import Picture, on_paper
from gamesolve.views.diagram.strip.picture import fits_on_strip, strip_picture, strip_sample, suits_strip
from gamesolve.views.diagram.textbook.picture import suits_textbook, textbook_picture
from gamesolve.views.diagram.textbook.unrolling import has_information_sets, hides_something


def solution_picture(
    solution: Solution, framing: Framing, title: str | None = None, caveat: str = ""
) -> Picture:
    """A `caveat` goes under the title of a tree."""
    if title is None:
        title = game_title(solution)
    if not framing.answers:
        solution = without_answers(solution)
    if framing.equilibrium and framing.equilibrium > (count := len(solution.equilibria or ()) or 1):
        raise InputError(
            f"There is no equilibrium {framing.equilibrium}: the solution lists {'only ' * (count == 1)}"
            f"{count:,}. They are counted from 1, as `solve` numbers them."
        )
    return on_paper(_picture(solution, framing, title, caveat))


def _picture(solution: Solution, framing: Framing, title: str, caveat: str) -> Picture:
    if framing.view == "strip":
        return strip_picture(solution, framing, title)
    is_open = framing.view is None and framing.style is None and not framing.is_sized
    if framing.view == "table" or (is_open and solution.to_move == SIMULTANEOUS):
        from gamesolve.views.diagram.payoff_table.picture import suits_table, table_picture

        if framing.view == "table" or suits_table(solution):
            return table_picture(solution, framing, title)
    is_tree = has_information_sets(solution)
    if framing.style == "boxes":
        if is_tree and hides_something(solution):
            raise InputError("Boxes cannot show information sets, which this game has. Leave out --style.")
    elif is_tree or framing.style or framing.equilibrium or suits_textbook(solution, framing):
        return textbook_picture(solution, framing, title, caveat)
    return _boxes_or_strip(solution, framing, title)


def _boxes_or_strip(solution: Solution, framing: Framing, title: str) -> Picture:
    outline = outline_of(solution, framing)
    placement = placement_of(outline)
    is_too_large = not (framing.is_sized or placement.fits) and len(outline.nodes) > 2
    is_cut = any(
        0 < node.hidden <= MOST_LISTED_MOVES and node.depth != framing.depth for node in outline.nodes
    )
    if not (is_too_large or is_cut):
        return boxes_picture(placement, title)
    sample = strip_sample(solution)
    is_open = framing.view in (None, "strategy") and framing.style is None and not framing.is_sized
    if sample and is_open and suits_strip(sample, framing):
        # Only the first few states were looked at, and a later one may have no place on a strip.
        with suppress(UnsupportedError, LimitError):
            return strip_picture(solution, framing, title)
    if is_too_large:
        placement = cut_to_page(outline, framing)
    note = cut_note(
        framing,
        placement.outline.nodes[-1].depth,
        is_tree=outline.view == "tree",
        fits_on_strip=sample is not None and fits_on_strip(solution, sample),
    )
    return boxes_picture(placement, title)._replace(note=note)
