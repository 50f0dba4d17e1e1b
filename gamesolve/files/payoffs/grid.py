"""What every layout's reader is given, and what it gives back."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Final, Literal, NamedTuple, TypeAlias

from gamesolve.files.payoffs.cells import is_payoff, tidied
from gamesolve.files.payoffs.questions import Misfit

Labelled: TypeAlias = Literal["none", "rows", "columns", "both"]
LayoutName: TypeAlias = Literal["table", "sized", "blocks", "lines", "columns", "rows"]

OWN_CORNER: Final = "row \\ column"
"""Begins a file that gamesolve wrote, whose first row and column hold labels, whatever they look like."""

_SEAT_WORDS: Final = {
    **dict.fromkeys(("row", "rows", "first", "one", "i", "1", "me", "my", "mine"), 0),
    **dict.fromkeys(("col", "cols", "column", "columns", "second", "two", "ii", "2", "you", "your"), 1),
    **{str(number): number - 1 for number in range(3, 10)},
}


class Row(NamedTuple):
    """One row of a file."""

    number: int
    """As an editor or a spreadsheet shows it."""
    cells: list[str]

    @property
    def indent(self) -> int:
        """How many empty cells come first."""
        return next(place for place, cell in enumerate(self.cells) if tidied(cell))

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty, tidied."""
        return list(filter(None, map(tidied, self.cells)))

    def has_payoffs(self, at_least: int = 1) -> bool:
        return next(islice(filter(is_payoff, self.cells), at_least - 1, None), None) is not None


class CellSpot(NamedTuple):
    """Where the user finds a cell."""

    source: str
    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.source}, row {self.row}, column {self.column}"

    def misfit(self, fault: str, *, declared: bool = False) -> Misfit:
        return Misfit(f"{self}: {fault}", self.row, declared=declared)


class Grid(NamedTuple):
    """A file cut into cells in one way. Its rows are `trimmed`, and no reader changes them."""

    source: str
    """What messages call the file."""
    rows: list[Row]
    delimiter: str = ""
    """Empty for a workbook, and `[` for an array. Between spaces, an empty cell leaves no trace."""
    groupings: Mapping[LayoutName, list[Row]] = {}
    """For each layout that the spacing or the brackets hint at, the rows as it would have them."""
    inexact: frozenset[str] = frozenset()
    """The texts of floats that stand for no simple fraction."""

    def spot(self, row: Row, column: int | None = None) -> CellSpot:
        """A cell of a row: by default, the first that is filled."""
        return CellSpot(self.source, row.number, (row.indent if column is None else column) + 1)


class ReadingOptions(NamedTuple):
    """What the user has said of a file. See `PayoffFile`."""

    layout: LayoutName | None = None
    labels: Labelled | None = None
    comma: Literal["pair", "decimal", "thousands", "cells"] | None = None
    percent: Literal["all", "marked"] | None = None
    blank: str | None = None
    move_columns: tuple[str, ...] = ()
    payoff_columns: tuple[str, ...] = ()


class Arrangement(NamedTuple):
    """One way to account for every cell of a file: each seat's moves, and the cells that hold the payoffs."""

    labels: tuple[Sequence[str], ...]
    cells: tuple[Sequence[str], ...]
    """One list that serves both players, or one for each seat. The last seat's move changes fastest."""
    spot: Callable[[int, int], CellSpot]
    """Where an entry of one of those lists comes from."""
    layout: LayoutName = "table"
    labelled: Labelled = "none"
    notes: tuple[str, ...] = ()
    hint: str = ""
    """For a reading that is offered but never assumed: what in the file suggests it, and where."""
    declared: bool = False
    """Whether the file's titles or headings say that this is its layout."""

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.labels))


def trimmed(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty. Each loses its empty cells at the end, in place."""
    kept = []
    for row in rows:
        while row.cells and not tidied(row.cells[-1]):
            row.cells.pop()
        if row.cells:
            kept.append(row)
    return kept


def column_of(rows: Iterable[Row], column: int) -> list[str]:
    """One tidied cell of each row."""
    return [tidied(row.cells[column]) if column < len(row.cells) else "" for row in rows]


def words_of(heading: str) -> list[str]:
    """The words and numbers of a heading such as rowPayoff, u_1 or P2, in lower case."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


def seat_named(heading: str) -> int | None:
    """The one seat that a heading such as "Player 2" or "row payoff" speaks of, if any."""
    seats = {_SEAT_WORDS[word] for word in words_of(heading) if word in _SEAT_WORDS}
    return seats.pop() if len(seats) == 1 else None
