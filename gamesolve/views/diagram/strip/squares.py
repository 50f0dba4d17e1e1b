"""What each square of a strip shows, with the colours and the type that every format shares."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from gamesolve.results.positions import state_text
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.colours import LOSING_SHADE, tint
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.pinned import Box, fitting_size
from gamesolve.views.diagram.strip.layout import LABEL_SIZE, NUMBER_SIZE, TAG_SIZE, Slot, StripLayout
from gamesolve.views.diagram.strip.marks import DARKEST, Mark, Marker

NEITHER: Final = "#e6c36a"
RULE: Final = "#8c8c8c"
"""Between squares. It shows on the darkest and on the palest."""
UNREACHED_INK: Final = "#858585"
UNREACHED_SIGN: Final = "\N{MULTIPLICATION SIGN}"

_DARK, _LONGEST_NAME = 66, 6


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


class TextLine(NamedTuple):
    text: str
    size: float
    is_bold: bool = False


def shaded_squares(solution: Solution, layout: StripLayout, marker: Marker | None) -> Iterator[ShadedSquare]:
    """Squares are named n0, n1 and so on from the start outwards, and those out of reach u0, u1 and so on."""
    order = {visit.position: number for number, visit in enumerate(layout.survey.visits)}
    squares = [part for part in layout.parts if isinstance(part, Slot)]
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
            mark=marker(visits) if marker else None,
            shows_tag=shrinking(*layout.extent, fitting_size("start", TAG_SIZE, box.width - 3)) <= 1,
        )
    for number, (box, text, _) in enumerate(each for each in squares if not each.visits):
        yield ShadedSquare(f"u{number}", box, "" if own_names else text, reached=False)


def _own_names(solution: Solution, layout: StripLayout, squares: Sequence[Slot]) -> list[str]:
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


def fill_of(mark: Mark | None) -> str:
    if mark and mark.shade is None:
        return NEITHER
    return tint(LOSING_SHADE, (mark.shade or 0) / DARKEST if mark else 0)


def colour_name(mark: Mark | None) -> str:
    """The same fill, in the colours that the TikZ picture defines."""
    return "white" if not mark else "neither" if mark.shade is None else f"losing!{mark.shade}"


def is_dark(mark: Mark | None) -> bool:
    """Whether white text reads better on it than black."""
    return bool(mark and (mark.shade or 0) > _DARK)


def lines_of(square: ShadedSquare) -> list[TextLine]:
    """The tag, the number and the figure, in type that is small enough for them all."""
    text = square.text or UNREACHED_SIGN * (not square.reached)
    wanted = [
        TextLine(square.tag * square.shows_tag, TAG_SIZE),
        TextLine(text, NUMBER_SIZE if square.text else LABEL_SIZE, square.reached),
        TextLine(square.mark.figure if square.mark else "", LABEL_SIZE),
    ]
    lines = [line for line in wanted if line.text]
    scale = min(1, 0.8 * square.box.height / max(1, sum(line.size for line in lines)))
    return [
        line._replace(size=fitting_size(line.text, round(line.size * scale, 1), square.box.width - 3))
        for line in lines
    ]
