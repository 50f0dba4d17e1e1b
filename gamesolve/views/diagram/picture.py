"""A finished picture, and writing it in the format that a file's name asks for."""

import os
from collections.abc import Callable
from typing import Final, NamedTuple

from gamesolve.views.diagram.paper import TEXT_HEIGHT, TEXT_WIDTH
from gamesolve.views.diagram.rendering import SOURCE_SUFFIXES, Diagram, check_picture_path, picture_of
from gamesolve.views.diagram.tikz import POINTS_TO_AN_INCH
from gamesolve.views.output import write_file

LATEX_SUFFIX: Final = ".tex"


class Picture(NamedTuple):
    diagram: Diagram
    latex: Callable[[], str]
    """The same as a whole LaTeX document."""
    fits: bool
    """Whether it is legible when shrunk to the page."""
    note: str | None = None
    """What to tell the user, such as that it was cut short unasked."""


def on_paper(picture: Picture) -> Picture:
    """Shrunk to the page if it fits. TeX's points are a little smaller than Graphviz's."""
    if picture.fits:
        inches = ((each - 3) / POINTS_TO_AN_INCH for each in (TEXT_WIDTH, TEXT_HEIGHT))
        picture.diagram.graph_attr["size"] = "{:.2f},{:.2f}".format(*inches)
    return picture


def write_picture(picture: Picture, path: str | os.PathLike[str]) -> str | None:
    """It returns what to tell the user."""
    if (suffix := check_picture_path(path, LATEX_SUFFIX)) != LATEX_SUFFIX:
        diagram = picture.diagram
        write_file(path, diagram.source if suffix in SOURCE_SUFFIXES else picture_of(diagram, suffix[1:]))
        return picture.note
    write_file(path, picture.latex())
    too_large = (
        "The picture is shrunk to fit on A4, so its type may be too small to read. A .pdf keeps its size."
    )
    return picture.note if picture.fits else " ".join(filter(None, [picture.note, too_large]))
