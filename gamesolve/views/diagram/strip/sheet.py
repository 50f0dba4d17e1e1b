"""All that a strip shows, in no particular format."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from attrs import frozen

from gamesolve.errors import UnsupportedError
from gamesolve.results.positions import shown, state_text, table_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import brief
from gamesolve.rules.protocol import plain_text
from gamesolve.views.diagram.annotations import short_names
from gamesolve.views.diagram.captions import answer_text, circumstances
from gamesolve.views.diagram.framing import MOST_NODES, Framing, too_many_nodes
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.pinned import Box, fitting_size
from gamesolve.views.diagram.strategy import strategist
from gamesolve.views.diagram.strip.layout import TAG_SIZE, Label, Square, StripLayout
from gamesolve.views.diagram.strip.marks import Mark, Marker, StrategyMarker
from gamesolve.views.diagram.strip.survey import OTHER_VIEWS, Survey, not_numbers, survey_of
from gamesolve.views.words import counted, seat_name

MOST_ROWS: Final = 16

# What reads well on a page of A4.
_LONGEST_LINE, _MOST_IN_ROWS, _LONGEST_SIDE = 401, 1_100, 31
_LONGEST_NAME, _LONGEST_QUOTE = 6, 30
_TIE_BREAKS = {"uniform": "one at random", "first": "the first", "last": "the last"}


class ShadedSquare(NamedTuple):
    name: str
    box: Box
    text: str
    tag: str = ""
    """ "start" or "end"."""
    reached: bool = True
    mark: Mark | None = None
    shows_tag: bool = True
    """Otherwise the word would be too small to read, and only a thick border is left."""


@frozen(kw_only=True)
class StripSheet:
    title: str
    subtitle: str
    cells: Sequence[ShadedSquare]
    labels: Sequence[Label]
    legend: Sequence[tuple[ShadedSquare, str]]
    """A sample of each kind of square, and what it means."""
    remarks: Sequence[str]
    note: str | None
    size: tuple[float, float]
    fits: bool


def sheet_of(solution: Solution, framing: Framing, title: str) -> StripSheet:
    asked = framing.max_nodes
    most_places = (min(asked, MOST_NODES + 1),) * 2 if asked else (_LONGEST_LINE, _LONGEST_SIDE**2)
    layout = widest_layout(solution, survey_of(solution, most_places, framing.depth), asked)
    survey = layout.survey
    seat = strategist(solution, framing.seat) if framing.view == "strategy" else None
    marker: Marker | StrategyMarker | None = None
    if seat is not None:
        marker = StrategyMarker(solution, survey, layout.names, seat)
    elif framing.answers:
        marker = Marker(solution, survey, layout.names)
    cells = list(_cells(solution, layout, marker))
    window = _window(layout)
    was_asked = framing.max_nodes is not None or survey.radius == framing.depth
    subtitle = list(circumstances(solution))
    if marker:
        subtitle.append(answer_text(solution))
    if seat is not None:
        subtitle.append(
            f"A strategy for {seat_name(solution, seat)} ({layout.names[seat]}), against every reply."
        )
    return StripSheet(
        title=title,
        subtitle=" ".join(subtitle),
        cells=cells,
        labels=[part for part in layout.parts if isinstance(part, Label)],
        legend=list(_legend(cells, survey)),
        remarks=[*filter(None, [window]), *_remarks(solution, layout, cells)],
        note=f"{window} Use --after to start elsewhere." if window and not was_asked else None,
        size=layout.extent,
        fits=layout.fits,
    )


def widest_layout(solution: Solution, survey: Survey, asked: int | None) -> StripLayout:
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


def _cells(
    solution: Solution, layout: StripLayout, marker: Marker | StrategyMarker | None
) -> Iterator[ShadedSquare]:
    """Squares are named n0, n1 and so on from the start outwards, and those out of reach u0, u1 and so on."""
    order = {visit.position: number for number, visit in enumerate(layout.survey.visits)}
    squares = [part for part in layout.parts if isinstance(part, Square)]
    reached = sorted(
        (each for each in squares if each.visits), key=lambda each: order[each.visits[0].position]
    )
    own_names = _own_names(solution, layout, reached)
    for number, (box, text, visits) in enumerate(reached):
        tag = "start" if not number else "end" if all(visit.finished for visit in visits) else ""
        text = own_names[number] if own_names else text
        yield ShadedSquare(
            f"n{number}",
            box,
            text,
            tag,
            mark=marker.mark(visits) if marker else None,
            shows_tag=shrinking(*layout.extent, fitting_size("start", TAG_SIZE, box.width - 3)) <= 1,
        )
    for number, (box, text, _) in enumerate(each for each in squares if not each.visits):
        yield ShadedSquare(f"u{number}", box, "" if own_names else text, reached=False)


def _own_names(solution: Solution, layout: StripLayout, squares: Sequence[Square]) -> list[str]:
    """What the game calls each square, such as "c3" or "Mon", if all such names are short and say more."""
    reading, names = layout.survey.reading, []
    if reading.as_shown or reading.partial or reading.downwards:
        return []
    for square in squares:
        name = state_text(solution, square.visits[0].position.state).strip()
        is_only_numbers = len(reading.axes) == 2 and not any(map(str.isalpha, name))
        if not 0 < len(name) <= _LONGEST_NAME or "\n" in name or is_only_numbers:
            return []
        names.append(name)
    return [] if names == [square.text for square in squares] else names


def _legend(cells: Sequence[ShadedSquare], survey: Survey) -> Iterator[tuple[ShadedSquare, str]]:
    blank = ShadedSquare("", cells[0].box, "")
    marks = {cell.mark.meaning: cell.mark for cell in reversed(cells) if cell.mark}
    for mark in sorted(
        marks.values(), key=lambda mark: (mark.style != "losing", mark.style != "winning", mark.meaning)
    ):
        yield blank._replace(mark=mark), mark.meaning
    if not all(cell.reached for cell in cells):
        limit = f"in {counted(survey.radius, 'move')}" if survey.by_moves else "without leaving the picture"
        yield blank._replace(reached=False), "cannot be reached" + f" {limit}" * (not survey.complete)


def _window(layout: StripLayout) -> str | None:
    survey = layout.survey
    if survey.complete:
        return None
    if survey.by_moves:
        return (
            f"The game goes on: only what is within {counted(survey.radius, 'move')} of the start is shown."
        )
    spans = [
        f"{axis.name or 'the numbers'} from {first} to {last}"
        for axis, numbers in zip(survey.reading.axes, layout.axes, strict=True)
        for first, last in [
            [f"{n:,}" if axis.label is str else axis.label(n) for n in (numbers[0], numbers[-1])]
        ]
    ]
    return f"The game goes on beyond the picture, which has only {' and '.join(spans)}."


def _remarks(solution: Solution, layout: StripLayout, cells: Sequence[ShadedSquare]) -> Iterator[str]:
    reading, start = layout.survey.reading, shown(solution).strip()
    if layout.has_gaps:
        yield "Numbers that play does not reach are left out."
    if not cells[0].shows_tag:
        yield "Play starts and ends at the thick borders."
    if reading.partial:
        yield "n is the number above the square."
    is_worded = any(map(str.isalpha, start)) and start not in (plain_text(solution.state), cells[0].text)
    if is_worded and not reading.downwards and "\n" not in start and len(start) <= _LONGEST_QUOTE:
        yield f'The game shows the start as "{start}".'
    if cells[0].mark and solution.players > 2:
        choice = _TIE_BREAKS[table_of(solution).problem.settings.tie_break]
        yield f"Of several equally good moves, a player takes {choice}."
