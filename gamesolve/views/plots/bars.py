"""Bar charts of one position: its moves, its strategies, and how long play lasts from it."""

from collections.abc import Sequence
from itertools import islice

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from gamesolve.analysis.lengths import length_distribution
from gamesolve.analysis.visiting import visits
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.views.diagram.colours import seat_colour
from gamesolve.views.plots.canvas import (
    FAINT,
    INK,
    add_legend,
    figure_of,
    floats,
    percent,
    short,
    short_figure,
    short_figures,
    to_float,
)
from gamesolve.views.visits import figures_of
from gamesolve.views.words import capitalised, chance_text, decimal_text, percentage, seat_name

MOST_BARS = 40

_MOST_SEPARATE_BARS = 80
_MOST_STATES = 24
_OTHER_MOVES = "#b0b0b0"


def plot_moves(axes: Axes, solution: Solution) -> None:
    mover, moves = solution.to_move, list(solution.moves or ())
    assert isinstance(mover, int)
    name = short(seat_name(solution, mover))
    worth = {move.label: move.value[mover] for move in moves if move.value}
    axes.set_title(f"What each move is worth to {name}")
    if len(moves) > MOST_BARS:
        axes.set_ylabel(f"The best {MOST_BARS} of {len(moves):,} moves")
        moves = sorted(moves, key=lambda move: (-worth[move.label], move.rank))[:MOST_BARS]
    colours = [_OTHER_MOVES if move.rank is None else seat_colour(mover) for move in moves]
    values = [worth[move.label] for move in moves]
    notes = [
        _move_note(solution.after(move), mover, text, move.plies)
        for move, text in zip(moves, short_figures(values), strict=True)
    ]
    _bars(axes, [move.label for move in moves], values, colours, notes)
    for place, (value, colour) in enumerate(zip(values, colours, strict=True)):
        if not value:
            axes.plot(0, place, "o", color=colour, markersize=9)  # a bar of no length cannot be seen
    low, high = to_float(min(0, *values)), to_float(max(0, *values))
    span = high - low or 2
    room = span * max(map(len, notes)) / (34 if low < 0 else 48) + span / 10
    axes.set_xlim(low - (room if low < 0 else span / 20), high + (room if max(values) >= 0 else span / 20))
    if set(values) <= {-1, 0, 1}:
        axes.set_xticks([tick for tick in (-1, 0, 1) if low <= tick <= high])
    axes.set_xlabel("Value, with best play afterwards")
    entries = {seat_colour(mover): "Best moves", _OTHER_MOVES: "Other moves"}
    add_legend(axes, [(Patch(color=colour), text) for colour, text in entries.items() if colour in colours])


def plot_strategies(axes: Axes, solution: Solution) -> None:
    assert solution.options and solution.strategies
    everything = sum(map(len, solution.options)) <= MOST_BARS
    rows = [
        (seat, label, mix.get(label, 0))
        for seat, (labels, mix) in enumerate(zip(solution.options, solution.strategies, strict=True))
        for label in labels
        if everything or label in mix
    ]
    if len(rows) > MOST_BARS:
        axes.set_ylabel(f"The likeliest {MOST_BARS} of {len(rows):,} moves in use")
        rows = sorted(sorted(rows, key=lambda row: -row[2])[:MOST_BARS], key=lambda row: row[0])
    seats, labels, chances = zip(*rows, strict=True)
    _bars(axes, labels, chances, list(map(seat_colour, seats)), short_figures(chances))
    for place in range(1, len(seats)):
        if seats[place] != seats[place - 1]:
            axes.axhline(place - 0.5, color=FAINT, linewidth=0.6)
    axes.set(title="How often to play each move", xlabel="Probability", xlim=(0, 1.18 * float(max(chances))))
    axes.xaxis.set_major_formatter(percent)
    names = {seat: capitalised(seat_name(solution, seat)) for seat in seats}
    add_legend(axes, [(Patch(color=seat_colour(seat)), name) for seat, name in names.items()])


def plot_lengths(axes: Axes, solution: Solution) -> None:
    lengths = length_distribution(solution)
    chances, colour = floats(lengths.probabilities), seat_colour(0)
    if len(chances) <= _MOST_SEPARATE_BARS:
        axes.bar(range(len(chances)), chances, color=colour)
    else:
        axes.stairs(chances, [moves - 0.5 for moves in range(len(chances) + 1)], fill=True, color=colour)
    entries: list[tuple[Artist, str]] = []
    if (mean := solution.expected_moves) is not None:
        exactly = f"{short_figure(mean)} = " if "/" in short_figure(mean) else ""
        line = axes.axvline(to_float(mean), color=INK, linestyle="--", linewidth=1.2)
        entries.append((line, f"Mean {exactly}{decimal_text(mean, 4)}"))
    if (median := lengths.quantile(0.5)) is not None:
        entries.append((axes.axvline(median, color=seat_colour(1), linewidth=1.8), f"Median {median:,}"))
    label = "Number of moves, those of chance included"
    if solution.endless_probability:
        label += f"\nPlay never ends with probability {chance_text(solution.endless_probability)}."
    if (later := float(lengths.longer - (solution.endless_probability or 0))) > 1e-9:
        label += f"\n{decimal_text(100 * later, 2)}% of plays end after more than {len(chances) - 1:,} moves."
    axes.set(title="How long play lasts", xlabel=label, ylabel="Chance of ending on that move")
    axes.set_xlim(-0.5, len(chances) + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(percent)
    axes.grid(axis="y")
    if entries:
        add_legend(axes, entries)


def plot_visits(axes: Axes, solution: Solution) -> None:
    found = visits(solution)
    figures = figures_of(found)
    states, values = zip(*islice(figures.items(), _MOST_STATES), strict=True)
    if len(figures) > _MOST_STATES:
        axes.set_ylabel(f"The commonest {_MOST_STATES} of {len(figures):,} states")
    notes = [
        percentage(each, certain=each == 1) if found.long_run else decimal_text(each, 4) for each in values
    ]
    labels = [" / ".join(state.splitlines()) for state in states]
    _bars(axes, labels, values, [seat_colour(0)] * len(values), notes)
    axes.set(title="Where play spends its time", xlim=(0, 1.18 * to_float(values[0])))
    axes.set_xlabel("Share of the moves, in the long run" if found.long_run else "Expected visits")
    if found.long_run:
        axes.xaxis.set_major_formatter(percent)


def _move_note(after: Solution, mover: int, value: str, plies: int | None) -> str:
    """The result in place of the value, where the value says no more."""
    result = verdict_of(after).result_for(mover)
    if result is Result.UNSOLVED:
        return result.noun
    plain = {Result.WIN: "1", Result.SOLVED: "1", Result.LOSS: "-1", Result.TIE: "0"}
    return f"{result.verb} in {plies:,}" if result and plies and plain.get(result) == value else value


def _bars(
    axes: Axes, labels: Sequence[str], values: Sequence[Figure], colours: list[str], notes: list[str]
) -> None:
    figure_of(axes).set_figheight(2.2 + 0.3 * len(labels))
    bars = axes.barh(range(len(labels)), floats(values), height=0.62, color=colours)
    axes.bar_label(bars, notes, padding=7, fontsize=10)
    axes.set_yticks(range(len(labels)), list(map(short, labels)))
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.axvline(0, color=FAINT, linewidth=0.8)
    axes.grid(axis="x")
