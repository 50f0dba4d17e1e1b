"""The colours and the type of a strip's squares, which every format shares."""

from typing import Final, NamedTuple

from gamesolve.views.diagram.annotations import LOSING_SHADE, tint
from gamesolve.views.diagram.pinned import fitting_size
from gamesolve.views.diagram.strip.layout import LABEL_SIZE, NUMBER_SIZE, TAG_SIZE
from gamesolve.views.diagram.strip.marks import DARKEST, Mark
from gamesolve.views.diagram.strip.sheet import ShadedSquare

NEITHER: Final = "#e6c36a"
RULE: Final = "#8c8c8c"
"""Between squares. It shows on the darkest and on the palest."""
UNREACHED_INK: Final = "#858585"
UNREACHED_SIGN: Final = "\N{MULTIPLICATION SIGN}"

_DARK = 66


class TextLine(NamedTuple):
    text: str
    size: float
    is_bold: bool = False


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
