"""The thermograph of a position's value."""

from collections.abc import Iterable
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.axis import Axis

from gamesolve.results.solution import Solution
from gamesolve.solvers.conway.game_value import short_text, thermograph_of, typeset
from gamesolve.views.plots.canvas import FAINT, INK, add_legend, floats, short_figure, to_float

_BLUE, _RED = "#0072b2", "#d55e00"


def plot_thermograph(axes: Axes, solution: Solution) -> None:
    """As in the books, the tax rises upward and scores that are good for Left lie to the left."""
    value = solution.game_value
    assert value is not None
    graph = thermograph_of(value)
    mean, temperature = graph.mean, graph.temperature
    unit = max(temperature, value.left_stop - value.right_stop) if temperature > 0 else Fraction(1)
    top, bottom = max(temperature, Fraction(0)) + unit / 3, min(temperature, Fraction(0))
    # Below 0 the walls of a tepid game part, which tells on which side of its stops it lies.
    bottom = -unit / 5 if temperature == 0 else bottom
    # Scores are drawn from the mean, so that floats keep a small fight beside a large number.
    entries = []
    for wall, colour, name, stop, spread in (
        (graph.left, _BLUE, "Left starts", value.left_stop, value <= value.left_stop),
        (graph.right, _RED, "Right starts", value.right_stop, value >= value.right_stop),
    ):
        points = [(piece.score - mean, piece.start) for piece in wall if piece.start < temperature]
        points.append((Fraction(0), temperature))
        if temperature == 0:
            points.insert(0, (Fraction(0) if spread else -bottom if colour == _BLUE else bottom, bottom))
        if temperature >= 0:
            across, up = map(floats, zip(*points, strict=True))
            (line,) = axes.plot(across, up, color=colour, linewidth=2.5, solid_capstyle="round")
            entries.append((line, f"{name}: stop {_figure(stop)}"))
    (mast,) = axes.plot([0, 0], floats([temperature, top]), color=INK, linewidth=2.5)
    axes.plot([0], [to_float(temperature)], "o", color=INK, clip_on=False)
    axes.plot([0], [to_float(top)], "^", color=INK, markersize=9)
    axes.annotate(
        f"temperature {_figure(temperature)}", (0, to_float(temperature)), (10, 5), textcoords="offset points"
    )
    axes.axhline(0, color=FAINT, linewidth=0.8, zorder=1)
    left, right = value.left_stop - mean + unit / 3, value.right_stop - mean - unit / 3
    axes.set_xlim(to_float(left), to_float(right))
    axes.set_ylim(to_float(bottom), to_float(top + unit / 20))
    bends = [*graph.left, *graph.right]
    scores = [mean, value.left_stop, value.right_stop, *(piece.score for piece in bends)]
    _mark(axes.xaxis, scores, mean, (left - right) / 12)
    _mark(
        axes.yaxis,
        [Fraction(0), temperature, *(each.start for each in bends)],
        Fraction(0),
        (top - bottom) / 18,
    )
    axes.grid(True)
    axes.set_xlabel("score (better for Left ←   → better for Right)")
    axes.set_ylabel("tax on each move")
    axes.set_title(f"The thermograph of {typeset(short_text(value, 44))}")
    add_legend(axes, [*entries, (mast, f"mast: mean {_figure(mean)}")])


def _mark(axis: Axis, wanted: Iterable[Fraction], origin: Fraction, gap: Fraction) -> None:
    """Ticks at the places that matter, in order of importance, as far as there is room."""
    kept: list[Fraction] = []
    for place in wanted:
        if all(abs(place - other) >= gap for other in kept):
            kept.append(place)
    axis.set_ticks(floats([place - origin for place in kept]), list(map(_figure, kept)))


def _figure(number: Fraction) -> str:
    text = str(number) if max(abs(number.numerator), number.denominator) < 10**7 else short_figure(number)
    return text.replace("-", "−")
