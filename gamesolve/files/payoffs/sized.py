"""A first line with the game's size, as lrsnash has it, and then payoffs of just that size."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from gamesolve.files.payoffs.blocks import blocks_of, read_blocks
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
    above = grid.rows[: grid.rows.index(data[0])]
    if any(is_payoff(row.filled[0]) for row in above):
        return
    (line, *rest), (height, width) = data, map(int, data[0].filled)
    columns, steps = sum(map(is_payoff, rest[-1].cells)), [b.number - a.number for a, b in pairwise(data)]
    is_apart, has_gap = steps[0] > min(steps), max(steps[1:], default=0) > min(steps)
    could_be_payoffs = columns == 2 or options.blank is not None
    # Very many tables begin with 1 2, and hardly any game with a size line has a single row.
    is_unlikely = (height, columns) == (1, 2)
    if (could_be_payoffs and options.layout == "table") or (
        is_unlikely and not options.layout and not is_apart
    ):
        return
    below = grid._replace(rows=grid.rows[len(above) + 1 :])
    found: Iterable[Arrangement] = ()
    if (len(rest), columns) == (height, width):
        layout: LayoutName = "sized" if could_be_payoffs or options.layout == "sized" else "table"
        found = (each._replace(layout=layout) for each in read_table(below, options))
    elif (len(rest), columns) == (2 * height, width):
        middle = below.rows.index(rest[height - 1]) + 1
        found = blocks_of(
            below, [below.rows[:middle], below.rows[middle:]], options._replace(layout="blocks")
        )
    elif (len(rest), columns) == (height, 2 * width) and width > 1:
        as_blocks = options._replace(layout="blocks")
        halves = list(read_blocks(below, as_blocks)) or read_doubled(below, as_blocks)
        found = [*read_doubled(below, options._replace(layout="columns")), *halves]
    found = [each for each in found if each.shape == (height, width)]
    if not found and is_apart and (columns != 2 or (has_gap and (height, width) != (1, 2))):
        raise grid.spot(line).misfit(
            f"this line seems to give the size, {height} by {width}, but {len(rest)} rows of {columns} "
            "payoffs follow. Look for a missing or a broken cell.",
            declared=True,
        )
    for each in found:
        if options.layout in (None, each.layout):
            yield each._replace(
                notes=(f"The first line was read as the size, {height} by {width}.", *each.notes),
                hint=f"{grid.spot(line)}: {height} and {width} could be the size of what follows",
                declared=not is_unlikely
                and (is_apart or not could_be_payoffs or (has_gap and each.layout == "blocks")),
            )
