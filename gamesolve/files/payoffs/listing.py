"""A file seen as columns under headings, with what each column's cells and heading say that it holds."""

import re
from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Final, Literal, NamedTuple, TypeAlias

from attrs import frozen

from gamesolve.errors import InputError, did_you_mean
from gamesolve.files.payoffs.cells import counts, entries_in, is_payoff, is_word, tidied, values
from gamesolve.files.payoffs.grid import CellSpot, Grid, Row, column_of, seat_named, words_of
from gamesolve.files.payoffs.questions import Misfit
from gamesolve.files.payoffs.surroundings import sections_of
from gamesolve.rules.blame import brief

MOST_COLUMNS: Final = 100

_CELLS_JUDGED = 1000
_PAYOFF = re.compile(
    r"pay(offs?|outs?)?|util(ity|ities|s)?|u|pi|profits?|scores?|values?|rewards?|gains?|points"
)
_MOVE = re.compile(
    r"rows?|cols?|columns?|moves?|strat(egy|egies)?|actions?|choices?|players?|opponent|[psij]"
)
_OTHER = re.compile(
    r"total|sum|welfare|joint|mean|average|diff(erence)?|count|n|prob(ability)?|freq(uency)?|weight|id|round|"
    r"year|std|sd|se|error|nash|equilibrium|rank"
)


@frozen(eq=False, slots=False)
class Column:
    """The cells of one column, below its heading."""

    place: int
    heading: str
    cells: list[str]
    sample: Sequence[str] = ()
    """Its cells in the first lines that have payoffs."""

    @cached_property
    def distinct(self) -> list[str]:
        """The different cells, in the order in which they first come."""
        return list(dict.fromkeys(self.cells))

    @cached_property
    def kind(self) -> Literal["moves", "payoffs", "other"] | None:
        """What a heading such as `strategy 1`, `row_payoff` or `total` says."""
        words = words_of(self.heading)
        payoff, move, other = (any(map(each.fullmatch, words)) for each in (_PAYOFF, _MOVE, _OTHER))
        if other and not (payoff and (move or any(map(str.isdigit, words)))):
            return "other"
        # A bare U is as likely to be the move Up.
        return "payoffs" if payoff and len(self.heading) > 1 else "moves" if move and not payoff else None

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is meant to hold numbers. A few broken cells are for the reader of payoffs to report."""
        cells = self.sample
        numbers = sum(is_payoff(cell) or len(entries_in(cell)) > 2 for cell in cells)
        if self.kind == "payoffs":
            return numbers > 0 or not any(cells)
        return numbers > 0 and (2 * numbers >= len(cells) or not any(map(is_word, cells)))

    @cached_property
    def is_worded(self) -> bool:
        """Whether it holds more words than a slip would leave among numbers."""
        cells = self.sample
        return sum(is_word(cell) and not entries_in(cell) for cell in cells) > max(1, len(cells) // 4)

    @cached_property
    def is_index(self) -> bool:
        """Whether it numbers the rows, as pandas does."""
        if (
            self.place
            or self.kind in ("moves", "payoffs")
            or len(self.cells) < 3
            or not self.cells[0].isdecimal()
        ):
            return False
        return all(cell == str(number) for number, cell in enumerate(self.cells, int(self.cells[0][:100])))

    @cached_property
    def in_order(self) -> list[str]:
        """The different cells: numbers in rising order, and words as they come."""
        return (
            sorted(self.distinct, key=lambda cell: values([cell])) if values(self.distinct) else self.distinct
        )

    def parts(self, count: int) -> "Columns":
        """A column for each entry, if the cells are tuples of so many, such as (1, 2, 3)."""
        if any(len(entries_in(cell)) != count for cell in self.cells):
            return ()
        entries = zip(*map(entries_in, self.cells), strict=True)
        return tuple(Column(self.place, "", list(own)) for own in entries)


Columns: TypeAlias = tuple[Column, ...]


class CellListing(NamedTuple):
    """The rows that could each be one cell, and those of their columns that are not empty."""

    grid: Grid
    lines: list[Row]
    columns: Columns

    def spot(self, line: int, column: Column) -> CellSpot:
        return self.grid.spot(self.lines[line], column.place)

    def numeric_besides(self, moves: Sequence[Column]) -> Columns:
        return tuple(
            each for each in self.columns if each.is_numeric and not each.is_index and each not in moves
        )

    def named(self, names: Sequence[str]) -> Columns:
        """Columns by their headings, or by their numbers from 1."""
        known = {str(each.place + 1): each for each in self.columns}
        known |= {each.heading.casefold(): each for each in reversed(self.columns) if each.heading}
        keys = [str(name).strip().casefold() for name in names]
        for key in keys:
            if key not in known:
                raise Misfit(
                    f"{self.grid.source} has no column {key!r}.{did_you_mean(key, known)} "
                    "Give a column's heading, or its number from 1."
                )
        if len({known[key] for key in keys}) < len(keys):
            raise InputError(f"A column is named twice in {','.join(keys)}. Give each player their own.")
        return tuple(known[key] for key in keys)


def listing_of(grid: Grid, *, is_given: bool) -> CellListing:
    """It has no columns if they are too many, or if one line is all and the layout is not given."""
    above, lines, _ = sections_of(grid)
    width = max(len(line.cells) for line in lines)
    if width > MOST_COLUMNS or (len(lines) < 2 and not is_given):
        return CellListing(grid, lines, ())
    # A line whose payoffs are missing still repeats a move of the others, which a header would not.
    whole = [line for line in lines[:_CELLS_JUDGED] if line.has_payoffs() or entries_in(line.cells[-1])]
    known = {each for line in whole for each in enumerate(line.cells) if is_word(each[1])}
    while above and len(above[-1].filled) > 1 and not known.isdisjoint(enumerate(above[-1].cells)):
        lines.insert(0, above.pop())
    header = _header(above, max(2, len(lines[len(lines) // 2].filled) - 1))
    while lines[1:] and len(lines[-1].filled) == 1 and not lines[-1].has_payoffs():
        lines.pop()  # a footnote
    lines = [line for line in lines if line.cells != header]
    # R and pandas may leave out the heading of an index.
    is_unheaded = len(header) == width - 1 and counts(column_of(lines, 0), 3)
    headings = [""] * is_unheaded + header + [""] * width
    columns = [
        Column(place, tidied(headings[place]), column_of(lines, place), column_of(whole, place))
        for place in range(max(width, len(header)))
    ]
    columns = [each for each in columns if any(each.distinct) or each.kind == "payoffs"]
    return CellListing(grid, lines, _profiles_split(columns, is_given) if columns else ())


def _header(above: list[Row], least_cells: int) -> list[str]:
    """The last row above the lines, or the one before a row of units such as `,,EUR,EUR`."""
    of_payoffs = [any(Column(0, cell, []).kind == "payoffs" for cell in row.filled) for row in above[-2:]]
    has_units = of_payoffs == [True, False] and len(set(above[-1].cells[-2:]) - {""}) == 1
    rows = above[-2:] if has_units else above[-1:]
    return next((row.cells for row in rows if len(row.filled) >= least_cells), [])


def names_of(columns: Columns) -> str:
    """For a message: "the columns 'row' and 'column'"."""
    *others, last = dict.fromkeys(
        brief(each.heading, 40) if each.heading else str(each.place + 1) for each in columns
    )
    return f"the columns {', '.join(others)} and {last}" if others else f"the column {last}"


def _profiles_split(columns: list[Column], is_given: bool) -> Columns:
    """A first column of profiles, such as C/D or CD, as a column for each player's move."""
    first, *others = columns
    # Under a header of moves, labels such as CD are the plans of one player.
    headed = all(
        each.kind == "payoffs" or seat_named(each.heading) is not None or not each.heading for each in others
    )
    if (headed or is_given) and len(first.distinct) == len(first.cells) and first.is_worded:
        profiles = [re.findall(r"[^-\s,;/|()\[\]']+", cell) for cell in first.cells]
        profiles = [list(each[0]) if len(each) == 1 else each for each in profiles]
        moves = [
            Column(first.place, "", list(own), own[:_CELLS_JUDGED]) for own in zip(*profiles, strict=False)
        ]
        sizes = [len(each.distinct) for each in moves]
        if (
            set(map(len, profiles)) == {len(others)} != {1}
            and min(sizes) > 1
            and prod(sizes) == len(profiles)
        ):
            return (*moves, *others)
    return tuple(columns)
