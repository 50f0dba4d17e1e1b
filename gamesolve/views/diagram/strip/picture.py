"""The strip of a game, and whether a game calls for one."""

from bisect import bisect_right
from functools import partial
from typing import Final

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.positions import shown
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import brief
from gamesolve.rules.rulebook import CHANCE_NODE, SIMULTANEOUS_NODE
from gamesolve.views.diagram.annotations import short_names
from gamesolve.views.diagram.framing import MOST_NODES, Framing, too_many_nodes
from gamesolve.views.diagram.picture import Picture
from gamesolve.views.diagram.strategy import strategist
from gamesolve.views.diagram.strip.dot import strip_diagram
from gamesolve.views.diagram.strip.heading import cut_text, heading_of
from gamesolve.views.diagram.strip.layout import StripLayout
from gamesolve.views.diagram.strip.marks import Marker, ResultMarker, strategy_marker
from gamesolve.views.diagram.strip.squares import shaded_squares
from gamesolve.views.diagram.strip.survey import OTHER_VIEWS, StripSurvey, not_numbers, survey_of
from gamesolve.views.diagram.strip.tikz import strip_latex

MOST_ROWS: Final = 16

# What reads well on a page of A4.
_LONGEST_LINE, _MOST_IN_ROWS, _LONGEST_SIDE = 401, 1_100, 31
_SAMPLED_PLACES, _SAMPLED_POSITIONS = 150, 1_000


def strip_picture(solution: Solution, framing: Framing, title: str) -> Picture:
    asked = framing.max_nodes
    most_places = (min(asked, MOST_NODES + 1),) * 2 if asked else (_LONGEST_LINE, _LONGEST_SIDE**2)
    layout = _widest_layout(solution, survey_of(solution, most_places, framing.depth), asked)
    seat = strategist(solution, framing.seat) if framing.view == "strategy" else None
    marker: Marker | None = None
    if seat is not None:
        marker = strategy_marker(solution, layout.survey, layout.names[seat], seat)
    elif framing.answers:
        marker = ResultMarker(solution, layout.survey, layout.names)
    cells = list(shaded_squares(solution, layout, marker))
    heading = heading_of(solution, layout, cells, title, seat)
    cut = None if asked or layout.survey.radius == framing.depth else cut_text(layout)
    return Picture(
        strip_diagram(layout, cells, heading),
        partial(strip_latex, layout, cells, heading),
        layout.fits,
        cut and f"{cut} Use --after to start elsewhere.",
    )


def strip_sample(solution: Solution) -> StripSurvey | None:
    """The nearest positions, if a strip has a place for them. No answer is looked at."""
    try:
        return survey_of(solution, (_SAMPLED_PLACES,) * 2, most=_SAMPLED_POSITIONS)
    except (UnsupportedError, LimitError):
        return None


def suits_strip(survey: StripSurvey, framing: Framing) -> bool:
    """Whether the states are shown as numbers, or are pairs or dates."""
    if any(visit.mover == SIMULTANEOUS_NODE for visit in survey.visits):
        return False
    if framing.view == "strategy":
        # A square has room for one move, which it gives as the number to move to.
        return survey.reading.as_shown and all(
            visit.mover != CHANCE_NODE and not visit.spot.rest for visit in survey.visits
        )
    return survey.reading.as_shown or (len(survey.reading.axes) == 2 and not survey.may_be_codes)


def fits_on_strip(solution: Solution, sample: StripSurvey) -> bool:
    """Whether a strip would show the whole of a small game."""
    try:
        return sample.complete and _widest_layout(solution, sample, None).survey.complete
    except (UnsupportedError, LimitError):
        return False


def _widest_layout(solution: Solution, survey: StripSurvey, asked: int | None) -> StripLayout:
    """That of the widest window which fits on a page, or in the number of squares that was asked for."""
    names = short_names(solution)
    _check_suits(solution, StripLayout(survey, names))

    def overflows(radius: int) -> bool:
        layout = StripLayout(survey.within(radius), names)
        if asked:
            return layout.size > asked
        is_long = max(map(len, layout.axes)) > (_LONGEST_LINE if len(layout.axes) == 1 else _LONGEST_SIDE)
        return is_long or layout.size > _MOST_IN_ROWS or not layout.fits

    radii = sorted({visit.radius for visit in survey.visits})
    fitting = bisect_right(radii, False, key=overflows) if overflows(radii[-1]) else len(radii)
    layout = StripLayout(survey.within(radii[max(fitting - 1, 0)]), names)
    if layout.size > MOST_NODES:
        raise too_many_nodes()
    return layout


def _check_suits(solution: Solution, layout: StripLayout) -> None:
    if len(layout.rows) > MOST_ROWS:
        if layout.survey.reading.partial:
            raise not_numbers(solution.state)
        raise UnsupportedError(
            f"A position here is a number and something more, such as {brief(layout.rows[-1])}. A strip has "
            f"a row for each such thing, up to {MOST_ROWS}, and this game has more. {OTHER_VIEWS}"
        )
    if layout.survey.may_be_codes and "\n" in shown(solution).strip():
        raise UnsupportedError(
            f"The state {brief(solution.state)} is a code for a board, and a strip of such codes would show "
            f"nothing of the boards. {OTHER_VIEWS}"
        )
