"""The title of a strip, its answer, and a small square of each kind for its legend."""

from collections.abc import Iterator, Sequence

from gamesolve.results.positions import shown, table_of
from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import plain_text
from gamesolve.views import latex
from gamesolve.views.diagram.captions import answer_text, circumstances
from gamesolve.views.diagram.markup import FAINT_INK, INK, cell, escaped, font, table
from gamesolve.views.diagram.strip.layout import StripLayout
from gamesolve.views.diagram.strip.marks import Mark
from gamesolve.views.diagram.strip.squares import (
    UNREACHED_INK,
    UNREACHED_SIGN,
    ShadedSquare,
    colour_name,
    fill_of,
    is_dark,
)
from gamesolve.views.diagram.strip.survey import StripSurvey
from gamesolve.views.diagram.tikz import Entry, Heading, LegendKey
from gamesolve.views.words import counted, seat_name

_LONGEST_QUOTE = 30
_TIE_BREAKS = {"uniform": "one at random", "first": "the first", "last": "the last"}


def heading_of(
    solution: Solution, layout: StripLayout, cells: Sequence[ShadedSquare], title: str, seat: int | None
) -> Heading:
    """`seat` is the one whose strategy is drawn."""
    subtitle = list(circumstances(solution))
    if cells[0].mark:
        subtitle.append(answer_text(solution))
    if seat is not None:
        subtitle.append(
            f"A strategy for {seat_name(solution, seat)} ({layout.names[seat]}), against every reply."
        )
    return Heading(
        title,
        " ".join(subtitle),
        [list(_legend(cells, layout.survey))],
        list(_remarks(solution, layout, cells)),
    )


def _legend(cells: Sequence[ShadedSquare], survey: StripSurvey) -> Iterator[Entry]:
    marks = {each.mark.meaning: each.mark for each in reversed(cells) if each.mark}
    for mark in sorted(
        marks.values(), key=lambda mark: (mark.style != "losing", mark.style != "winning", mark.meaning)
    ):
        yield _key(mark.figure, mark), mark.meaning
    if unreached := [each.text or UNREACHED_SIGN for each in cells if not each.reached]:
        limit = f"in {counted(survey.radius, 'move')}" if survey.by_moves else "without leaving the picture"
        yield _key(unreached[0], None), "cannot be reached" + f" {limit}" * (not survey.complete)


def _key(text: str, mark: Mark | None) -> LegendKey:
    """With no mark, it is a square out of reach."""
    ink, edge = ("white" if is_dark(mark) else INK, FAINT_INK) if mark else (UNREACHED_INK, UNREACHED_INK)
    width = 12 + 8 * max(2, len(text))
    inside = cell(font(escaped(text), size=11, colour=ink), width=width - 2, height=16)
    outline = {"border": 1, "color": edge, "style": None if mark else "DOTTED"}
    tex_ink = "white" if is_dark(mark) else "black" if mark else "black!45"
    return LegendKey(
        table([[inside]], bgcolor=fill_of(mark), fixedsize="TRUE", width=width, height=18, **outline),
        rf"{{\fboxsep=1pt\fcolorbox{{black!{45 if mark else 20}}}{{{colour_name(mark)}}}"
        rf"{{\strut\color{{{tex_ink}}}\makebox[{width * 0.7:.0f}pt]{{{latex.escaped(text)}}}}}}}",
    )


def cut_text(layout: StripLayout) -> str | None:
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
    if cut := cut_text(layout):
        yield cut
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
