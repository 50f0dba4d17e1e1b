"""Penney's own plots. Each draws on matplotlib axes, and returns its subtitle."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from gamesolve import InputError, solve

from .coin import Coin
from .match_ups import check_count, match_up_table

_BIASES = [Fraction(step, 100) for step in range(1, 100)]
_MOST_PATTERNS, _MOST_NAMED, _MOST_WRITTEN = 256, 64, 16
_MOST_CURVES, _LONGEST_FOR_CURVES = 12, 100
_DASHES = ("-", "--", ":", "-.")


def race_plots(
    coin: Coin, patterns: Sequence[str], with_bias: Callable[[Fraction], Any]
) -> dict[str, Callable[[Any], str]]:
    """The plots that suit a race, by kind. `with_bias` makes the same game with another bias."""
    plots: dict[str, Callable[[Any], str]] = {}
    lengths = set(map(len, patterns))
    if len(coin.letters) == 2 and 1 < len(patterns) <= _MOST_CURVES and max(lengths) <= _LONGEST_FOR_CURVES:
        plots["bias"] = partial(plot_bias, coin, patterns, with_bias)
    if len(patterns) > 1 and len(lengths) == 1 and len(coin.letters) ** max(lengths) <= _MOST_PATTERNS:
        plots |= pick_plots(coin, max(lengths))
    return plots


def pick_plots(coin: Coin, length: int) -> dict[str, Callable[[Any], str]]:
    """The plots of all the patterns of one length, by kind."""
    return {"match-ups": partial(plot_match_ups, coin, length)}


def plot_bias(coin: Coin, patterns: Sequence[str], with_bias: Callable[[Fraction], Any], axes: Any) -> str:
    """Each pattern's chance of winning, as the coin's bias goes from one face to the other."""
    from matplotlib.ticker import PercentFormatter

    def chances(bias: Fraction) -> list[Any]:
        solution = solve(with_bias(bias))
        wins = solution.win_probability or ()
        return [*wins, 1 - sum(wins)]

    *wins, ties = zip(*map(chances, _BIASES), strict=True)
    across = list(map(float, _BIASES))
    lines = [
        axes.plot(across, list(map(float, curve)), linewidth=2.4, linestyle=_DASHES[seat % len(_DASHES)])[0]
        for seat, curve in enumerate(wins)
    ]
    names = list(map(coin.faces.short, patterns))
    if max(ties) > 1e-9:
        lines += axes.plot(across, list(map(float, ties)), color="#777777", linewidth=1.4)
        names.append("No sole winner")
    if not coin.symbolic:
        bias = coin.chances[coin.letters[0]]
        _mark_bias(axes, bias, chances(bias)[:-1])
    axes.set(xlim=(0, 1), ylim=(-0.02, 1.02), title="Winning chance against the coin's bias")
    axes.set(xlabel=f"Chance of {coin.faces.names[0]}", ylabel="Chance of winning")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    axes.figure.legend(
        lines, names, loc="outside lower center", ncols=max(1, 64 // (6 + max(map(len, names))))
    )
    return f"Penney's game: {' against '.join(map(coin.faces.short, patterns))}"


def plot_match_ups(coin: Coin, length: int, axes: Any) -> str:
    """The chance that each row comes before each column."""
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.patches import Patch, Rectangle
    from matplotlib.ticker import PercentFormatter

    if coin.symbolic:
        raise InputError("A heat map needs numbers. Give the bias as one, or use --kind bias.")
    check_count(coin, length, _MOST_PATTERNS, "The heat map")
    table = match_up_table(coin, length)
    patterns, rows = list(table), [list(row.values()) for row in table.values()]
    colours = LinearSegmentedColormap.from_list("odds", ["#e69f00", "#ffffff", "#0072b2"])
    numbers = [[float("nan") if chance is None else float(chance) for chance in row] for row in rows]
    image = axes.imshow(numbers, cmap=colours.with_extremes(bad="#dddddd"), vmin=0, vmax=1)
    axes.figure.colorbar(
        image, label="Chance that the row comes first", format=PercentFormatter(1), shrink=0.8
    )
    side = min(max(5.5, 2 + 0.42 * len(patterns)), 10)
    axes.figure.set_size_inches(side + 1.4, side + 0.9)
    _name_patterns(axes, patterns)
    if len(patterns) <= _MOST_WRITTEN:
        _write_chances(axes, rows)
    if len(patterns) <= _MOST_NAMED:
        outline: dict[str, Any] = {
            "fill": False,
            "edgecolor": "#222222",
            "linewidth": 2 if len(patterns) <= _MOST_WRITTEN else 1,
        }
        for column, chances in enumerate(zip(*rows, strict=True)):
            best = max(chance for chance in chances if chance is not None)
            for row in (row for row, chance in enumerate(chances) if chance == best):
                axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, clip_on=False, zorder=3, **outline))
        axes.figure.legend([Patch(**outline)], ["The best reply to the column"], loc="outside lower center")
    axes.set(title="Which pattern comes first", xlabel="Their pattern", ylabel="Your pattern")
    faces = ", ".join(f"{letter} {_chance_text(chance)}" for letter, chance in coin.chances_by_name.items())
    return f"Penney's game with {'a fair coin' if coin.fair else f'the chances {faces}'}"


def _mark_bias(axes: Any, bias: Fraction, chances: Sequence[Any]) -> None:
    axes.axvline(float(bias), color="#666666", linewidth=0.8, zorder=1)
    # A figure goes on whichever side has room, and near an edge only on the inner one.
    last_heights = {side: -1.0 for side in (1, -1) if 0 < bias + Fraction(side, 8) < 1}
    for chance in sorted(set(chances)):
        place = float(bias), float(chance)
        axes.plot(*place, "o", color="#222222", markeredgecolor="white", markersize=8, clip_on=False)
        if side := next((side for side, height in last_heights.items() if place[1] - height > 0.07), 0):
            last_heights[side] = place[1]
            axes.annotate(
                _chance_text(chance, 7),
                place,
                (9 * side, 0),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="center",
                bbox={"facecolor": "white", "edgecolor": "#cccccc", "boxstyle": "round,pad=0.2"},
            )


def _name_patterns(axes: Any, patterns: list[str]) -> None:
    places = range(0, len(patterns), -(-len(patterns) // _MOST_NAMED))
    names, size = [patterns[place] for place in places], 11 if len(places) <= 32 else 7
    axes.set_xticks(places, names, rotation=90 if len(patterns) > 9 else 0, fontsize=size)
    axes.set_yticks(places, names, fontsize=size)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _write_chances(axes: Any, rows: list[list[Any]]) -> None:
    # Fractions and percentages side by side would be hard to compare.
    fractions = all(len(str(chance)) <= 5 for row in rows for chance in row)
    for down, row in enumerate(rows):
        for across, chance in enumerate(row):
            if chance is not None:
                ink, size = "white" if chance > 0.82 else "#222222", 11 if len(rows) <= 9 else 8
                text = str(chance) if fractions else f"{float(chance):.0%}"
                axes.text(across, down, text, color=ink, fontsize=size, ha="center", va="center")


def _chance_text(chance: Any, longest: int = 5) -> str:
    simple = isinstance(chance, Fraction) and chance.denominator < 10**longest and len(str(chance)) <= longest
    return str(chance) if simple else f"{float(chance):.1%}"
