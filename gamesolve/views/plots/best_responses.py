"""Both players' best responses in a 2x2 game. The curves meet at the equilibria."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle

from gamesolve.results.solution import Solution
from gamesolve.views.diagram.colours import seat_colour
from gamesolve.views.plots.canvas import INK, add_legend, figure_of, floats, short, short_figures
from gamesolve.views.words import capitalised, seat_name

Corner = tuple[Fraction, Fraction]
"""The chances that the first player and the second make their first moves."""

_ZERO, _ONE = Fraction(0), Fraction(1)


class Region(NamedTuple):
    """A point, a segment or a rectangle."""

    low: Corner
    high: Corner

    def shared_with(self, other: "Region") -> "Region | None":
        low = max(self.low[0], other.low[0]), max(self.low[1], other.low[1])
        high = min(self.high[0], other.high[0]), min(self.high[1], other.high[1])
        return Region(low, high) if low[0] <= high[0] and low[1] <= high[1] else None


def plot_best_responses(axes: Axes, solution: Solution) -> None:
    assert solution.options and solution.moves
    payoffs = [[Fraction(each) for each in move.value or ()] for move in solution.moves]
    curves = [response_curve(payoffs, seat) for seat in (0, 1)]
    names = [short(seat_name(solution, seat)) for seat in (0, 1)]
    entries = [
        (_draw_curve(axes, curve, seat), f"{capitalised(name)}'s best response")
        for seat, (curve, name) in enumerate(zip(curves, names, strict=True))
    ]
    meetings = equilibrium_regions(*curves)
    entries += _draw_meetings(axes, meetings, solution.exact)
    for axis, name, (first, second) in zip((axes.xaxis, axes.yaxis), names, solution.options, strict=True):
        axis.set_label_text(f"Chance that {name} plays {short(first)}, not {short(second)}")
        axis.set_ticks([0, 0.25, 0.5, 0.75, 1], ["0", "1/4", "1/2", "3/4", "1"])
    axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), aspect="equal", title="Best responses")
    axes.grid()
    figure_of(axes).set_size_inches(6.4, 7)
    add_legend(axes, entries)


def response_curve(payoffs: Sequence[Sequence[Fraction]], seat: int) -> list[Corner] | None:
    """The corners of a seat's curve, or None if every mix is always best. Payoffs are row by row."""
    both_first, own_first, own_second, both_second = (0, 2, 1, 3) if seat else (0, 1, 2, 3)
    # What the first move gains over the second, when the other never plays their first, and always does.
    never = payoffs[own_first][seat] - payoffs[both_second][seat]
    always = payoffs[both_first][seat] - payoffs[own_second][seat]
    if never == always == 0:
        return None
    if never * always > 0:
        own = Fraction(never > 0)
        corners = [(own, _ZERO), (own, _ONE)]
    else:
        before, switch = Fraction(never > always), never / (never - always)
        corners = [(before, _ZERO), (before, switch), (1 - before, switch), (1 - before, _ONE)]
    return [(other, own) if seat else (own, other) for own, other in corners]


def equilibrium_regions(first: list[Corner] | None, second: list[Corner] | None) -> list[Region]:
    """Where two curves meet, with no region inside another."""
    shared = {one.shared_with(other) for one, other in product(_regions(first), _regions(second))}
    regions = sorted(filter(None, shared))
    return [
        region
        for region in regions
        if not any(region != each and region.shared_with(each) == region for each in regions)
    ]


def _regions(curve: list[Corner] | None) -> list[Region]:
    if curve is None:
        return [Region((_ZERO, _ZERO), (_ONE, _ONE))]
    return [Region(min(ends), max(ends)) for ends in pairwise(curve)]


def _draw_curve(axes: Axes, curve: list[Corner] | None, seat: int) -> Artist:
    colour = seat_colour(seat)
    if curve is None:
        hatch = ("//", "\\\\")[seat]
        axes.add_patch(Rectangle((0, 0), 1, 1, fill=False, hatch=hatch, edgecolor=colour, alpha=0.5))
        return Patch(fill=False, hatch=hatch * 2, edgecolor=colour)
    across, up = ([float(corner[place]) for corner in curve] for place in (0, 1))
    # They differ in width and dashes too, so that both show where they overlap, and in black and white.
    (line,) = axes.plot(
        across, up, color=colour, linewidth=(4.5, 3)[seat], linestyle=("-", (0, (3, 1.2)))[seat]
    )
    return line


def _draw_meetings(axes: Axes, regions: list[Region], exact: bool) -> list[tuple[Artist, str]]:
    for low, high in regions:
        if (low[0] == high[0]) != (low[1] == high[1]):
            axes.plot(
                floats([low[0], high[0]]),
                floats([low[1], high[1]]),
                color=INK,
                linewidth=14,
                alpha=0.2,
                zorder=1.5,
            )
    corners = sorted({corner for region in regions for corner in product(*zip(*region, strict=True))})
    for across, up in corners:
        axes.plot(float(across), float(up), "o", color=INK, markersize=11, markeredgecolor="white", zorder=4)
        right, above = across <= Fraction(2, 3), up <= Fraction(3, 4)
        axes.annotate(
            f"({', '.join(short_figures([each if exact else float(each) for each in (across, up)]))})",
            (float(across), float(up)),
            (11 if right else -11, 11 if above else -11),
            textcoords="offset points",
            ha="left" if right else "right",
            va="bottom" if above else "top",
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1.5},
        )
    entries: list[tuple[Artist, str]] = [(Line2D([], [], color=INK, marker="o", linestyle=""), "Equilibrium")]
    if any(low != high for low, high in regions):
        entries.append((Patch(color=INK, alpha=0.2), "Equilibria too, wherever the two overlap"))
    return entries
