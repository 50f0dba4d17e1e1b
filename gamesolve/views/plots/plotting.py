"""`gamesolve.plot`. matplotlib is an extra, so it is imported late."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Final

from gamesolve.errors import InputError, missing_extra
from gamesolve.files.discovery import find_game
from gamesolve.results.solution import Solution
from gamesolve.rules.parameters import values_of
from gamesolve.rules.protocol import AnyGame
from gamesolve.views.output import check_writable, write_file
from gamesolve.views.plots.subject import Subject

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMS: Final = ("svg", "png", "pdf")


def plot(
    game: Solution | AnyGame | str | os.PathLike[str],
    *,
    kind: str | None = None,
    vary: Mapping[str, str | Iterable[Any]] | None = None,
    title: str | None = None,
    **settings: Any,
) -> "Figure":
    """Plot a game, or a solution of one. `kind` picks another plot than the natural one.

    `vary` sweeps one field or two, as in `sweep`, and `settings` go to `solve`.
    """
    if isinstance(game, str | os.PathLike):
        subject = Subject(factory=find_game(os.fspath(game)), values={}, settings=settings)
    elif isinstance(game, type):
        subject = Subject(factory=game, values={}, settings=settings)
    elif isinstance(game, Solution) and settings:
        raise InputError(
            f"The game is solved already, so {next(iter(settings))} cannot apply. Give the game."
        )
    else:
        made, solved = (game.rules, game) if isinstance(game, Solution) else (game, None)
        subject = Subject(
            factory=type(made), values=values_of(made), settings=settings, made=made, solved=solved
        )
    return figure_for(subject, kind, vary, title)


def figure_for(
    subject: Subject, kind: str | None, vary: Mapping[str, Any] | None, title: str | None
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
    path: str, subject: Subject, kind: str | None, vary: Mapping[str, Any], title: str | None
) -> None:
    form = os.path.splitext(path)[1].lower().removeprefix(".")
    if form not in _FORMS:
        raise InputError(f"Cannot tell what kind of picture {path} is. End its name in .svg, .png or .pdf.")
    check_writable(path)
    figure = figure_for(subject, kind, vary, title)
    from gamesolve.views.plots.canvas import picture

    write_file(path, picture(figure, form))
