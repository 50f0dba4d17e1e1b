"""The look that all plots share, and a plot as a file."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.rcsetup import cycler

from gamesolve.errors import GameSolveWarning, LimitError
from gamesolve.rules.numbers import Number
from gamesolve.views import words
from gamesolve.views.diagram.colours import SEAT_COLOURS
from gamesolve.views.terminal import one_line

INK, FAINT, GRID = "#222222", "#666666", "#e4e4e4"

_WIDE_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")
_NO_DATES: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_LARGEST = 1e300
_STYLE: dict[Any, Any] = {
    # A label such as $5 is text, not a formula.
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "axes.formatter.useoffset": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "gamesolve",
    "pdf.fonttype": 42,
    "font.size": 11,
    "text.color": INK,
    "axes.prop_cycle": cycler(color=SEAT_COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": FAINT,
    "axes.axisbelow": True,
    "axes.titlesize": 14,
    "axes.titleweight": "bold",
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.14,
    "grid.color": GRID,
    "legend.frameon": False,
}


class Plot(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        return picture(self, "png", dpi=100)


@contextmanager
def styled() -> Iterator[None]:
    installed = set(fontManager.get_font_names())
    fonts = ["DejaVu Sans", *(font for font in _WIDE_FONTS if font in installed), "sans-serif"]
    with matplotlib.rc_context(_STYLE | {"font.family": fonts}):
        yield


def new_axes() -> Axes:
    return Plot(figsize=(7.5, 5), layout="constrained").add_subplot()


def figure_of(axes: Axes) -> Figure:
    assert isinstance(axes.figure, Figure)
    return axes.figure


def entitle(axes: Axes, title: str | None, subtitle: str) -> None:
    """Keep the title that a plot gave its axes, or replace it, and put a subtitle beneath."""
    inches = figure_of(axes).get_figwidth() - 1
    heading = _wrapped(axes.get_title() if title is None else title, int(8 * inches))
    small = _wrapped(subtitle, int(11 * inches))
    axes.set_title(heading, pad=14 + 12 * len(small.splitlines()))
    axes.annotate(
        small,
        (0.5, 1),
        (0, 8),
        "axes fraction",
        "offset points",
        ha="center",
        va="bottom",
        size=10,
        color=FAINT,
    )


def picture(figure: Figure, form: str, dpi: int = 200) -> bytes:
    """The same bytes for the same plot."""
    file = BytesIO()
    with styled(), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure.savefig(file, format=form, dpi=dpi, metadata=_NO_DATES.get(form))
    if form != "svg" and any("Glyph" in str(each.message) for each in caught):
        message = "No installed font has some of the plot's characters. A .svg file keeps them as text."
        warnings.warn(message, GameSolveWarning, stacklevel=2)
    return file.getvalue()


def add_legend(axes: Axes, entries: Sequence[tuple[Artist, str]]) -> None:
    """Below the plot, where it hides nothing."""
    labels = [short(label, 40) for _, label in entries]
    fitting = max(1, int(9 * figure_of(axes).get_figwidth()) // (max(map(len, labels)) + 4))
    handles = [handle for handle, _ in entries]
    figure_of(axes).legend(handles, labels, loc="outside lower center", ncols=min(len(labels), fitting))


def name_ticks(axis: Axis, names: Sequence[str], room: int) -> None:
    """Name the places 0, 1, 2 and so on, skipping evenly to keep to `room` ticks."""
    step = next(step for step in _round_steps() if len(names) <= step * room)
    first = next((place for place, name in enumerate(names[:step]) if _is_multiple(name, step)), 0)
    places = range(first, len(names), step)
    axis.set_ticks(places, [short(names[place]) for place in places])


def short(text: str, width: int = 24) -> str:
    text = one_line(text)
    return text if len(text) <= width else text[: width - 1] + "…"


def short_figure(number: Number) -> str:
    return short_figures([number])[0]


def short_figures(numbers: Sequence[Number]) -> list[str]:
    """Figures that are read side by side: all fractions, or all decimals."""
    texts = list(map(words.figure_text, numbers))
    if all(len(text) <= 7 for text in texts):
        return texts
    return [words.short_figure(each, longest=0, digits=3).removeprefix("≈") for each in numbers]


def percent(share: float, _place: object = None) -> str:
    """For the ticks of an axis."""
    return f"{100 * share:.6g}%"


def to_float(number: Number) -> float:
    if not -_LARGEST < number < _LARGEST:
        raise LimitError(
            f"The figure {words.decimal_text(number, 3)} is past {_LARGEST}, the limit for a plot."
        )
    return float(number)


def floats(numbers: Sequence[Number]) -> list[float]:
    return list(map(to_float, numbers))


def _round_steps() -> Iterator[int]:
    return (digit * 10**power for power in range(9) for digit in (1, 2, 5))


def _is_multiple(name: str, step: int) -> bool:
    return name.isdecimal() and not int(name) % step


def _wrapped(text: str, width: int) -> str:
    lines = [piece for line in text.splitlines() for piece in textwrap.wrap(one_line(line), width)]
    return "\n".join(lines if len(lines) <= 4 else [*lines[:3], "…"])
