"""A small square of each kind, for the legend of a strip."""

from gamesolve.views import latex
from gamesolve.views.diagram.markup import FAINT_INK, INK, cell, escaped, font, table
from gamesolve.views.diagram.strip.looks import UNREACHED_INK, UNREACHED_SIGN, colour_name, fill_of, is_dark
from gamesolve.views.diagram.strip.sheet import ShadedSquare, StripSheet
from gamesolve.views.diagram.tikz import Heading, Sample


def heading_of(sheet: StripSheet) -> Heading:
    entries = [(_sample(square, sheet), meaning) for square, meaning in sheet.legend]
    return Heading(sheet.title, sheet.subtitle, [entries], sheet.remarks)


def _sample(square: ShadedSquare, sheet: StripSheet) -> Sample:
    mark = square.mark
    if mark:
        text, ink, edge = mark.figure, "white" if is_dark(mark) else INK, FAINT_INK
    else:
        first = next(each for each in sheet.cells if not each.reached)
        text, ink, edge = first.text or UNREACHED_SIGN, UNREACHED_INK, UNREACHED_INK
    width = 12 + 8 * max(2, len(text))
    inside = cell(font(escaped(text), size=11, colour=ink), width=width - 2, height=16)
    outline = {"border": 1, "color": edge, "style": None if mark else "DOTTED"}
    tex_ink = "white" if is_dark(mark) else "black" if mark else "black!45"
    return Sample(
        table([[inside]], bgcolor=fill_of(mark), fixedsize="TRUE", width=width, height=18, **outline),
        rf"{{\fboxsep=1pt\fcolorbox{{black!{45 if mark else 20}}}{{{colour_name(mark)}}}"
        rf"{{\strut\color{{{tex_ink}}}\makebox[{width * 0.7:.0f}pt]{{{latex.escaped(text)}}}}}}}",
    )
