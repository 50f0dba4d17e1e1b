"""The cells of a file before their meaning is known, and what the user has said of them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from typing import Final, Literal, NamedTuple, TypeAlias

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import Body
from gamesolve.files.payoffs.cells import is_bracketed, is_payoff, read_cell, tidied

Labelled: TypeAlias = Literal["none", "rows", "columns", "both"]
LayoutName: TypeAlias = Literal["table", "blocks", "lines", "columns", "rows"]

OWN_CORNER: Final = "row \\ column"
"""Begins a file that gamesolve wrote, whose first row and column hold labels, whatever they look like."""

NO_NUMBER: Final = re.compile(
    r"[-+\u2212]?(nan|inf(inity)?|∞)|n/?a|null|#[A-Z/0]+[!?]?|[-?]+|\d+/0", re.IGNORECASE
)
"""What stands where a number is missing or broken. It must not pass for a label."""

_MEANINGS: Final[dict[LayoutName, str]] = {
    "table": "it is all one table",
    "blocks": "there is a table for each player, both with the row player's moves as rows",
    "lines": "each line gives the players' moves and then their payoffs",
    "columns": "each move has two columns, the row player's payoff first",
    "rows": "each move has two rows, the row player's payoffs first",
}
_SEAT_WORDS: Final = {
    **dict.fromkeys(("row", "rows", "first", "one", "i", "1", "me", "my", "mine"), 0),
    **dict.fromkeys(("col", "cols", "column", "columns", "second", "two", "ii", "2", "you", "your"), 1),
    **{str(number): number - 1 for number in range(3, 10)},
}
_FORMULA_GUARD = re.compile(r"'(?='*[-+=@\uff0d\uff0b\uff1d\uff20])")


class Row(NamedTuple):
    """One row of a file."""

    number: int
    """As an editor or a spreadsheet shows it."""
    cells: list[str]


class Hints(NamedTuple):
    """What is known of a file besides its cells."""

    source: str
    """What messages call it."""
    layout: LayoutName | None = None
    labels: Labelled | None = None
    blank: str | None = None
    move_columns: tuple[str, ...] = ()
    payoff_columns: tuple[str, ...] = ()
    spaced: bool = False
    """Whether spaces part the cells, so that an empty one leaves no trace."""
    printed: bool = False
    """Whether the rows are those of an array, which never begins with its size."""
    trust_formulas: bool = False

    def place(self, row: Row, column: int) -> str:
        """Where the user finds a cell."""
        return f"{self.source}, row {row.number}, column {column + 1}"


class Arrangement(NamedTuple):
    """Each seat's moves, and the cells that hold the payoffs, with the last seat's move changing fastest."""

    labels: tuple[Sequence[str], ...]
    body: Body
    notes: tuple[str, ...]
    by_seat: bool = False
    """Whether the body has a row for each seat, and not cells that serve both."""


def question(place: str, sign: str, *layouts: LayoutName) -> InputError:
    """The error for a sign of another layout, with the option for each way to read it."""
    options = "; or ".join(f"--layout {each} if {_MEANINGS[each]}" for each in (*layouts, "table"))
    return InputError(f"{place}: {sign}, so the layout is ambiguous. Add {options}.")


def words_of(heading: str) -> list[str]:
    """The words and numbers of a heading such as rowPayoff, u_1 or P2, in lower case."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


def seat_named(heading: str) -> int | None:
    """The one seat that a heading such as "Player 2" or "row payoff" speaks of, if any."""
    seats = {_SEAT_WORDS[word] for word in words_of(heading) if word in _SEAT_WORDS}
    return seats.pop() if len(seats) == 1 else None


def trimmed(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty. Each loses its empty cells at the end, in place."""
    kept = []
    for row in rows:
        while row.cells and not tidied(row.cells[-1]):
            row.cells.pop()
        if row.cells:
            kept.append(row)
    return kept


def is_own(rows: Iterable[Row]) -> bool:
    """Whether gamesolve could have written the file: one table, whatever its labels look like."""
    lines = [row.cells for row in rows if row.cells]
    if not lines or lines[0][0] != OWN_CORNER:
        return False
    sides = lines[0][1:], [cells[0] for cells in lines[1:]]
    return all(all(labels) and len(set(labels)) == len(labels) for labels in sides)


def indent(cells: Sequence[str]) -> int:
    """How many empty cells come first."""
    return next(place for place, cell in enumerate(cells) if tidied(cell))


def filled(row: Row) -> list[str]:
    """The cells that are not empty, tidied."""
    return list(filter(None, map(tidied, row.cells)))


def column_of(rows: Iterable[Row], column: int) -> list[str]:
    """One tidied cell of each row."""
    return [tidied(row.cells[column]) if column < len(row.cells) else "" for row in rows]


def has_payoffs(row: Row, at_least: int = 1) -> bool:
    """Whether so many cells could be payoffs."""
    return next(islice(filter(is_payoff, row.cells), at_least - 1, None), None) is not None


def is_word(text: str) -> bool:
    """Whether a cell can only be a label."""
    return bool(text) and not is_payoff(text) and not NO_NUMBER.fullmatch(text)


def is_pair(text: str) -> bool:
    """Whether a cell can only be two payoffs."""
    return (is_bracketed(text) or " " in text) and len(read_cell(text, "thousands") or ()) == 2


def values(texts: Iterable[str]) -> list[Fraction]:
    """The number in each cell; none at all unless each holds just one."""
    cells = [read_cell(text, "thousands") or read_cell(text, "decimal") or () for text in texts]
    return [Fraction(*cell[0]) for cell in cells] if all(len(cell) == 1 for cell in cells) else []


def rises(texts: Sequence[str]) -> bool:
    """Whether the cells are numbers, each above the last."""
    numbers = values(texts)
    return len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))


def counts(texts: Sequence[str], at_least: int = 2) -> bool:
    """Whether the cells count up from 0 or from 1."""
    if len(texts) < at_least or values(texts[:1]) not in ([0], [1]):
        return False
    numbers = values(texts)
    return bool(numbers) and all(b == a + 1 for a, b in pairwise(numbers))


def label_in(cell: str) -> str:
    """A label without its padding, or the apostrophe that keeps a spreadsheet from running it."""
    label = cell.strip().strip("\ufeff\u200b")
    return label[1:] if _FORMULA_GUARD.match(label) else label
