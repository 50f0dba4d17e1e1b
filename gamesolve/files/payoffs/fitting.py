"""Trying every layout on a file. One fit is read, several are a question, and none is an error.

A reader accounts for every cell or declines, and none looks at what game the numbers would make.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gamesolve.files.payoffs.blocks import read_blocks
from gamesolve.files.payoffs.cell_lines import read_cell_lines
from gamesolve.files.payoffs.doubled import read_doubled, read_wide_headings
from gamesolve.files.payoffs.grid import OWN_CORNER, Arrangement, Grid, ReadingOptions
from gamesolve.files.payoffs.listing import MOST_COLUMNS
from gamesolve.files.payoffs.margins import refuse_margins
from gamesolve.files.payoffs.one_table import read_table
from gamesolve.files.payoffs.questions import Misfit, Question
from gamesolve.files.payoffs.sized import read_sized
from gamesolve.files.payoffs.spelling import table_of
from gamesolve.files.payoffs.splitting import has_swallowed
from gamesolve.rules.payoff_table import PayoffTable

# Each reader, with the values of --layout that it serves. The first whose layout is declared has the file.
_READERS: dict[Callable[[Grid, ReadingOptions], Iterator[Arrangement]], tuple[str, ...]] = {
    read_cell_lines: ("lines",),
    read_sized: ("sized", "table", "blocks", "columns"),
    read_wide_headings: ("columns",),
    read_blocks: ("blocks",),
    read_doubled: ("blocks", "columns", "rows"),
    read_table: ("table",),
}
_ROWS_OF_EXCERPT = 30
# What is tried on a file that does not fit. Only those that make it fit are suggested.
_CURES = [("blank", "VALUE"), ("comma", "pair"), ("layout", "table")]
_CURES += [("labels", each) for each in ("rows", "columns", "both")]


class FittedTable(NamedTuple):
    """An arrangement whose cells are all payoffs."""

    arrangement: Arrangement
    table: PayoffTable | Question
    """A question, if the numbers can be read in several ways."""


def the_fit(grids: list[Grid], options: ReadingOptions) -> tuple[Arrangement, PayoffTable]:
    """The one reading of a file, given the ways to cut it into cells."""
    try:
        fits = _fits_of_file(grids, options)
    except Misfit as error:
        # Most cures fail on a few rows as they would on all. But only the whole has a diagonal to fill.
        excerpts = [_excerpt(grid, error.row) for grid in grids]
        hopeful = [cure for cure in _CURES if cure[0] == "blank" or _works(excerpts, options, *cure)]
        cures = [cure for cure in hopeful if _works(grids, options, *cure)]
        raise Question(str(error), cures) from None
    layouts = list(dict.fromkeys(fit.arrangement.layout for fit in fits))
    found, table = fits[0]
    if len(layouts) > 1 or (found.hint and not found.declared and not options.layout):
        raise Question(f"{found.hint}, so the layout is ambiguous.", [("layout", each) for each in layouts])
    if len(fits) > 1:
        raise Question(
            f"{fits[-1].arrangement.spot(0, 0)}: the numbers at this edge run in order, so it is "
            "ambiguous whether they are labels or payoffs.",
            [("labels", each) for each in dict.fromkeys(fit.arrangement.labelled for fit in fits)],
        )
    if isinstance(table, Question):
        raise table
    return found, table


def _works(grids: list[Grid], options: ReadingOptions, name: str, value: str) -> bool:
    """Whether an option that the user has not given would make the file fit, and so may be suggested."""
    changes: dict[str, Any] = {name: "0" if name == "blank" else value}
    with suppress(Misfit, Question):
        return getattr(options, name) is None and bool(_fits_of_file(grids, options._replace(**changes)))
    return False


def _excerpt(grid: Grid, faulty: int) -> Grid:
    """The first rows of a wide table, and the one with a fault. Any other grid is its own excerpt."""
    if not grid.rows or len(grid.rows[-1].cells) <= MOST_COLUMNS:
        return grid
    rows = [row for place, row in enumerate(grid.rows) if place < _ROWS_OF_EXCERPT or row.number == faulty]
    return grid._replace(rows=rows)


def _fits_of_file(grids: list[Grid], options: ReadingOptions) -> list[FittedTable]:
    """`3 3,1 4` is two pairs if commas part the cells, and three numbers if spaces do."""
    fitting, misfits = [], []
    for grid in grids:
        try:
            fits = _fits(grid, options)
        except Misfit as error:
            misfits.append(error)
            continue
        labels = fits[0].arrangement.labels[0]
        # In `Bid 1,5` and `Bid 2,7` the space is part of a label.
        if grid is grids[0] or len(set(labels)) == len(labels):
            fitting.append(fits)
    if not fitting:
        raise misfits[0]
    is_headed = len(grids[0].rows[0].cells) > 1 and not grids[0].rows[0].has_payoffs()
    is_csv = is_headed or grids[0].source.lower().endswith(".csv") or options.comma == "thousands"
    # In `Up -3,3` the comma may be part of a payoff, though a fault elsewhere lets no other cut fit.
    has_lost_numbers = grids[0].delimiter == "," and has_swallowed(fitting[0][0].arrangement.labels[0], ",")
    if is_csv or (len(fitting) == 1 and (options.comma or not has_lost_numbers)):
        return fitting[0]
    if fitting[1:] and (options.comma or fitting[1][0].arrangement.declared):
        return fitting[1]
    inside = [
        ("comma", each)
        for each in ("pair", "decimal")
        if grids[1:] and _works(grids[1:], options, "comma", each)
    ]
    spot = fitting[0][0].arrangement.spot(0, 0)
    raise Question(f"{spot}: the commas are ambiguous.", [("comma", "cells"), *inside])


def _fits(grid: Grid, options: ReadingOptions) -> list[FittedTable]:
    """Every reading that fits one grid. If there is none, raise the misfit of the one that got furthest."""
    if options.layout and options.layout in grid.groupings:
        grid = grid._replace(rows=grid.groupings[options.layout])
    if not options.layout and is_own(grid):
        options = options._replace(layout="table", labels=options.labels or "both")
    fits, misfits = [], []
    for layout in () if options.layout else grid.groupings:
        with suppress(Misfit):
            found, table = _fits(grid, options._replace(layout=layout))[0]
            hint = f"{found.spot(0, 0)}: the gaps or the brackets group the numbers in twos or in halves"
            fits.append(FittedTable(found._replace(hint=hint, declared=False), table))
    for reader, layouts in _READERS.items():
        own, is_declared = [], False
        try:
            for found in reader(grid, options) if options.layout in (None, *layouts) else ():
                is_declared = is_declared or found.declared or bool(options.layout)
                try:
                    own.append(_fit(found, grid, options))
                except Misfit as error:
                    misfits.append(error)
        except Misfit as error:
            misfits.append(error)
            is_declared = is_declared or error.declared
        if is_declared and not own:
            raise misfits[-1]
        fits += own
        if is_declared:
            break
    if not fits:
        # Where several stopped in one row, the plain table is the likeliest to be meant.
        absent = Misfit(f"{grid.source} does not have the layout {options.layout}.")
        raise max(reversed(misfits), key=lambda error: error.row, default=absent)
    return list({(fit.arrangement.layout, fit.arrangement.labelled): fit for fit in fits}.values())


def _fit(found: Arrangement, grid: Grid, options: ReadingOptions) -> FittedTable:
    try:
        # Where semicolons part the cells, 1.500 is as likely to mean fifteen hundred as not.
        fit = FittedTable(
            found, table_of(found, options, points_may_group=grid.delimiter == ";", inexact=grid.inexact)
        )
    except Question as doubt:
        fit = FittedTable(found, doubt)
    if not options.labels and len(found.shape) == 2:
        refuse_margins(found)
    return fit


def is_own(grid: Grid) -> bool:
    """Whether gamesolve could have written the file: one table, whatever its labels look like."""
    if not grid.rows or grid.rows[0].cells[0] != OWN_CORNER:
        return False
    sides = grid.rows[0].cells[1:], [row.cells[0] for row in grid.rows[1:]]
    return all(all(labels) and len(set(labels)) == len(labels) for labels in sides)
