"""A state's figures from those of its children. Kernels inline these functions, and queries interpret them.

The error is what proves the values. Let an edge's advantage be what it gains its chooser over the value. A
row's error exceeds the advantage plus the child's error on every edge, and the loss plus the child's error on
the edge that is played. At chance it exceeds the children's mean. All rounding is added in. If that holds at
every state, value + error falls with each move that the maximiser can make against the minimiser's strategy,
so they can get no more, even by playing for ever. Likewise their own strategy secures value - error.
"""

from collections.abc import Iterator
from math import inf
from typing import Final, NamedTuple

from gamesolve.backups.ties import SAME_BIAS, least_kept, ranks_by_bias
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.turns.expansion import Turns
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE
from gamesolve.solvers.linear.float_range import EPSILON, NOISE, UNDERFLOW
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.turns.figures import (
    BIAS,
    ERROR,
    FLAGS,
    GAMBLE,
    LENGTH_VARIES,
    MOVES,
    ON_CYCLE,
    PAY_VARIES,
    TOTAL,
    VALUE,
    WIN,
    Bounds,
    Tables,
)

TIED: Final = 4 * NOISE
_VALUE_ERROR, _VALUE, _MOVES, _SPREAD = map(Bounds._fields.index, ("value_error", "value", "moves", "spread"))


class Bench(NamedTuple):
    """Where some turns are backed up."""

    turns: Turns
    tables: Tables
    figures: Array
    """A row for each exit by its number. From `base` on are those of the turn at hand."""
    base: int
    floor: float
    lowest: float
    highest: float
    """The last three are those of the game's `Scale`."""


def child_of(bench: Bench, edge: int) -> int:
    target = bench.turns.targets[edge]
    return int(target if target >= 0 else bench.base + ~target)


def gain_on(bench: Bench, edge: int, column: int = 0) -> float:
    return float(bench.tables.rewards[bench.turns.rewards[edge], column]) if len(bench.turns.rewards) else 0.0


def worth_of(bench: Bench, edge: int) -> float:
    return float(gain_on(bench, edge) + bench.figures[child_of(bench, edge), VALUE])


def back_up(bench: Bench, row: int, place: int) -> tuple[int, bool]:
    """Fill in a place of the figures. Gives the edge to play, and whether the second bias had a say."""
    mover, figures = bench.turns.movers[row], bench.figures
    if mover == FINISHED_NODE:
        for column in range(figures.shape[1]):
            figures[place, column] = bench.tables.endings[bench.turns.entries[row], column]
    elif mover == CHANCE_NODE:
        _average(bench, row, place)
    else:
        return _choose(bench, row, place)
    return -1, False


def _average(bench: Bench, row: int, place: int) -> None:
    turns, tables, figures = bench.turns, bench.tables, bench.figures
    low, high = turns.first_edge[row], turns.first_edge[row + 1]
    offset, first = tables.first_chance[turns.entries[row]] - low, child_of(bench, low)
    first_worth, first_moves = worth_of(bench, low), figures[first, MOVES]
    doubt = figures[first, ERROR] + NOISE * max(abs(first_worth), bench.floor)
    value = size = error = bias = moves = 0.0
    flags = GAMBLE if high - low > 1 else 0
    for edge in range(low, high):
        child, chance, gain = child_of(bench, edge), tables.chances[offset + edge], gain_on(bench, edge)
        worth = gain + figures[child, VALUE]
        value += chance * worth
        size += chance * (abs(gain) + abs(worth))
        error += chance * figures[child, ERROR]
        bias += chance * figures[child, BIAS]
        moves += chance * figures[child, MOVES]
        flags |= int(figures[child, FLAGS])
        flags |= PAY_VARIES * (abs(worth - first_worth) > doubt + figures[child, ERROR])
        # Lengths that do not vary are whole numbers.
        flags |= LENGTH_VARIES * (abs(figures[child, MOVES] - first_moves) > 0.25)
    rounding = (high - low + 4) * EPSILON
    figures[place, VALUE], figures[place, ERROR] = (
        value,
        (error + rounding * size) * (1 + rounding) + UNDERFLOW,
    )
    figures[place, BIAS], figures[place, MOVES], figures[place, FLAGS] = bias - value, moves + 1, float(flags)
    for column in range(WIN, figures.shape[1]):
        mean = 0.0
        for edge in range(low, high):
            share = gain_on(bench, edge, 1) if column == TOTAL else 0.0
            mean += tables.chances[offset + edge] * (share + figures[child_of(bench, edge), column])
        figures[place, column] = mean


def _choose(bench: Bench, row: int, place: int) -> tuple[int, bool]:
    turns, figures = bench.turns, bench.figures
    low, high, side = turns.first_edge[row], turns.first_edge[row + 1], 1.0 - 2.0 * turns.movers[row]
    top, second, played = -inf, -inf, low
    for edge in range(low, high):
        worth = side * worth_of(bench, edge)
        second, played, top = max(second, min(top, worth)), edge if worth > top else played, max(top, worth)
    least, is_ranked = top - TIED * max(abs(top), bench.floor), False
    bias = figures[child_of(bench, played), BIAS]
    if second >= least:
        played, bias, is_ranked = _among_equals(bench, low, high, side, top, least)
    error = 0.0
    for edge in range(low, high):
        worth = worth_of(bench, edge)
        advantage = top - side * worth if edge == played else side * worth - top
        rounding = 2 * EPSILON * (abs(gain_on(bench, edge)) + abs(worth))
        error = max(error, advantage + rounding + figures[child_of(bench, edge), ERROR])
    child = child_of(bench, played)
    figures[place, VALUE], figures[place, ERROR] = side * top, error * (1 + 4 * EPSILON) + UNDERFLOW
    figures[place, BIAS], figures[place, MOVES] = bias - side * top, figures[child, MOVES] + 1
    for column in range(FLAGS, figures.shape[1]):
        figures[place, column] = figures[child, column] + (
            gain_on(bench, played, 1) if column == TOTAL else 0.0
        )
    return played, is_ranked


def _among_equals(
    bench: Bench, low: int, high: int, side: float, top: float, least: float
) -> tuple[int, float, bool]:
    """Of the edges worth `least` or more: the one to play, the best second bias, and whether that counts."""
    figures, soonest, noise = bench.figures, -inf, top - least

    def tied() -> Iterator[int]:
        for edge in range(low, high):
            if side * worth_of(bench, edge) >= least:
                yield child_of(bench, edge)

    on_cycle = False
    for child in tied():
        soonest = max(soonest, side * figures[child, BIAS])
        on_cycle |= int(figures[child, FLAGS]) & ON_CYCLE != 0
    is_sure = abs(side * top - bench.lowest) <= noise or abs(side * top - bench.highest) <= noise
    gambles = (int(figures[child, FLAGS]) & GAMBLE != 0 for child in tied())
    is_ranked = ranks_by_bias(gambles, on_cycle, is_sure)
    slowest = least_kept(soonest, SAME_BIAS, bench.floor) if is_ranked else -inf
    played = low
    for edge in range(high - 1, low - 1, -1):
        if side * worth_of(bench, edge) >= least and side * figures[child_of(bench, edge), BIAS] >= slowest:
            played = edge
    return played, side * soonest, is_ranked


def back_up_turn(bench: Bench, owner: int, played: Array, bounds: Array) -> int:
    """Fill in a turn's figures and the edges `played`, and raise the `Bounds`. Gives the owner's place."""
    turns, figures = bench.turns, bench.figures
    first, rows = turns.first_row[owner], turns.first_row[owner + 1] - turns.first_row[owner]
    error, largest, longest = bounds[_VALUE_ERROR], bounds[_VALUE], bounds[_MOVES]
    for row in range(first, first + rows):
        place = bench.base + row - first
        played[row - first] = back_up(bench, row, place)[0]
        size = abs(figures[place, VALUE])
        error = max(error, figures[place, ERROR] / max(size, 1.0))
        largest, longest = max(largest, size), max(longest, figures[place, MOVES])
        if figures.shape[1] > TOTAL:
            largest = max(largest, abs(figures[place, TOTAL]))
            for edge in range(turns.first_edge[row], turns.first_edge[row + 1]):
                total = gain_on(bench, edge, 1) + figures[child_of(bench, edge), TOTAL]
                bounds[_SPREAD] = max(bounds[_SPREAD], abs(total - figures[place, TOTAL]))
    bounds[_VALUE_ERROR], bounds[_VALUE], bounds[_MOVES] = error, largest, longest
    return int(bench.base + rows - 1)


@Kernel
def sweep_values(bench: Bench, first: int) -> float:
    """One Gauss-Seidel sweep of the values alone, which is far cheaper. Gives the largest change."""
    turns, tables, figures, change = bench.turns, bench.tables, bench.figures, 0.0
    for owner in range(len(turns.first_row) - 1):
        place, value = bench.base, 0.0
        for row in range(turns.first_row[owner], turns.first_row[owner + 1]):
            mover, low, high = turns.movers[row], turns.first_edge[row], turns.first_edge[row + 1]
            if mover >= 0:
                side = 1.0 - 2.0 * mover
                top = side * worth_of(bench, low)
                for edge in range(low + 1, high):
                    top = max(top, side * worth_of(bench, edge))
                value = side * top
            elif mover == CHANCE_NODE:
                offset, value = tables.first_chance[turns.entries[row]] - low, 0.0
                for edge in range(low, high):
                    value += tables.chances[offset + edge] * worth_of(bench, edge)
            else:
                value = tables.endings[turns.entries[row], VALUE]
            figures[place, VALUE] = value
            place += 1
        change = max(change, abs(value - figures[first + owner, VALUE]))
        figures[first + owner, VALUE] = value
    return change


@Kernel
def back_up_in_order(bench: Bench, first: int, played: Array, bounds: Array) -> None:
    """Solve the states that are numbered from `first`, each of which leads only to states that are solved."""
    figures = bench.figures
    for owner in range(len(bench.turns.first_row) - 1):
        place = back_up_turn(bench, owner, played, bounds)
        for column in range(figures.shape[1]):
            figures[first + owner, column] = figures[place, column]
        figures[first + owner, FLAGS] = float(int(figures[place, FLAGS]) & ~ON_CYCLE)
