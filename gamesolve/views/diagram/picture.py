"""A finished picture, and writing it in the format that a file's name asks for."""

import os
from collections.abc import Callable
from typing import Final, NamedTuple

from gamesolve.views.diagram.rendering import Diagram, check_picture_path, write_diagram
from gamesolve.views.output import write_file

LATEX_SUFFIX: Final = ".tex"


class Picture(NamedTuple):
    diagram: Diagram
    latex: Callable[[], str]
    """The same as a whole LaTeX document."""
    note: str | None = None
    """What to tell the user, such as that it was cut short unasked."""


def write_picture(picture: Picture, path: str | os.PathLike[str]) -> None:
    if check_picture_path(path, LATEX_SUFFIX) == LATEX_SUFFIX:
        write_file(path, picture.latex())
    else:
        write_diagram(picture.diagram, path)
