"""A first line with the game's size, as lrsnash has it, and then payoffs of just that size."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gamesolve.files.payoffs.blocks import joined, read_blocks
from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.doubled import read_doubled
from gamesolve.files.payoffs.grid import Arrangement, Grid, LayoutName, ReadingOptions
from gamesolve.files.payoffs.one_table import read_table


def read_sized(grid: Grid, options: ReadingOptions) -> Iterator[Arrangement]:
    """The line declares this layout, unless it could be a row of payoffs too."""
    data = [row for row in grid.rows if row.has_payoffs(2)]
    # An array has no such line, and after an empty corner two numbers are labels.
    if len(data) < 2 or grid.delimiter == "[" or data[0].indent > min(row.indent for row in data[1:]):
        return
    if not re.fullmatch(r"[1-9][0-9]{0,8} [1-9][0-9]{0,8}", " ".join(data[0].filled[:3])):
        return
    (line, *rest), (height, width) = data, map(int, data[0].filled)
    columns, steps = sum(map(is_payoff, rest[-1].cells)), [b.number - a.number for a, b in pairwise(data)]
    is_apart, has_gap = steps[0] > min(steps), max(steps[1:], default=0) > min(steps)
    could_be_payoffs = columns == 2 or options.blank is not None
    if (could_be_payoffs and options.layout == "table") or (
        height == 1 and columns == 2 and not options.layout
    ):
        return
    below = grid._replace(rows=grid.rows[grid.rows.index(line) + 1 :])
    found: list[Arrangement] = []
    if (len(rest), columns) == (height, width):
        layout: LayoutName = "sized" if could_be_payoffs or options.layout == "sized" else "table"
        found = [each._replace(layout=layout) for each in read_table(below, options)]
    elif (len(rest), columns) == (2 * height, width):
        found = list(read_blocks(below, options._replace(layout="blocks"))) if has_gap else []
        if not found:
            middle = below.rows.index(rest[height])
            halves = (below._replace(rows=rows) for rows in (below.rows[:middle], below.rows[middle:]))
            found = [joined(*(list(read_table(half, options))[-1] for half in halves))]
    elif (len(rest), columns) == (height, 2 * width) and width > 1:
        found = [*read_doubled(below, options._replace(layout="columns"))]
        found += read_blocks(below, options._replace(layout="blocks"))
        found += read_doubled(below, options._replace(layout="blocks")) if len(found) == 1 else []
    found = [each for each in found if each.shape == (height, width)]
    spot, is_declared = grid.spot(line), is_apart or has_gap or not could_be_payoffs
    if not found and is_apart and (has_gap or columns != 2):
        raise spot.misfit(
            f"this line seems to give the size, {height} by {width}, but {len(rest)} rows of {columns} "
            f"payoffs follow. Two players need {2 * height} rows of {width}. Look for a missing or a "
            "broken cell.",
            declared=True,
        )
    for each in found:
        if options.layout in (None, each.layout):
            yield each._replace(
                notes=(f"The first line was read as the size, {height} by {width}.", *each.notes),
                hint=f"{spot}: {height} and {width} could be the size of what follows",
                declared=is_declared and (is_apart or each.layout != "sized"),
            )
