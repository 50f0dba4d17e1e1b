"""A plot as a figure, or as a file. matplotlib is an extra, so it is imported late."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Final

from gamesolve.errors import InputError, missing_extra
from gamesolve.views.output import check_writable, write_file
from gamesolve.views.plots.subject import Subject

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMS: Final = ("svg", "png", "pdf")


def figure_for(
    subject: Subject, kind: str | None, vary: Mapping[str, object] | None, title: str | None
) -> "Figure":
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise missing_extra("plot", "Plotting") from None
    from gamesolve.views.plots.canvas import entitle, figure_of, new_axes, styled
    from gamesolve.views.plots.kinds import draw_kind

    with styled():
        axes = new_axes()
        subtitle = draw_kind(axes, subject, kind, vary)
        entitle(axes, title, subtitle)
    return figure_of(axes)


def write_plot(
    path: str, subject: Subject, kind: str | None, vary: Mapping[str, object], title: str | None
) -> None:
    form = os.path.splitext(path)[1].lower().removeprefix(".")
    if form not in _FORMS:
        raise InputError(f"Cannot tell what kind of picture {path} is. End its name in .svg, .png or .pdf.")
    check_writable(path)
    figure = figure_for(subject, kind, vary, title)
    from gamesolve.views.plots.canvas import picture

    write_file(path, picture(figure, form))
