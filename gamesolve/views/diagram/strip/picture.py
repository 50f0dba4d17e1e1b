"""The strip of a game, and whether a game calls for one."""

from functools import partial

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.solution import Solution
from gamesolve.rules.rulebook import CHANCE_NODE, SIMULTANEOUS_NODE
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.picture import Picture
from gamesolve.views.diagram.strip.dot import strip_diagram
from gamesolve.views.diagram.strip.sheet import sheet_of, widest_layout
from gamesolve.views.diagram.strip.survey import Survey, survey_of
from gamesolve.views.diagram.strip.tikz import strip_latex

_SAMPLED_PLACES, _SAMPLED_POSITIONS = 150, 1_000


def strip_picture(solution: Solution, framing: Framing, title: str) -> Picture:
    sheet = sheet_of(solution, framing, title)
    return Picture(strip_diagram(sheet), partial(strip_latex, sheet), sheet.fits, sheet.note)


def strip_sample(solution: Solution) -> Survey | None:
    """The nearest positions, if a strip has a place for them. No answer is looked at."""
    try:
        return survey_of(solution, (_SAMPLED_PLACES,) * 2, most=_SAMPLED_POSITIONS)
    except (UnsupportedError, LimitError):
        return None


def suits_strip(survey: Survey, framing: Framing) -> bool:
    """Whether the states are shown as numbers, or are pairs or dates."""
    if any(visit.mover == SIMULTANEOUS_NODE for visit in survey.visits):
        return False
    if framing.view == "strategy":
        # A square has room for one move, which it gives as the number to move to.
        return survey.reading.as_shown and all(
            visit.mover != CHANCE_NODE and not visit.spot.rest for visit in survey.visits
        )
    return survey.reading.as_shown or (len(survey.reading.axes) == 2 and not survey.may_be_codes)


def fits_on_strip(solution: Solution, sample: Survey) -> bool:
    """Whether a strip would show the whole of a small game."""
    try:
        return sample.complete and widest_layout(solution, sample, None).survey.complete
    except (UnsupportedError, LimitError):
        return False
