"""A sweep: curves over one field, or a map over two."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import nan
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from gamesolve.analysis.sweeps import Point, Sweep, verdicts_of
from gamesolve.results.records import Figures
from gamesolve.results.verdict import Result, Verdict
from gamesolve.rules.numbers import Number
from gamesolve.rules.protocol import plain_text
from gamesolve.views.diagram.captions import field_text
from gamesolve.views.diagram.colours import seat_colour, tint
from gamesolve.views.plots.canvas import (
    INK,
    add_legend,
    figure_of,
    name_ticks,
    percent,
    short,
    short_figure,
    to_float,
)
from gamesolve.views.words import capitalised, whole_percentage

SeatNames = Callable[[int, int], str]
"""From a seat and the number of seats to its name."""

_DASHES = ("-", "--", ":", "-.")
_MOST_MARKED = 60
_UNKNOWN = "#f2f2f2"
_SEATLESS = {
    Result.TIE: (0, "=", "#bbbbbb"),
    Result.ENDLESS: (1, "∞", "#555555"),
    Result.SOLVED: (2, "✓", seat_colour(0)),
    Result.UNSOLVED: (3, "×", "#bbbbbb"),
}
"""The place in the legend, the mark and the colour of each result that is no one seat's."""


class Tile(NamedTuple):
    """How one result looks on a map."""

    order: int
    text: str
    mark: str
    colour: str


class Measure(NamedTuple):
    field: str
    title: str
    of_seat: str


_VALUE = Measure("value", "Value", "Value to {}")
_WINS = Measure("wins", "Chance of winning", "Chance that {} wins")
_LOSSES = Measure("losses", "Chance of losing", "Chance that {} loses")


def plot_sweep(axes: Axes, sweep: Sweep, name_of: SeatNames) -> None:
    verdicts = verdicts_of(sweep)
    tiles = [_tile(point, verdict, name_of) for point, verdict in zip(sweep.points, verdicts, strict=True)]
    fields = " and ".join(map(field_text, sweep.axes))
    if all(tiles) and (len(sweep.axes) == 2 or all(map(_is_win_or_lose, verdicts))):
        _map_of_winners(axes, sweep, list(filter(None, tiles)))
        axes.set_title(f"{_question(verdicts)}, by {fields}")
        return
    measure = _measure(verdicts)
    figures = [getattr(verdict, measure.field) for verdict in verdicts]
    (_curves if len(sweep.axes) == 1 else _heat_map)(axes, sweep, figures, name_of, measure)
    axes.set_title(f"{measure.title}, by {fields}")


def _question(verdicts: Sequence[Verdict]) -> str:
    if any(verdict.is_puzzle for verdict in verdicts):
        return "Whether it can be solved"
    return "Who wins" if all(verdict.has_winners for verdict in verdicts) else "The result"


def _measure(verdicts: Sequence[Verdict]) -> Measure:
    if not all(map(_is_win_or_lose, verdicts)):
        return _VALUE
    one_loser = any(len(each.value or ()) > 2 and any(each.losses or ()) for each in verdicts)
    return _LOSSES if one_loser and not any(any(each.wins or ()) for each in verdicts) else _WINS


def _tile(point: Point, verdict: Verdict, name_of: SeatNames) -> Tile | None:
    """None where luck decides, or nobody wins."""
    if point.value is None:
        return Tile(10**6, "No answer" if point.failure else "No single value", "?", _UNKNOWN)
    if verdict.result is None or not verdict.has_winners:
        return None
    players, seat = len(point.value), verdict.seat
    text = capitalised(verdict.phrase(lambda seat: name_of(seat, players)) or "")
    if seat is None:
        order, mark, colour = _SEATLESS[verdict.result]
        return Tile(10**5 + order, text, mark, colour)
    if verdict.result is Result.WIN:
        return Tile(seat, text, str(seat + 1), seat_colour(seat))
    return Tile(10**4 + seat, text, f"−{seat + 1}", tint(seat_colour(seat + (players == 1)), 1 / 3))


def _is_win_or_lose(verdict: Verdict) -> bool:
    return verdict.value is None or verdict.chances_tell_value


def _map_of_winners(axes: Axes, sweep: Sweep, tiles: list[Tile]) -> None:
    cell = _grid(axes, sweep)
    axes.imshow(_rows(sweep, [to_rgb(each.colour) for each in tiles]), origin="lower", aspect="auto")
    marked = cell >= 0.15
    if marked:
        _write_cells(axes, sweep, [each.mark for each in tiles], [each.colour for each in tiles])
    entries = sorted({each.text: each for each in tiles}.values())
    add_legend(
        axes,
        [
            (
                Patch(color=each.colour),
                f"{each.text} ({each.mark})" if marked and each.mark not in each.text else each.text,
            )
            for each in entries
        ],
    )


def _heat_map(
    axes: Axes, sweep: Sweep, figures: list[Figures | None], name_of: SeatNames, measure: Measure
) -> None:
    cell, players = _grid(axes, sweep), max(len(each or ()) for each in figures)
    numbers = [to_float(each[0]) if each else nan for each in figures]
    by_chance = measure is not _VALUE
    middle = 1 / max(players, 2) if by_chance else 0
    lowest, highest = np.nanmin(numbers), np.nanmax(numbers)
    reach = max(highest - middle, middle - lowest) or 0.5
    colours = LinearSegmentedColormap.from_list("seats", [seat_colour(1), "#ffffff", seat_colour(0)])
    colours = colours.reversed() if measure is _LOSSES else colours
    image = axes.imshow(
        _rows(sweep, numbers),
        origin="lower",
        aspect="auto",
        cmap=colours.with_extremes(bad="#bbbbbb"),
        vmin=middle - reach,
        vmax=middle + reach,
    )
    label = measure.of_seat.format(short(name_of(0, players)))
    bar = figure_of(axes).colorbar(image, label=label, format=FuncFormatter(percent) if by_chance else None)
    if lowest < highest:
        bar.ax.set_ylim(lowest, highest)
    if cell >= 0.4:
        write = whole_percentage if by_chance else _cell_figure
        texts = [write(each[0]) if each else "?" for each in figures]
        _write_cells(
            axes, sweep, texts, [colours(image.norm(number)) for number in np.nan_to_num(numbers, nan=middle)]
        )
    if None in figures:
        add_legend(axes, [(Patch(color="#bbbbbb"), "No answer")])


def _curves(
    axes: Axes, sweep: Sweep, figures: list[Figures | None], name_of: SeatNames, measure: Measure
) -> None:
    ((field, values),) = sweep.axes.items()
    numbers = _as_numbers(values)
    places = numbers or list(range(len(values)))
    order = sorted(range(len(places)), key=places.__getitem__)
    players = max(len(each or ()) for each in figures)
    entries: list[tuple[Artist, str]] = []
    for seat in range(players):
        heights = [to_float(each[seat]) if each and seat < len(each) else nan for each in figures]
        (line,) = axes.plot(
            [places[place] for place in order],
            [heights[place] for place in order],
            color=seat_colour(seat),
            linewidth=2,
            linestyle=_DASHES[seat % len(_DASHES)] if numbers else "",
            marker="os^D"[seat % 4] if len(values) <= _MOST_MARKED or not numbers else "",
            markersize=5,
        )
        entries.append((line, capitalised(name_of(seat, players))))
    if not numbers:
        _name_columns(axes, list(map(_value_text, values)))
        axes.set_xlim(-0.5, len(values) - 0.5)
    elif all(number.is_integer() for number in numbers):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if measure is not _VALUE:
        axes.set_ylim(-0.02, 1.02)
        axes.yaxis.set_major_formatter(percent)
    axes.set(xlabel=field_text(field), ylabel=measure.title)
    axes.grid()
    add_legend(axes, entries[:12])


def _grid(axes: Axes, sweep: Sweep) -> float:
    """Size and label a map, the first field running across. Returns a cell's shorter side, in inches."""
    (across, columns), *others = sweep.axes.items()
    up, rows = others[0] if others else ("", ("",))
    width = min(max(0.6 * len(columns), 4.5), 8.5)
    height = min(max(width / len(columns), 0.3) * len(rows), 6) if others else 0.6
    height = min(height, 0.7 * len(rows))
    figure_of(axes).set_size_inches(width + 1.5, max(height, len(others) * 1.5) + 2.1)
    _name_columns(axes, list(map(_value_text, columns)))
    name_ticks(axes.yaxis, list(map(_value_text, rows)), 24)
    axes.set(xlabel=field_text(across), ylabel=field_text(up))
    axes.tick_params(which="both", length=0)
    axes.spines[:].set_visible(False)
    cell = min(width / len(columns), height / len(rows))
    if cell >= 0.08:
        axes.hlines(np.arange(len(rows) - 1) + 0.5, -0.5, len(columns) - 0.5, color="white", linewidth=0.8)
        axes.vlines(np.arange(len(columns) - 1) + 0.5, -0.5, len(rows) - 0.5, color="white", linewidth=0.8)
    return cell


def _name_columns(axes: Axes, names: list[str]) -> None:
    room = int(8 * figure_of(axes).get_figwidth()) // (len(short(max(names, key=len))) + 1)
    upright = len(names) > room and not _as_numbers(names)
    name_ticks(axes.xaxis, names, 36 if upright else room)
    axes.tick_params(axis="x", labelrotation=90 * upright)


def _rows(sweep: Sweep, cells: Sequence[Any]) -> Any:
    array = np.array(cells)
    return array.reshape(len(next(iter(sweep.axes.values()))), -1, *array.shape[1:]).swapaxes(0, 1)


def _write_cells(axes: Axes, sweep: Sweep, texts: list[str], fills: Sequence[Any]) -> None:
    rows = len(texts) // len(next(iter(sweep.axes.values())))
    for place, (text, fill) in enumerate(zip(texts, fills, strict=True)):
        ink = "white" if np.dot(to_rgb(fill), (0.3, 0.6, 0.1)) < 0.55 else INK
        axes.text(*divmod(place, rows), text, color=ink, fontsize=8, ha="center", va="center")


def _cell_figure(number: Number) -> str:
    return text if len(text := short_figure(number)) <= 5 else f"{float(number):.3g}"


def _as_numbers(values: Sequence[Any]) -> list[float] | None:
    try:
        return (
            None if any(isinstance(each, bool) for each in values) else [float(Fraction(v)) for v in values]
        )
    except (TypeError, ValueError, ArithmeticError):
        return None


def _value_text(value: object) -> str:
    """Tenths and hundredths read better along an axis than 1/10, 1/5, 3/10 do."""
    if isinstance(value, str) and "/" in value and _as_numbers([value]):
        value = Fraction(value)
    if isinstance(value, Fraction) and value.denominator > 1 and not 1000 % value.denominator:
        return str(to_float(value))
    return plain_text(value)
