"""Bar charts of one position: its moves, its strategies, and how long play lasts from it."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gamesolve.analysis.lengths import length_distribution
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.views.plots.canvas import (
    FAINT,
    INK,
    add_legend,
    figure_of,
    floats,
    seat_colour,
    short,
    short_figure,
    to_float,
)
from gamesolve.views.words import capitalised, chance_text, counted, decimal_text, seat_name

MOST_BARS = 40

_MOST_SEPARATE_BARS = 80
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
        short_figure(value) + (f", in {counted(move.plies, 'move')}" if move.plies else "")
        for move, value in zip(moves, values, strict=True)
    ]
    _bars(axes, [move.label for move in moves], values, colours, notes)
    # A dot at the tip keeps a value of 0 visible.
    axes.scatter(floats(values), range(len(moves)), color=colours, zorder=3)
    axes.use_sticky_edges = not min(values) <= 0
    axes.margins(x=0.4)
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
    _bars(axes, labels, chances, list(map(seat_colour, seats)), list(map(short_figure, chances)))
    for place in range(1, len(seats)):
        if seats[place] != seats[place - 1]:
            axes.axhline(place - 0.5, color=FAINT, linewidth=0.6)
    axes.set(title="How often to play each move", xlabel="Probability", xlim=(0, 1.18 * float(max(chances))))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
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
    label = "Moves, chance's included"
    if solution.endless_probability:
        label += f"\nPlay never ends with probability {chance_text(solution.endless_probability)}."
    if (later := float(lengths.longer - (solution.endless_probability or 0))) > 1e-9:
        label += f"\n{decimal_text(100 * later, 2)}% of plays end after more than {len(chances) - 1:,} moves."
    axes.set(title="How long play lasts", xlabel=label, ylabel="Chance of ending on that move")
    axes.set_xlim(-0.5, len(chances) + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    if entries:
        add_legend(axes, entries)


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
