"""The strip of a game, and whether a game calls for one."""

from functools import partial

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.solution import Solution
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.picture import Picture
from gamesolve.views.diagram.strip.dot import strip_diagram
from gamesolve.views.diagram.strip.sheet import sheet_of
from gamesolve.views.diagram.strip.survey import Survey, survey_of
from gamesolve.views.diagram.strip.tikz import strip_latex

_SAMPLED_PLACES, _SAMPLED_POSITIONS = 150, 1_000


def strip_picture(solution: Solution, framing: Framing, title: str | None = None) -> Picture:
    sheet = sheet_of(solution, framing, title)
    return Picture(strip_diagram(sheet), partial(strip_latex, sheet), sheet.note)


def suits_strip(solution: Solution) -> bool:
    """Whether the nearest states are shown as numbers, or are pairs or dates. No answer is looked at."""
    try:
        survey = _sample(solution)
    except (UnsupportedError, LimitError):
        return False
    if any(visit.mover == SIMULTANEOUS_NODE for visit in survey.visits):
        return False
    return survey.reading.as_shown or (len(survey.reading.axes) == 2 and not survey.may_be_codes)


def fits_on_strip(solution: Solution) -> bool:
    """Whether a strip would show the whole of a small game."""
    try:
        return _sample(solution).complete and not sheet_of(solution, Framing(view="strip"), None).note
    except (UnsupportedError, LimitError):
        return False


def _sample(solution: Solution) -> Survey:
    return survey_of(solution, (_SAMPLED_PLACES,) * 2, most=_SAMPLED_POSITIONS)
